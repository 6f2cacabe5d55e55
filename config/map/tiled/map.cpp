#include "config/map/tiled/map.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "config/reader/diagnostic.h"

namespace phalanx::config::tiled {
namespace {

constexpr int kMaxGroupDepth = 32;
constexpr sim::Range kTileSidePixels{1, 65'536};
constexpr sim::Range kTileCoordinate{-(1 << 24), 1 << 24};
constexpr std::int64_t kMaxTilesOfAllLayers = 16 * sim::square(sim::bounds::kMapSideTiles.max);

// The rectangles in which a layer keeps its tiles: its chunks, or else the layer itself.
std::vector<Element> blocks_of(Element layer) {
  const Element data = layer.child("data");
  const auto chunks = data.children("chunk");
  const bool infinite = layer.root().first_child().attribute("infinite").as_bool();
  if (chunks.empty() && !infinite) return {layer};
  return {chunks.begin(), chunks.end()};
}

// Tiles cannot lie between the squares of the grid, so an offset moves them to the nearest.
std::int32_t offset_in_tiles(double pixels, std::int32_t tile_pixels) {
  const double tiles =
      std::clamp<double>(pixels / tile_pixels, kTileCoordinate.min, kTileCoordinate.max);
  return static_cast<std::int32_t>(std::lround(tiles));
}

}  // namespace

bool is_ignored(Element element) { return property_of(element, "ignore") == "true"; }

Map::Map(const std::filesystem::path& path, FileSource source) : files(std::move(source)) {
  const Element root = files.open(path, "map");
  const std::string_view orientation = root.attribute("orientation").as_string("orthogonal");
  if (orientation != "orthogonal") {
    files.refuse(root, "the map's orientation is " + quoted_text(orientation) +
                           ", but a battlefield has square tiles; make an orthogonal map");
  }
  tile_width_pixels = files.whole(root, "tilewidth", kTileSidePixels);
  tile_height_pixels = files.whole(root, "tileheight", kTileSidePixels);
  const bool infinite = root.attribute("infinite").as_bool();
  if (!infinite) {
    bounds.size_x = files.whole(root, "width", sim::bounds::kMapSideTiles);
    bounds.size_y = files.whole(root, "height", sim::bounds::kMapSideTiles);
  }
  gather_layers({root}, 0);
  limit_tiles(root);
  if (infinite) bounds = bounds_of_tiles(root);
}

void Map::gather_layers(const Layer& group, int depth) {
  if (depth > kMaxGroupDepth) {
    return files.refuse(group.element,
                        "groups are nested more than " + std::to_string(kMaxGroupDepth) + " deep");
  }
  for (const Element element : group.element.children()) {
    if (is_ignored(element)) continue;
    const Layer layer{element, group.offset_x_pixels + files.number(element, "offsetx"),
                      group.offset_y_pixels + files.number(element, "offsety")};
    const std::string_view kind = element.name();
    if (kind == "layer") tile_layers.push_back(layer);
    if (kind == "objectgroup") object_layers.push_back(layer);
    if (kind == "group") gather_layers(layer, depth + 1);
  }
}

// Before any is unpacked.
void Map::limit_tiles(Element root) {
  std::int64_t tiles = 0;
  for (const Layer& layer : tile_layers) {
    for (const Element block : blocks_of(layer.element)) {
      tiles += files.whole(block, "width", sim::bounds::kMapSideTiles) *
               files.whole(block, "height", sim::bounds::kMapSideTiles);
    }
  }
  if (tiles > kMaxTilesOfAllLayers) {
    files.refuse(root,
                 "more than " + std::to_string(kMaxTilesOfAllLayers) + " tiles in all layers");
  }
}

TileBounds Map::bounds_of_tiles(Element root) {
  std::optional<sim::Rect> painted;
  for (const Layer& layer : tile_layers) {
    visit_tiles(layer, [&](std::int32_t x, std::int32_t y, Gid /*gid*/) {
      const sim::Rect tile{{x, y}, {x, y}};
      painted = painted.value_or(tile).joined(tile);
    });
  }
  if (!painted) {
    files.refuse(root, "an infinite map is as large as its tiles, and this has none");
    return {};
  }
  const sim::Vec2 size = painted->max - painted->min + sim::Vec2{1, 1};
  if (std::max(size.x, size.y) > sim::bounds::kMapSideTiles.max) {
    files.refuse(root, "its tiles span " + std::to_string(size.x) + " by " +
                           std::to_string(size.y) + "; the limit is " +
                           std::to_string(sim::bounds::kMapSideTiles.max) + " a side");
    return {};
  }
  return {painted->min.x, painted->min.y, size.x, size.y};
}

void Map::visit_tiles(const Layer& layer,
                      const std::function<void(std::int32_t, std::int32_t, Gid)>& visit) {
  const Element data = layer.element.child("data");
  for (const Element block : blocks_of(layer.element)) {
    const std::int32_t width = files.whole(block, "width", sim::bounds::kMapSideTiles);
    const std::int32_t height = files.whole(block, "height", sim::bounds::kMapSideTiles);
    const std::int32_t left = files.whole(block, "x", kTileCoordinate) +
                              offset_in_tiles(layer.offset_x_pixels, tile_width_pixels);
    const std::int32_t top = files.whole(block, "y", kTileCoordinate) +
                             offset_in_tiles(layer.offset_y_pixels, tile_height_pixels);
    if (files.failure()) return;
    const auto tiles = decode_tiles(data, block == layer.element ? data : block, width * height);
    if (!tiles) return files.refuse(block, tiles.error());
    for (std::int32_t index = 0; index < width * height; ++index) {
      if (const Gid gid = (*tiles)[index]) visit(left + index % width, top + index / width, gid);
    }
  }
}

}  // namespace phalanx::config::tiled
