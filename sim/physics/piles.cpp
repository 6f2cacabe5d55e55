#include "sim/physics/piles.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "sim/math/random.h"

namespace phalanx::sim {

std::int32_t pile_square_subcm(const UnitType& type) {
  if (type.layers == 0) return 0;
  return 2 * static_cast<std::int32_t>(
                 square_root(std::int64_t{type.radius_subcm} * type.bound_subcm()));
}

std::uint32_t most_in_cell_without_pile(std::int32_t square_subcm, std::int32_t cell_subcm) {
  constexpr std::int64_t kTimesPacked = 3;
  // So that a small first body hides no pile of larger ones.
  constexpr std::int64_t kMostOfAnySize = 30;
  const std::int64_t packed = square(cell_subcm) / square(std::max(1, square_subcm));
  return static_cast<std::uint32_t>(std::min(kTimesPacked * packed, kMostOfAnySize));
}

void PileCount::add(std::uint32_t body, Vec2 position, std::int32_t square_subcm,
                    const UnitType& type) {
  assert(placed_.empty() || placed_.back().body < body);
  if (square_subcm == 0) return;
  placed_.push_back({{square_subcm, floor_divide(position.x, square_subcm),
                      floor_divide(position.y, square_subcm), type.layers},
                     body,
                     most_touching_in_square(type)});
}

std::span<const std::uint32_t> PileCount::take_buried() {
  // A hash table with open addressing, at most half full.
  const int tally_bits = static_cast<int>(std::bit_width(placed_.size())) + 1;
  tallies_.assign(std::size_t{1} << tally_bits, {});
  const auto tally_of = [&](const Square& square) -> Tally& {
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
    const std::uint64_t hash =
        ((square.side_subcm * kOdd + square.column) * kOdd + square.row) * kOdd;
    std::size_t place = hash >> (64 - tally_bits);
    while (tallies_[place].bodies != 0 && tallies_[place].square != square)
      place = (place + 1) & (tallies_.size() - 1);
    return tallies_[place];
  };

  buried_.clear();
  for (const Placed& placed : placed_) {
    Tally& tally = tally_of(placed.square);
    tally.square = placed.square;
    if (++tally.bodies > placed.most_touching) buried_.push_back(placed.body);
  }
  placed_.clear();
  return buried_;
}

Vec2 velocity_out_of_pile(Uid uid, std::int32_t top_speed_subcm_per_tick) {
  constexpr Purpose kDrift("drift out of a pile");
  for (std::int32_t draw = 0;; ++draw) {
    const Vec2 velocity =
        Random(0, Tick{}).offset_within(top_speed_subcm_per_tick, uid, kDrift.numbered(draw));
    if (length_squared(velocity) <= square(top_speed_subcm_per_tick)) return velocity;
  }
}

}  // namespace phalanx::sim
