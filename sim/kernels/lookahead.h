#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace phalanx::sim {

// Fetches the arrays that come next into the cache, a few lines at each step of the work in hand.
// They are then read in an order that the CPU cannot foresee, and a large world's come from far
// off.
class Lookahead {
 public:
  template <class Element>
  void add(const Element* elements, std::size_t count) {
    arrays_[added_++] = std::as_bytes(std::span(elements, count));
  }

  // After the last add.
  void spread_over(std::size_t steps) {
    std::size_t bytes = 0;
    for (const auto array : arrays_) bytes += array.size();
    lines_per_step_ = std::min(kMaxLinesPerStep, bytes / kLineBytes / (steps + 1) + 2);
  }

  void step() {
    if (current_ == added_) return;
    std::span<const std::byte>& array = arrays_[current_];
    const std::size_t bytes = std::min(array.size(), lines_per_step_ * kLineBytes);
#ifdef __GNUC__
    for (std::size_t offset = 0; offset < bytes; offset += kLineBytes)
      __builtin_prefetch(&array[offset], 0, 2);
#endif
    array = array.subspan(bytes);
    if (array.empty()) ++current_;
  }

 private:
  static constexpr std::size_t kLineBytes = 64;
  static constexpr std::size_t kMaxLinesPerStep = 24;

  std::array<std::span<const std::byte>, 10> arrays_{};
  std::size_t added_ = 0;
  std::size_t current_ = 0;
  std::size_t lines_per_step_ = 0;
};

}  // namespace phalanx::sim
