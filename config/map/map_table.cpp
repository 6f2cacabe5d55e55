#include "config/map/map_table.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "config/map/grounds.h"
#include "config/map/pictures.h"
#include "config/map/text_rows.h"
#include "config/map/tiled/tile_grounds.h"
#include "config/scenario/field_reader.h"

namespace phalanx::config {
namespace {

// Files run from the top, and the simulation from the lowest y.
template <class Cell>
std::vector<Cell> from_the_bottom(Raster<Cell> raster) {
  const auto row = [&](std::int32_t y) { return raster.cells.begin() + y * raster.size_x; };
  for (std::int32_t y = 0; y < raster.size_y / 2; ++y) {
    std::swap_ranges(row(y), row(y + 1), row(raster.size_y - 1 - y));
  }
  return std::move(raster.cells);
}

// One text of several lines, or a list of texts.
std::string read_rows(const Value& rows) {
  std::string text;
  for (const Value& row : one_or_many(rows, sim::bounds::kMapSideTiles.max)) {
    text += row.lines().value_or("") + '\n';
  }
  return text;
}

OrCause<TileGrid> tiles_from_file(const Value& name, const MapFiles& files, const Legend& legend,
                                  const std::vector<std::string>& grounds) {
  if (files.tiled) return tiled::read_tile_grounds(*files.tiled, legend, grounds, name);
  const auto read = files.format == TilesFormat::kPng ? tiles_from_png : tiles_from_text;
  return read(files.tiles->bytes, legend).map_error([&](const std::string& cause) {
    return files.tiles->path + ": " + cause;
  });
}

TileGrid read_tiles(const Value& table, const MapFiles& files,
                    const std::vector<std::string>& grounds) {
  const Value name = table["tiles"];
  const Value rows = table["rows"];
  const Legend legend = read_legend(table["legend"], grounds);
  if (name.present() == rows.present()) {
    table.fail("needs either tiles, the name of a file, or rows of text");
  } else if (rows.present() || files.tiles) {
    auto grid = rows.present() ? tiles_from_text(read_rows(rows), legend)
                               : tiles_from_file(name, files, legend, grounds);
    if (grid) return std::move(*grid);
    (rows.present() ? rows : name).fail(grid.error());
  }
  return {1, 1, {kOpenGround}};
}

sim::Heights read_heights(const Value& table, const std::optional<MapFile>& file) {
  const Value name = table["heights"];
  const Value range = table["height_range_cm"].required_if(name.present());
  if (range.present() && !name.present()) range.fail("needs heights, the name of a grey PNG");
  const std::vector<Value> ends = range.tuple(2);
  const std::int32_t black = read_quantity(ends[0], kCm, sim::bounds::kElevationSubcm).value_or(0);
  const std::int32_t white = read_quantity(ends[1], kCm, sim::bounds::kElevationSubcm).value_or(0);
  if (!file) return {};

  auto picture = levels_from_png(file->bytes);
  if (!picture) {
    name.fail(file->path + ": " + picture.error());
    return {};
  }
  if (black > white) {
    for (std::uint16_t& level : picture->cells) level ^= std::numeric_limits<std::uint16_t>::max();
  }
  return {.size_x = picture->size_x,
          .size_y = picture->size_y,
          .levels = from_the_bottom(std::move(*picture)),
          .lowest_subcm = std::min(black, white),
          .highest_subcm = std::max(black, white)};
}

}  // namespace

sim::Map read_placement(const Value& table, std::int32_t size_x, std::int32_t size_y) {
  sim::Map map{.size_x = size_x, .size_y = size_y};
  map.tile_cm = read_whole(table["tile_cm"], sim::bounds::kTileCm).value_or(map.tile_cm);

  const Value origin = table["origin_cm"];
  const sim::Vec2 given = read_position(origin);
  const auto place = [&](std::int32_t tiles, std::int32_t given_subcm) {
    const std::int64_t length = std::int64_t{tiles} * map.tile_cm * sim::kSubcmPerCm;
    const std::int64_t start = origin.present() ? given_subcm : -length / 2;
    const sim::Range world = sim::bounds::kPositionSubcm;
    if (world.contains(start + length)) return static_cast<std::int32_t>(start);
    table.fail("reaches past the edge of the world, " +
               std::to_string(world.max / sim::kSubcmPerCm) +
               " cm from its centre; change tile_cm or origin_cm");
    return 0;
  };
  map.origin_subcm = {place(size_x, given.x), place(size_y, given.y)};
  return map;
}

void read_map(const Value& root, const MapFiles& files, Draft& draft) {
  const Value table = root["map"];
  const Value ground = root["ground"];
  if (!has_rules_version(ground, draft, kFirstVersionWithMaps)) return;
  std::vector<sim::Ground> grounds = read_grounds(ground, draft);
  if (!table.present()) {
    if (ground.present()) ground.warn("has no effect without [map]");
    return;
  }
  TileGrid grid = read_tiles(table, files, names_of_grounds(grounds));
  sim::Map& map = draft.scenario.map.emplace(read_placement(table, grid.size_x, grid.size_y));
  read_fields(table, draft, map);
  map.grounds = std::move(grounds);
  map.tiles = from_the_bottom(std::move(grid));
  map.heights = read_heights(table, files.heights);
}

}  // namespace phalanx::config
