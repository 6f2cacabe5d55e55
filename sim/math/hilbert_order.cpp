#include "sim/math/hilbert_order.h"

#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace phalanx::sim {
namespace {

constexpr int kAxisBits = 12;
constexpr std::size_t kRadix = std::size_t{1} << kAxisBits;
constexpr int kStepBits = 4;

// The curve's rule for four bits of each axis at once. The index is the frame (whether the axes are
// swapped, and whether mirrored), x and y; the entry is the next frame above eight bits of the
// place.
constexpr auto kSteps = [] {
  std::array<std::uint16_t, 4 << 2 * kStepBits> steps{};
  for (unsigned index = 0; index < steps.size(); ++index) {
    unsigned swapped = index >> 8 & 1;
    unsigned mirrored = index >> 9;
    unsigned place = 0;
    for (int bit = kStepBits - 1; bit >= 0; --bit) {
      const unsigned x = (index >> (swapped != 0 ? bit : bit + kStepBits) & 1) ^ mirrored;
      const unsigned y = (index >> (swapped != 0 ? bit + kStepBits : bit) & 1) ^ mirrored;
      place = place << 2 | (3 * x ^ y);
      swapped ^= y ^ 1;
      mirrored ^= x & (y ^ 1);
    }
    steps[index] = static_cast<std::uint16_t>(mirrored << 9 | swapped << 8 | place);
  }
  return steps;
}();

std::uint32_t place_on_curve(std::uint32_t x, std::uint32_t y) {
  std::uint32_t place = 0;
  std::uint32_t frame = 0;
  for (int shift = kAxisBits - kStepBits; shift >= 0; shift -= kStepBits) {
    const std::uint32_t step = kSteps[frame | (x >> shift & 15) << kStepBits | (y >> shift & 15)];
    place = place << 8 | (step & 0xff);
    frame = step & 0x300;
  }
  return place;
}

// The place on the curve of each box's corner within the bounds of all, above the item's number.
void encode_hilbert_order(std::span<const Rect> boxes, std::span<std::uint64_t> keys) {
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
    const std::uint32_t code = place_on_curve(offset.x >> shift, offset.y >> shift);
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
void sort_in_hilbert_order(std::span<const Rect> boxes, std::span<std::uint64_t> keys,
                           std::span<std::uint64_t> spare) {
  constexpr std::size_t kLongRun = 32;
  encode_hilbert_order(boxes, keys);
  if (keys.size() < kRadix / 8) {
    std::sort(keys.begin(), keys.end());
  } else {
    radix_pass(keys, spare, 32);
    radix_pass(spare, keys, 32 + kAxisBits);
  }
  for (std::size_t first = 0, last = 0; first < keys.size(); first = last) {
    while (last < keys.size() && keys[last] >> 32 == keys[first] >> 32) ++last;
    const std::size_t run = last - first;
    if (run > kLongRun && run < keys.size()) {
      sort_in_hilbert_order(boxes, keys.subspan(first, run), spare.subspan(first, run));
    }
  }
}

}  // namespace

void HilbertOrder::sort(std::span<const Rect> boxes, std::vector<std::uint32_t>& items) {
  keys_.resize(boxes.size());
  spare_.resize(boxes.size());
  std::iota(keys_.begin(), keys_.end(), std::uint64_t{0});
  sort_in_hilbert_order(boxes, keys_, spare_);
  items.resize(boxes.size());
  for (std::size_t index = 0; index < boxes.size(); ++index)
    items[index] = static_cast<std::uint32_t>(keys_[index]);
}

}  // namespace phalanx::sim
