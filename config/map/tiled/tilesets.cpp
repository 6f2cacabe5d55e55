#include "config/map/tiled/tilesets.h"

#include <algorithm>
#include <iterator>

namespace phalanx::config::tiled {
namespace {

// A tile's `wangid` has a terrain for each of its corners and edges, counted from 1, or else 0.
std::string_view main_terrain_of(Element wang_tile, const std::vector<std::string_view>& terrains) {
  constexpr std::size_t kCornersAndEdges = 8;
  auto sides = numbers_in(wang_tile.attribute("wangid").value()).value_or(std::vector<double>{});
  if (sides.size() != kCornersAndEdges) return "";
  std::erase_if(sides, [&](double terrain) {
    return terrain < 1 || terrain > static_cast<double>(terrains.size());
  });
  const auto most = std::ranges::max_element(
      sides, {}, [&](double terrain) { return std::ranges::count(sides, terrain); });
  return most != sides.end() ? terrains[static_cast<std::size_t>(*most) - 1] : "";
}

}  // namespace

Tile Tilesets::find(Element user, Gid gid) {
  const std::map<Gid, Element>& listed = listed_in(user.root().first_child());
  const auto after = listed.upper_bound(gid);
  if (after == listed.begin()) {
    files_.refuse(user, "tile number " + std::to_string(gid) + " is in no tileset");
    return {};
  }
  const auto& [first_gid, entry] = *std::prev(after);
  const Element tileset =
      entry.attribute("source").empty() ? entry : files_.open_named_by(entry, "source", "tileset");
  const TilesById& described = described_in(tileset);
  const auto found = described.find(gid - first_gid);
  Tile tile = found != described.end() ? found->second : Tile{};
  tile.tileset = tileset;
  tile.id = gid - first_gid;
  return tile;
}

const std::map<Gid, Element>& Tilesets::listed_in(Element root) {
  const auto [list, is_new] = lists_.try_emplace(root);
  if (!is_new) return list->second;
  for (const Element entry : root.children("tileset")) {
    list->second[files_.tile_number(entry, "firstgid")] = entry;
  }
  return list->second;
}

const Tilesets::TilesById& Tilesets::described_in(Element tileset) {
  const auto [entry, is_new] = tiles_.try_emplace(tileset);
  TilesById& tiles = entry->second;
  if (!is_new) return tiles;
  for (const Element tile : tileset.children("tile")) {
    tiles[files_.tile_number(tile, "id")].element = tile;
  }
  for (const Element set : tileset.child("wangsets").children("wangset")) {
    std::vector<std::string_view> terrains;
    for (const Element terrain : set.children("wangcolor")) {
      terrains.emplace_back(terrain.attribute("name").value());
    }
    for (const Element tile : set.children("wangtile")) {
      tiles[files_.tile_number(tile, "tileid")].terrains.push_back(main_terrain_of(tile, terrains));
    }
  }
  return tiles;
}

}  // namespace phalanx::config::tiled
