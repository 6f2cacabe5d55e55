#pragma once

#include "sim/rules/bounds.h"
#include "tests/compatibility/generator/dice.h"

namespace phalanx::generator {

// The square on which a random battle is fought, small enough that the armies meet within seconds.
struct Field {
  sim::Vec2 centre_subcm;
  std::int32_t reach_subcm = 0;

  static Field of_seed(std::uint64_t seed) {
    constexpr sim::Range kNearTheWorldsEdge{
        sim::bounds::kPositionSubcm.min + sim::bounds::cm(9'000),
        sim::bounds::kPositionSubcm.max - sim::bounds::cm(9'000)};
    constexpr sim::Range kNearTheOrigin{-sim::bounds::cm(1'000), sim::bounds::cm(1'000)};
    Dice dice(seed, sim::Purpose("field"));
    return {{dice.usually(kNearTheOrigin, kNearTheWorldsEdge),
             dice.usually(kNearTheOrigin, kNearTheWorldsEdge)},
            dice.length_subcm(800, 2'500)};
  }

  sim::Vec2 point(Dice& dice) const {
    return centre_subcm + sim::Vec2{dice.between(-reach_subcm, reach_subcm),
                                    dice.between(-reach_subcm, reach_subcm)};
  }
  sim::Rect area(Dice& dice) const {
    const sim::Vec2 corner = point(dice);
    return sim::Rect::spanning(corner, point(dice)).grown(reach_subcm / 4);
  }
};

}  // namespace phalanx::generator
