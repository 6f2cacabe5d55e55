#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

// If all the bodies of a pile touched each other, it would cost the square of their number. So only
// the first few in each small square do. The others are *buried*: they touch no body, and drift
// apart until they find room. Walls still stop them.
namespace phalanx::sim {

// A square's side is the least power of two that is no shorter than the bodies are wide, so a
// packed crowd has fewer than five centres in one.
inline constexpr std::uint32_t kMostTouchingInPile = 24;

// One worker's means to find the buried.
class alignas(64) PileCount {
 public:
  // For the bodies of one cell, in UID order. A radius of 0 does not count. Returns indices, which
  // last until the next call.
  std::span<const std::uint32_t> list_buried(std::span<const Vec2> positions,
                                             std::span<const std::int32_t> radii_subcm);

 private:
  struct Placed {
    std::uint64_t square = 0;
    std::uint32_t index = 0;

    friend auto operator<=>(const Placed&, const Placed&) = default;
  };

  std::vector<Placed> placed_;
  std::vector<std::uint32_t> tallies_;
  std::vector<std::uint32_t> buried_;
};

// Always the same for one body, and spread evenly over a disc, as the pile then is.
Vec2 velocity_out_of_pile(Uid uid, std::int32_t top_speed_subcm_per_tick);

}  // namespace phalanx::sim
