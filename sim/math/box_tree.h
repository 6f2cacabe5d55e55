#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/segment.h"

namespace phalanx::sim {

// A packed bounding-box tree over items along Hilbert's curve, built whole and never edited.
class BoxTree {
 public:
  // Item i is boxes[i]. Boxes lie within ±2^30.
  void build(std::span<const Rect> boxes);

  // Descends into each box that `admits` accepts, and visits the accepted items.
  template <class Admits, class Visit>
  void search(const Admits& admits, const Visit& visit) const {
    if (!items_.empty()) search_below(level_starts_.size() - 2, 0, admits, visit);
  }

  // The same among the boxes that overlap an area, which are found without a branch for each.
  // `admits` may be asked only about the items' own boxes.
  template <class Admits, class Visit>
  void search_within(const Rect& area, const Admits& admits, const Visit& visit) const {
    if (!items_.empty()) search_within_below(level_starts_.size() - 2, 0, area, admits, visit);
  }

  template <class Visit>
  void for_each_overlapping(const Rect& area, const Visit& visit) const {
    search_within(
        area, [](const Rect& /*box*/) { return true; }, visit);
  }

  // Visits the items whose boxes, grown by `margin`, the segment crosses.
  template <class Visit>
  void for_each_along(Vec2 from, Vec2 to, std::int32_t margin, const Visit& visit) const {
    search_within(
        Rect::spanning(from, to).grown(margin),
        [&](const Rect& box) { return segment_crosses(box.grown(margin), from, to); }, visit);
  }

 private:
  static constexpr std::size_t kFanOut = 8;

  // Up to kFanOut boxes of a level, from `first` on.
  std::span<const Rect> siblings(std::size_t level, std::size_t first) const {
    const std::size_t start = level_starts_[level] + first;
    return {&boxes_[start], std::min(kFanOut, level_starts_[level + 1] - start)};
  }

  template <class Admits, class Visit>
  void search_below(std::size_t level, std::size_t first, const Admits& admits,
                    const Visit& visit) const {
    std::size_t index = first;
    for (const Rect& box : siblings(level, first)) {
      if (admits(box)) {
        if (level == 0) {
          visit(items_[index]);
        } else {
          search_below(level - 1, index * kFanOut, admits, visit);
        }
      }
      ++index;
    }
  }

  // The same siblings side by side, for vector instructions. A place that is spare overlaps
  // nothing.
  struct Node {
    std::array<std::int32_t, kFanOut> min_x;
    std::array<std::int32_t, kFanOut> min_y;
    std::array<std::int32_t, kFanOut> max_x;
    std::array<std::int32_t, kFanOut> max_y;

    std::uint32_t bits_overlapping(const Rect& area) const;
  };

  template <class Admits, class Visit>
  void search_within_below(std::size_t level, std::size_t first, const Rect& area,
                           const Admits& admits, const Visit& visit) const {
    std::uint32_t bits = nodes_[first_nodes_[level] + first / kFanOut].bits_overlapping(area);
    // While there is only one way down, asking `admits` would cost more than it saves.
    while (level > 0 && bits != 0 && (bits & (bits - 1)) == 0) {
      first += std::countr_zero(bits);
      bits = nodes_[first_nodes_[--level] + first].bits_overlapping(area);
      first *= kFanOut;
    }
    for (; bits != 0; bits &= bits - 1) {
      const std::size_t index = first + std::countr_zero(bits);
      if (!admits(boxes_[level_starts_[level] + index])) continue;
      if (level == 0) {
        visit(items_[index]);
      } else {
        search_within_below(level - 1, index * kFanOut, area, admits, visit);
      }
    }
  }

  std::vector<Rect> boxes_;                // level by level, the items' own first
  std::vector<std::size_t> level_starts_;  // with the end of the last level
  std::vector<std::uint32_t> items_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> first_nodes_;  // by level
};

}  // namespace phalanx::sim
