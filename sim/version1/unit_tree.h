#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/combat/attack.h"
#include "sim/math/hilbert_order.h"
#include "sim/parallel/workers.h"
#include "sim/state/tables.h"

namespace phalanx::sim::version1 {

// A tree of boxes over some units, for finding the nearest. Its shape outlives their moves, and
// only its boxes follow them. The boxes are floats, which is safe because they only narrow a
// search down, with room for their rounding: neither they nor the shape can change a result.
class UnitTree {
 public:
  // How far off a unit's surface may be.
  class Limit {
   public:
    explicit Limit(std::int32_t gap_subcm) {
      const float gap = static_cast<float>(gap_subcm) * 1.0001F + 4 * kRoundingSubcm;
      squared_ = gap * gap;
    }
    float squared() const { return squared_; }

   private:
    float squared_;
  };

  // Takes these units, and needs a refit before a search.
  void arrange(std::span<const Slot> members, const Units& units);
  // `have_left` says that some units of the table were removed, which moves the others' slots.
  void refit(const Units& units, std::span<const std::int32_t> bounds_subcm, bool have_left,
             Workers& workers);

  // Calls visit(slot) for each unit within the limit of the point, and for others, nearer ones
  // tending to come first. `visit` may lower the limit. admits(get_box) may rule out a box of
  // units.
  template <class Admits, class Visit>
  void for_each_within(Vec2 point, const Limit& limit, const Admits& admits,
                       const Visit& visit) const {
    if (!slots_.empty()) {
      search(level_starts_.size() - 2, 0, static_cast<float>(point.x), static_cast<float>(point.y),
             limit, admits, visit);
    }
  }

 private:
  static constexpr std::size_t kFanOut = 8;
  // The most that a coordinate within ±2^30 loses as a float.
  static constexpr std::int32_t kRoundingSubcm = 64;

  // The boxes of eight children. One that holds nothing is inside out.
  struct alignas(64) Node {
    using Sides = std::array<float, kFanOut>;

    void set(std::size_t child, const Node& below);
    void clear(std::size_t child);
    Rect box(std::size_t child) const;
    // Out of line, where the compiler vectorises it.
    Sides gaps_squared(float x, float y) const;

    Sides min_x;
    Sides min_y;
    Sides max_x;
    Sides max_y;
  };

  template <class Admits, class Visit>
  void search(std::size_t level, std::size_t index, float x, float y, const Limit& limit,
              const Admits& admits, const Visit& visit) const {
    const Node& node = nodes_[level_starts_[level] + index];
    const Node::Sides gaps = node.gaps_squared(x, y);
    // Positive floats order as their bits do, so the lowest bits can name the child.
    std::uint32_t nearest = ~0U;
    for (std::uint32_t child = 0; child < kFanOut; ++child) {
      nearest = std::min(nearest, (std::bit_cast<std::uint32_t>(gaps[child]) & ~7U) | child);
    }
    const auto enter = [&](std::size_t child) {
      if (gaps[child] > limit.squared()) return;
      if (level == 0) return visit(slots_[index * kFanOut + child]);
      if (admits([&] { return node.box(child); }))
        search(level - 1, index * kFanOut + child, x, y, limit, admits, visit);
    };
    enter(nearest % kFanOut);
    unsigned others = 0;
    for (std::uint32_t child = 0; child < kFanOut; ++child)
      others |= (gaps[child] <= limit.squared() ? 1U : 0U) << child;
    for (others &= ~(1U << nearest % kFanOut); others != 0; others &= others - 1)
      enter(std::countr_zero(others));
  }

  void refit_level(std::size_t level, std::size_t first, std::size_t last);

  std::vector<Node> nodes_;                // level by level, the units' own boxes first
  std::vector<std::size_t> level_starts_;  // with the end of the last level
  std::vector<Slot> slots_;                // kNoUnit for the dead
  std::vector<std::int32_t> uids_;

  HilbertOrder curve_;
  std::vector<Rect> places_;
  std::vector<std::uint32_t> order_;
};

}  // namespace phalanx::sim::version1
