#include "sim/math/box_tree.h"

#include "sim/math/hilbert_order.h"

namespace phalanx::sim {
namespace {

constexpr Rect kNowhere{{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};

Rect bounds_of(std::span<const Rect> boxes) {
  Rect bounds = boxes.front();
  for (const Rect& box : boxes) bounds = bounds.joined(box);
  return bounds;
}

}  // namespace

void BoxTree::build(std::span<const Rect> boxes) {
  HilbertOrder().sort(boxes, items_);
  boxes_.resize(boxes.size());
  for (std::size_t index = 0; index < boxes.size(); ++index) boxes_[index] = boxes[items_[index]];

  level_starts_.assign({0, boxes_.size()});
  for (std::size_t level = 0, count = boxes.size(); count > kFanOut; ++level) {
    for (std::size_t first = 0; first < count; first += kFanOut) {
      boxes_.push_back(bounds_of(siblings(level, first)));
    }
    count = boxes_.size() - level_starts_.back();
    level_starts_.push_back(boxes_.size());
  }

  nodes_.clear();
  first_nodes_.clear();
  for (std::size_t level = 0; level + 1 < level_starts_.size(); ++level) {
    first_nodes_.push_back(nodes_.size());
    const std::size_t count = level_starts_[level + 1] - level_starts_[level];
    for (std::size_t first = 0; first < count; first += kFanOut) {
      const std::span<const Rect> own = siblings(level, first);
      Node& node = nodes_.emplace_back();
      for (std::size_t place = 0; place < kFanOut; ++place) {
        const Rect box = place < own.size() ? own[place] : kNowhere;
        node.min_x[place] = box.min.x;
        node.min_y[place] = box.min.y;
        node.max_x[place] = box.max.x;
        node.max_y[place] = box.max.y;
      }
    }
  }
}

std::uint32_t BoxTree::Node::bits_overlapping(const Rect& area) const {
  static constexpr std::array<std::int32_t, kFanOut> kBits{1, 2, 4, 8, 16, 32, 64, 128};
  const auto all_if = [](bool condition) { return condition ? -1 : 0; };
  std::int32_t bits = 0;
  // Unrolled, GCC no longer sees that it is one vector operation.
#pragma GCC unroll 1
  for (std::size_t place = 0; place < kFanOut; ++place) {
    bits |= kBits[place] & ~(all_if(min_x[place] > area.max.x) | all_if(area.min.x > max_x[place]) |
                             all_if(min_y[place] > area.max.y) | all_if(area.min.y > max_y[place]));
  }
  return static_cast<std::uint32_t>(bits);
}

}  // namespace phalanx::sim
