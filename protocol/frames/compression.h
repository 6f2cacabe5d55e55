#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <tl/expected.hpp>
#include <vector>

// Single zstd frames that state their size.
namespace phalanx::frames {

// Keeps its memory from one use to the next.
class Compressor {
 public:
  Compressor();
  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;
  ~Compressor();

  // The result holds until the next call.
  std::span<const std::uint8_t> compress(std::span<const std::uint8_t> bytes, int level);

 private:
  struct Memory;

  std::unique_ptr<Memory> memory_;
};

enum class DecompressionError : std::uint8_t { kSizeUnknownOrTooLarge, kDamaged };

tl::expected<std::vector<std::uint8_t>, DecompressionError> decompress(
    std::span<const std::uint8_t> compressed, std::size_t max_bytes);

}  // namespace phalanx::frames
