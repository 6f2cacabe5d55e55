#include "sim/physics/piles.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "sim/math/random.h"
#include "sim/rules/bounds.h"

namespace phalanx::sim {
namespace {

// Bodies of different sizes have different squares.
std::uint64_t square_under(Vec2 position, std::int32_t radius_subcm) {
  constexpr int kAxisBits = 24;
  const auto shift = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(2 * radius_subcm)));
  const Vec2 from_corner = position - bounds::kWorld.min;
  const auto x = static_cast<std::uint64_t>(from_corner.x >> shift);
  const auto y = static_cast<std::uint64_t>(from_corner.y >> shift);
  return (static_cast<std::uint64_t>(shift) << kAxisBits | y) << kAxisBits | x;
}

}  // namespace

std::span<const std::uint32_t> PileCount::list_buried(std::span<const Vec2> positions,
                                                      std::span<const std::int32_t> radii_subcm) {
  assert(positions.size() == radii_subcm.size() && !positions.empty());
  // A tally by hash clears nearly every cell of small bodies without a sort.
  const auto tally_bits = static_cast<int>(std::bit_width(positions.size()));
  const auto tally_of = [&](const Placed& body) -> std::uint32_t& {
    return tallies_[body.square * 0x9e3779b97f4a7c15 >> (64 - tally_bits)];
  };
  tallies_.assign(std::size_t{1} << tally_bits, 0);
  placed_.clear();
  for (std::uint32_t index = 0; index < positions.size(); ++index) {
    if (radii_subcm[index] == 0) continue;
    placed_.push_back({square_under(positions[index], radii_subcm[index]), index});
    ++tally_of(placed_.back());
  }
  std::erase_if(placed_, [&](const Placed& body) { return tally_of(body) <= kMostTouchingInPile; });
  std::sort(placed_.begin(), placed_.end());

  buried_.clear();
  for (std::size_t rank = kMostTouchingInPile; rank < placed_.size(); ++rank) {
    if (placed_[rank].square == placed_[rank - kMostTouchingInPile].square)
      buried_.push_back(placed_[rank].index);
  }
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
