#include "protocol/frames/compression.h"

#include <zstd.h>

#include <algorithm>
#include <new>

namespace phalanx::frames {

struct Compressor::Memory {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::vector<std::uint8_t> output;
};

Compressor::Compressor() : memory_(std::make_unique<Memory>()) {
  if (!memory_->context) throw std::bad_alloc();
}

Compressor::~Compressor() = default;

std::span<const std::uint8_t> Compressor::compress(std::span<const std::uint8_t> bytes, int level) {
  std::vector<std::uint8_t>& output = memory_->output;
  output.resize(std::max(output.size(), ZSTD_compressBound(bytes.size())));
  const std::size_t size = ZSTD_compressCCtx(memory_->context.get(), output.data(), output.size(),
                                             bytes.data(), bytes.size(), level);
  // With room for the worst case, only an allocation can fail.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {output.data(), size};
}

tl::expected<std::vector<std::uint8_t>, DecompressionError> decompress(
    std::span<const std::uint8_t> compressed, std::size_t max_bytes) {
  // The codes for an unknown size and for an error are huge too.
  const auto size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  if (size > max_bytes) return tl::unexpected(DecompressionError::kSizeUnknownOrTooLarge);
  std::vector<std::uint8_t> bytes(static_cast<std::size_t>(size));
  if (ZSTD_decompress(bytes.data(), bytes.size(), compressed.data(), compressed.size()) != size) {
    return tl::unexpected(DecompressionError::kDamaged);
  }
  return bytes;
}

}  // namespace phalanx::frames
