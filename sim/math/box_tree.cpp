#include "sim/math/box_tree.h"

#include <bit>
#include <numeric>
#include <utility>

namespace phalanx::sim {
namespace {

constexpr int kAxisBits = 11;
constexpr std::size_t kRadix = std::size_t{1} << kAxisBits;

// Puts a zero between the bits of a 16-bit number.
std::uint32_t spread_bits(std::uint32_t value) {
  value = (value | value << 8) & 0x00ff00ff;
  value = (value | value << 4) & 0x0f0f0f0f;
  value = (value | value << 2) & 0x33333333;
  return (value | value << 1) & 0x55555555;
}

Rect bounds_of(std::span<const Rect> boxes) {
  Rect bounds = boxes.front();
  for (const Rect& box : boxes) bounds = bounds.joined(box);
  return bounds;
}

// The Z-order code of each box's corner within the bounds of all, above the item's number.
void encode_z_order(std::span<const Rect> boxes, std::span<std::uint64_t> keys) {
  Rect corners{};
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const Vec2 corner = boxes[static_cast<std::uint32_t>(keys[index])].min;
    corners = index == 0 ? Rect{corner, corner} : corners.joined({corner, corner});
  }
  const Vec2 size = corners.max - corners.min;
  const auto widest = static_cast<std::uint32_t>(std::max(size.x, size.y));
  const int shift = std::max(0, static_cast<int>(std::bit_width(widest)) - kAxisBits);
  for (std::uint64_t& key : keys) {
    const auto item = static_cast<std::uint32_t>(key);
    const Vec2 offset = boxes[item].min - corners.min;
    const std::uint32_t code = spread_bits(offset.x >> shift) | spread_bits(offset.y >> shift) << 1;
    key = std::uint64_t{code} << 32 | item;
  }
}

void radix_pass(std::span<const std::uint64_t> from, std::span<std::uint64_t> to, int shift) {
  std::array<std::uint32_t, kRadix> starts{};
  for (const std::uint64_t key : from) ++starts[(key >> shift) % kRadix];
  std::uint32_t total = 0;
  for (std::uint32_t& start : starts) total += std::exchange(start, total);
  for (const std::uint64_t key : from) to[starts[(key >> shift) % kRadix]++] = key;
}

// A few far-off items make the codes of all others coarse, so a long run of equal codes is sorted
// again within its own bounds.
void sort_in_z_order(std::span<const Rect> boxes, std::span<std::uint64_t> keys,
                     std::span<std::uint64_t> spare) {
  constexpr std::size_t kLongRun = 32;
  encode_z_order(boxes, keys);
  if (keys.size() < kRadix / 4) {
    std::sort(keys.begin(), keys.end());
  } else {
    radix_pass(keys, spare, 32);
    radix_pass(spare, keys, 32 + kAxisBits);
  }
  for (std::size_t first = 0, last = 0; first < keys.size(); first = last) {
    while (last < keys.size() && keys[last] >> 32 == keys[first] >> 32) ++last;
    const std::size_t run = last - first;
    if (run > kLongRun && run < keys.size()) {
      sort_in_z_order(boxes, keys.subspan(first, run), spare.subspan(first, run));
    }
  }
}

}  // namespace

void BoxTree::sort_items(std::span<const Rect> boxes) {
  sort_keys_.resize(boxes.size());
  sort_spare_.resize(boxes.size());
  std::iota(sort_keys_.begin(), sort_keys_.end(), std::uint64_t{0});
  sort_in_z_order(boxes, sort_keys_, sort_spare_);
  items_.resize(boxes.size());
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    items_[index] = static_cast<std::uint32_t>(sort_keys_[index]);
  }
}

void BoxTree::build(std::span<const Rect> boxes) {
  sort_items(boxes);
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
