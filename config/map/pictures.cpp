#include "config/map/pictures.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "config/map/png.h"
#include "sim/rules/bounds.h"

namespace phalanx::config {
namespace {

// 0xRRGGBB. What lies under full transparency is unseen and arbitrary, so all of it is one colour.
using PaintColour = std::uint32_t;
constexpr PaintColour kTransparent = 1 << 24;

// Dithering and colour conversion leave the channels of a grey a few of 255 steps apart.
constexpr std::int32_t kMaxTintOfGrey = 4 * 257;

PaintColour colour_of(Pixel pixel) {
  if (pixel.alpha == 0) return kTransparent;
  return (pixel.red >> 8) << 16 | (pixel.green >> 8) << 8 | pixel.blue >> 8;
}

std::string name_of_colour(PaintColour colour) {
  if (colour == kTransparent) return "transparent";
  std::string name = "#";
  for (int shift = 20; shift >= 0; shift -= 4) name += "0123456789abcdef"[colour >> shift & 0xf];
  return name;
}

// As paint programs show one: #rrggbb, #rgb or #rrggbbff, with or without the #.
std::optional<PaintColour> colour_named(std::string_view name) {
  if (name == "transparent") return kTransparent;
  if (name.starts_with('#')) name.remove_prefix(1);
  if (name.size() == 8 && (name.ends_with("ff") || name.ends_with("FF"))) name.remove_suffix(2);
  const std::string digits = name.size() == 3
                                 ? std::string{name[0], name[0], name[1], name[1], name[2], name[2]}
                                 : std::string(name);
  PaintColour colour = 0;
  const char* const end = digits.data() + digits.size();
  const bool is_hex = std::from_chars(digits.data(), end, colour, 16).ptr == end;
  return is_hex && digits.size() == 6 ? std::optional(colour) : std::nullopt;
}

std::map<PaintColour, std::uint8_t> grounds_by_colour(const Legend& legend) {
  std::map<PaintColour, std::uint8_t> grounds;
  for (const auto& [entry, ground] : legend) {
    const auto colour = colour_named(entry.key());
    if (!colour) {
      entry.fail(R"(expected a colour such as "#33aa55", or "transparent")");
    } else if (grounds.emplace(*colour, ground).first->second != ground) {
      entry.fail("the legend already gives " + name_of_colour(*colour) + " another ground");
    }
  }
  return grounds;
}

// `convert` gives a pixel's cell, or nothing. `complain` words the error for the first such pixel.
template <class Cell, class Convert, class Complain>
OrCause<Raster<Cell>> raster_from_png(std::string_view bytes, std::int32_t max_side_pixels,
                                      const Convert& convert, const Complain& complain) {
  Raster<Cell> raster;
  std::optional<Pixel> refused;
  std::pair refused_yx{max_side_pixels, 0};
  const auto start = [&](std::int32_t size_x, std::int32_t size_y) {
    raster = {size_x, size_y, std::vector<Cell>(size_x * size_y)};
  };
  const auto take = [&](const PixelRun& run) {
    std::int32_t x = run.first_x;
    for (const Pixel pixel : run.pixels) {
      if (const std::optional<Cell> cell = convert(pixel)) {
        raster.cells[run.y * raster.size_x + x] = *cell;
      } else if (std::pair(run.y, x) < refused_yx) {
        refused = pixel;
        refused_yx = {run.y, x};
      }
      x += run.step_x;
    }
  };
  if (const auto decoded = decode_png(bytes, max_side_pixels, start, take); !decoded) {
    return tl::unexpected(decoded.error());
  }
  if (!refused) return raster;
  const std::string place = "(" + std::to_string(refused_yx.second) + ", " +
                            std::to_string(refused_yx.first) + ") from the top left";
  return tl::unexpected(complain(colour_of(*refused), place));
}

}  // namespace

OrCause<TileGrid> tiles_from_png(std::string_view bytes, const Legend& legend) {
  const std::map<PaintColour, std::uint8_t> grounds = grounds_by_colour(legend);
  const auto ground_of = [&](Pixel pixel) {
    const auto found = grounds.find(colour_of(pixel));
    return found != grounds.end() ? std::optional(found->second) : std::nullopt;
  };
  const auto complain = [](PaintColour colour, const std::string& place) {
    return "the legend lacks \"" + name_of_colour(colour) + "\", whose first pixel is " + place;
  };
  return raster_from_png<std::uint8_t>(bytes, sim::bounds::kMapSideTiles.max, ground_of, complain);
}

OrCause<Raster<std::uint16_t>> levels_from_png(std::string_view bytes) {
  const auto level_of = [](Pixel pixel) -> std::optional<std::uint16_t> {
    const auto [darkest, brightest] = std::minmax({pixel.red, pixel.green, pixel.blue});
    if (pixel.alpha == 0 || brightest - darkest > kMaxTintOfGrey) return std::nullopt;
    return static_cast<std::uint16_t>((pixel.red + pixel.green + pixel.blue) / 3);
  };
  const auto complain = [](PaintColour colour, const std::string& place) {
    return "heights must be grey, but pixel " + place + " is " + name_of_colour(colour);
  };
  return raster_from_png<std::uint16_t>(bytes, sim::bounds::kHeightsSidePixels.max, level_of,
                                        complain);
}

}  // namespace phalanx::config
