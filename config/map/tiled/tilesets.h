#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "config/map/tiled/files.h"
#include "config/map/tiled/layer_data.h"

namespace phalanx::config::tiled {

struct Tile {
  Element tileset;
  std::uint32_t id = 0;                    // in its tileset, as the editor shows it
  Element element;                         // empty unless it has a class or properties
  std::vector<std::string_view> terrains;  // the one that covers most of it, from each terrain set
};

// Opens a tileset only when one of its tiles is asked for.
class Tilesets {
 public:
  explicit Tilesets(Files& files) : files_(files) {}

  // `user` is the layer or object that has the number. Its file's own tilesets give it a meaning.
  Tile find(Element user, Gid gid);

 private:
  using TilesById = std::map<std::uint32_t, Tile>;

  const std::map<Gid, Element>& listed_in(Element root);
  const TilesById& described_in(Element tileset);

  Files& files_;
  std::map<Element, std::map<Gid, Element>> lists_;  // by first number, for each map or template
  std::map<Element, TilesById> tiles_;
};

}  // namespace phalanx::config::tiled
