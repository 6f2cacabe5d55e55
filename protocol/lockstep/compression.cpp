#include "protocol/lockstep/compression.h"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

namespace phalanx::lockstep {
namespace {

// The fastest ordinary level: a joiner waits for it, and higher ones gain little on byte planes.
constexpr int kCompressionLevel = 1;
// A frame also declares the window that the decoder is to allocate. This admits levels up to 19.
constexpr int kMaxWindowBits = 23;
constexpr std::size_t kFirstOutputBytes = std::size_t{64} << 10;

}  // namespace

Bytes compress(std::span<const std::uint8_t> bytes) {
  Bytes frame(ZSTD_compressBound(bytes.size()));
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // the one failure left, given the bound
  frame.resize(size);
  frame.shrink_to_fit();
  return frame;
}

std::uint64_t declared_snapshot_bytes(std::span<const std::uint8_t> bytes) {
  const std::uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  return size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR ? 0 : size;
}

Decoded<Bytes> decompress(std::span<const std::uint8_t> frame, std::size_t max_bytes) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, kMaxWindowBits);

  Bytes bytes;
  ZSTD_inBuffer input{frame.data(), frame.size(), 0};
  ZSTD_outBuffer output{};
  for (bool complete = false; !complete;) {
    // Room for one byte too many tells a frame at the limit from one beyond it.
    bytes.resize(std::min(std::max(2 * bytes.size(), kFirstOutputBytes) - 1, max_bytes) + 1);
    output = {bytes.data(), bytes.size(), output.pos};
    const std::size_t status = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(status) != 0) return tl::unexpected(ZSTD_getErrorName(status));
    if (output.pos > max_bytes) {
      return tl::unexpected("it holds more than " + std::to_string(max_bytes) + " bytes");
    }
    complete = status == 0;
    if (!complete && output.pos < output.size) return tl::make_unexpected("it is cut short");
  }
  if (input.pos < input.size) return tl::make_unexpected("bytes follow its end");
  bytes.resize(output.pos);
  return bytes;
}

}  // namespace phalanx::lockstep
