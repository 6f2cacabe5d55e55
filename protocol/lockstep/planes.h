#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

// Numbers as the zigzag-coded difference from the one before: first the low byte of each, then the
// next. Neighbours hold similar values, so the high planes are mostly zero and compress well.
namespace phalanx::lockstep {

template <class Number>
void split_into_planes(std::span<const Number> values, std::uint8_t* planes) {
  using Bits = std::make_unsigned_t<Number>;
  constexpr int kSignBit = 8 * sizeof(Number) - 1;
  Bits previous = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    const auto change = static_cast<Bits>(static_cast<Bits>(values[row]) - previous);
    const auto zigzag = static_cast<Bits>((change << 1) ^ (0 - (change >> kSignBit)));
    for (std::size_t plane = 0; plane < sizeof(Number); ++plane) {
      planes[plane * values.size() + row] = static_cast<std::uint8_t>(zigzag >> (8 * plane));
    }
    previous = static_cast<Bits>(values[row]);
  }
}

template <class Number>
std::vector<Number> join_planes(const std::uint8_t* planes, std::size_t rows) {
  std::vector<Number> values(rows);
  std::uint32_t value = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    std::uint32_t zigzag = 0;
    for (std::size_t plane = 0; plane < sizeof(Number); ++plane) {
      zigzag |= std::uint32_t{planes[plane * rows + row]} << (8 * plane);
    }
    value += (zigzag >> 1) ^ (0 - (zigzag & 1));
    values[row] = static_cast<Number>(value);
  }
  return values;
}

}  // namespace phalanx::lockstep
