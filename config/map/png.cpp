#include "config/map/png.h"

#include <spng.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace phalanx::config {
namespace {

// Of comments, colour profiles and the like, once unpacked.
constexpr std::size_t kMaxPngMetadataBytes = std::size_t{64} << 20;

// The seven passes of Adam7 interlacing.
constexpr std::array kFirstXOfPass{0, 4, 0, 2, 0, 1, 0};
constexpr std::array kStepXOfPass{8, 8, 4, 4, 2, 2, 1};

tl::unexpected<std::string> png_failure(int error) {
  return tl::unexpected("a damaged PNG: " + std::string(spng_strerror(error)));
}

OrCause<void> decode_runs(spng_ctx* decoder, const spng_ihdr& header,
                          const std::function<void(const PixelRun&)>& on_run) {
  const auto width = static_cast<std::int32_t>(header.width);
  std::vector<Pixel> scanline(width);
  int status = spng_decode_image(decoder, nullptr, 0, SPNG_FMT_RGBA16,
                                 SPNG_DECODE_PROGRESSIVE | SPNG_DECODE_TRNS);
  while (status == SPNG_OK) {
    spng_row_info row{};
    if (const int error = spng_get_row_info(decoder, &row)) return png_failure(error);
    status = spng_decode_scanline(decoder, scanline.data(), scanline.size() * sizeof(Pixel));
    if (status != SPNG_OK && status != SPNG_EOI) break;

    PixelRun run{.y = static_cast<std::int32_t>(row.row_num)};
    if (header.interlace_method != SPNG_INTERLACE_NONE) {
      run.first_x = kFirstXOfPass.at(row.pass);
      run.step_x = kStepXOfPass.at(row.pass);
    }
    run.pixels = std::span(scanline).first((width - run.first_x + run.step_x - 1) / run.step_x);
    on_run(run);
  }
  if (status != SPNG_EOI) return png_failure(status);
  return {};
}

}  // namespace

OrCause<void> decode_png(std::string_view bytes, std::int32_t max_side_pixels,
                         const std::function<void(std::int32_t x, std::int32_t y)>& on_size,
                         const std::function<void(const PixelRun&)>& on_run) {
  if (!bytes.starts_with("\x89PNG"))
    return tl::unexpected<std::string>("not a PNG; export it as one");
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
  spng_set_chunk_limits(decoder.get(), kMaxPngMetadataBytes, kMaxPngMetadataBytes);
  spng_set_png_buffer(decoder.get(), bytes.data(), bytes.size());

  spng_ihdr header{};
  if (const int error = spng_get_ihdr(decoder.get(), &header)) return png_failure(error);
  const auto limit = static_cast<std::uint32_t>(max_side_pixels);
  if (header.width > limit || header.height > limit) {
    return tl::unexpected("the picture is " + std::to_string(header.width) + " by " +
                          std::to_string(header.height) + " pixels; the limit is " +
                          std::to_string(limit) + " a side");
  }
  on_size(static_cast<std::int32_t>(header.width), static_cast<std::int32_t>(header.height));
  return decode_runs(decoder.get(), header, on_run);
}

}  // namespace phalanx::config
