#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "config/map/tiled/files.h"
#include "config/map/tiled/tilesets.h"

// Maps of the Tiled editor. Its x runs right and its y down, in pixels or in tiles.
namespace phalanx::config::tiled {

struct Layer {
  Element element;
  double offset_x_pixels = 0;  // with that of the groups around it
  double offset_y_pixels = 0;
};

struct TileBounds {
  std::int32_t first_x = 0;
  std::int32_t first_y = 0;
  std::int32_t size_x = 1;
  std::int32_t size_y = 1;
};

// Whether the designer has left a layer, a group or an object out of the battle.
bool is_ignored(Element element);

class Map {
 public:
  // See files.failure() afterwards.
  Map(const std::filesystem::path& path, FileSource source);

  // Every tile that a layer has, also outside the bounds.
  void visit_tiles(const Layer& layer,
                   const std::function<void(std::int32_t x, std::int32_t y, Gid)>& visit);

  Files files;
  Tilesets tilesets{files};
  std::int32_t tile_width_pixels = 1;
  std::int32_t tile_height_pixels = 1;
  TileBounds bounds;               // of an infinite map, just around its tiles
  std::vector<Layer> tile_layers;  // from the bottom up, and out of their groups
  std::vector<Layer> object_layers;

 private:
  void gather_layers(const Layer& group, int depth);
  void limit_tiles(Element root);
  TileBounds bounds_of_tiles(Element root);
};

}  // namespace phalanx::config::tiled
