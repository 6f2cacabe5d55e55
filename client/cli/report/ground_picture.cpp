#include "client/cli/report/ground_picture.h"

#include <sodium.h>
#include <spng.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include "sim/math/fixed.h"

namespace phalanx::cli::report {
namespace {

constexpr std::int32_t kPictureSidePixels = 600;
constexpr double kPaleness = 0.45;
// The light comes from the top left. A slope of 1 in 10 toward it is this many tenths brighter.
constexpr double kLightPerSlope = 0.9;
constexpr double kMostShade = 0.3;

std::string png_as_url(const std::vector<std::uint8_t>& rgb, sim::Vec2 size) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                               spng_ctx_free);
  spng_ihdr header{.width = static_cast<std::uint32_t>(size.x),
                   .height = static_cast<std::uint32_t>(size.y),
                   .bit_depth = 8,
                   .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
  spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(encoder.get(), &header);
  spng_encode_image(encoder.get(), rgb.data(), rgb.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  std::size_t bytes = 0;
  int error = 0;
  const std::unique_ptr<void, void (*)(void*)> png(
      spng_get_png_buffer(encoder.get(), &bytes, &error), std::free);
  if (!png) throw std::bad_alloc();  // nothing else can fail, in memory and at these sizes

  std::string base64(sodium_base64_encoded_len(bytes, sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(base64.data(), base64.size(), static_cast<const unsigned char*>(png.get()),
                    bytes, sodium_base64_VARIANT_ORIGINAL);
  base64.pop_back();
  return "data:image/png;base64," + base64;
}

double light_at(const sim::Elevation& elevation, sim::Vec2 point, std::int32_t pixel_subcm) {
  const std::int32_t reach = std::max(pixel_subcm, elevation.pixel_subcm());
  const sim::Vec2 toward_light{-reach, reach};
  const double rise = elevation.height_subcm_at(point - toward_light) -
                      elevation.height_subcm_at(point + toward_light);
  return 1 + std::clamp(kLightPerSlope * rise / (2.0 * reach), -kMostShade, kMostShade);
}

}  // namespace

std::string ground_picture(const sim::Map& map, const sim::TileMap& tiles,
                           std::span<const frames::Colour> colours, const sim::Rect& area_subcm) {
  const sim::Vec2 span = area_subcm.max - area_subcm.min;
  const std::int32_t pixel_subcm = std::max(span.x, span.y) / kPictureSidePixels + 1;
  const sim::Vec2 size{span.x / pixel_subcm + 1, span.y / pixel_subcm + 1};
  const sim::Rect all_tiles{{}, {map.size_x - 1, map.size_y - 1}};

  std::vector<std::uint8_t> rgb;
  for (std::int32_t row = 0; row < size.y; ++row) {
    for (std::int32_t column = 0; column < size.x; ++column) {
      const sim::Vec2 point{area_subcm.min.x + sim::scale(span.x, 2 * column + 1, 2 * size.x),
                            area_subcm.max.y - sim::scale(span.y, 2 * row + 1, 2 * size.y)};
      const sim::Vec2 tile = all_tiles.nearest_to(tiles.tile_at(point));
      const frames::Colour colour =
          colours[map.tiles[std::size_t{1} * tile.y * map.size_x + tile.x]];
      const double light = light_at(tiles.elevation(), point, pixel_subcm);
      for (const int shift : {0, 8, 16}) {
        const double pale = (colour >> shift & 0xffU) * (1 - kPaleness) + 255 * kPaleness;
        rgb.push_back(static_cast<std::uint8_t>(std::min(255.0, pale * light)));
      }
    }
  }
  return png_as_url(rgb, size);
}

}  // namespace phalanx::cli::report
