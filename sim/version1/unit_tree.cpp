#include "sim/version1/unit_tree.h"

#include <algorithm>

namespace phalanx::sim::version1 {
namespace {

// Beyond every limit, and its square is still finite.
constexpr float kVeryFar = 1e15F;

}  // namespace

void UnitTree::Node::set(std::size_t child, const Node& below) {
  min_x[child] = std::ranges::min(below.min_x);
  min_y[child] = std::ranges::min(below.min_y);
  max_x[child] = std::ranges::max(below.max_x);
  max_y[child] = std::ranges::max(below.max_y);
}

void UnitTree::Node::clear(std::size_t child) {
  min_x[child] = min_y[child] = kVeryFar;
  max_x[child] = max_y[child] = -kVeryFar;
}

Rect UnitTree::Node::box(std::size_t child) const {
  const auto whole = [child](const Sides& sides) {
    return static_cast<std::int32_t>(sides[child]);
  };
  return Rect{{whole(min_x), whole(min_y)}, {whole(max_x), whole(max_y)}}.grown(kRoundingSubcm);
}

UnitTree::Node::Sides UnitTree::Node::gaps_squared(float x, float y) const {
  const auto larger = [](float a, float b) { return a > b ? a : b; };
  Sides gaps;
#pragma GCC unroll 1
  for (std::size_t child = 0; child < kFanOut; ++child) {
    const float gap_x = larger(larger(min_x[child], x) - x, x - max_x[child]);
    const float gap_y = larger(larger(min_y[child], y) - y, y - max_y[child]);
    gaps[child] = gap_x * gap_x + gap_y * gap_y;
  }
  return gaps;
}

void UnitTree::arrange(std::span<const Slot> members, const Units& units) {
  places_.resize(members.size());
  std::ranges::transform(members, places_.begin(),
                         [&](Slot unit) { return Rect::around(units.position[unit], 0); });
  curve_.sort(places_, order_);
  slots_.resize(members.size());
  uids_.resize(members.size());
  for (std::size_t item = 0; item < members.size(); ++item) {
    slots_[item] = members[order_[item]];
    uids_[item] = units.key()[slots_[item]];
  }

  level_starts_.assign({0});
  std::size_t count = members.size();
  do {
    count = (count + kFanOut - 1) / kFanOut;
    level_starts_.push_back(level_starts_.back() + count);
  } while (count > 1);
  nodes_.resize(level_starts_.back());
  for (std::size_t level = 1; level < level_starts_.size() && !nodes_.empty(); ++level) {
    for (std::size_t child = 0; child < kFanOut; ++child)
      nodes_[level_starts_[level] - 1].clear(child);
  }
}

void UnitTree::refit(const Units& units, std::span<const std::int32_t> bounds_subcm, bool have_left,
                     Workers& workers) {
  const auto nodes_over = [](std::size_t count) { return (count + kFanOut - 1) / kFanOut; };
  for_each_chunk(workers, slots_.size(), [&](SlotRange items, std::size_t /*worker*/) {
    for (std::size_t item = items.first; item < items.last; ++item) {
      if (have_left) slots_[item] = units.find_key(uids_[item]).value_or(kNoUnit);
      Node& node = nodes_[item / kFanOut];
      const std::size_t child = item % kFanOut;
      if (slots_[item] == kNoUnit) {
        node.clear(child);
        continue;
      }
      const Rect box =
          Rect::around(units.position[slots_[item]], bounds_subcm[units.type[slots_[item]]]);
      node.min_x[child] = static_cast<float>(box.min.x);
      node.min_y[child] = static_cast<float>(box.min.y);
      node.max_x[child] = static_cast<float>(box.max.x);
      node.max_y[child] = static_cast<float>(box.max.y);
    }
    refit_level(1, items.first / kFanOut, nodes_over(items.last));
  });
  for (std::size_t level = 2; level + 1 < level_starts_.size(); ++level) {
    refit_level(level, 0, level_starts_[level] - level_starts_[level - 1]);
  }
}

// From these nodes of the level below.
void UnitTree::refit_level(std::size_t level, std::size_t first, std::size_t last) {
  if (level + 1 >= level_starts_.size()) return;
  for (std::size_t below = first; below < last; ++below) {
    nodes_[level_starts_[level] + below / kFanOut].set(below % kFanOut,
                                                       nodes_[level_starts_[level - 1] + below]);
  }
}

}  // namespace phalanx::sim::version1
