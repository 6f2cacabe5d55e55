#include "sim/math/box_tree.h"

#include "sim/math/hilbert_order.h"

namespace phalanx::sim {
namespace {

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
}

}  // namespace phalanx::sim
