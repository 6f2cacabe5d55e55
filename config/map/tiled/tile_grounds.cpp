#include "config/map/tiled/tile_grounds.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "config/map/tiled/map.h"
#include "config/reader/list_text.h"
#include "config/reader/suggestion.h"

namespace phalanx::config::tiled {
namespace {

constexpr std::size_t kMaxDifferentTiles = 262'144;  // summed over the layers

// While the layers are painted, a square may also be one of these.
constexpr std::uint8_t kNoTile = 0xff;
constexpr std::uint8_t kNoGround = 0xfe;

// A legend's key such as "desert:12" or "desert:8-15".
struct TileSpan {
  std::string tileset;  // in lower case
  std::uint32_t first_id = 0;
  std::uint32_t last_id = 0;
  std::uint8_t ground = kOpenGround;
};

std::optional<TileSpan> tile_span_named(const std::string& key, std::uint8_t ground) {
  const std::size_t colon = key.rfind(':');
  if (colon == std::string::npos) return std::nullopt;
  TileSpan span{.tileset = lower_case(key.substr(0, colon)), .ground = ground};
  const char* const end = key.data() + key.size();
  auto parsed = std::from_chars(key.data() + colon + 1, end, span.first_id);
  span.last_id = span.first_id;
  if (parsed.ptr != end && *parsed.ptr == '-') {
    parsed = std::from_chars(parsed.ptr + 1, end, span.last_id);
  }
  return parsed.ec == std::errc{} && parsed.ptr == end ? std::optional(span) : std::nullopt;
}

// Says which ground a tile is.
class GroundChooser {
 public:
  GroundChooser(Map& map, const Legend& legend, const std::vector<std::string>& grounds,
                const Value& file_name)
      : map_(map), grounds_(grounds), file_name_(file_name) {
    for (const auto& [entry, ground] : legend) {
      if (const auto span = tile_span_named(entry.key(), ground)) {
        spans_.push_back(*span);
      } else if (entry.key().find_first_not_of("0123456789") == std::string::npos) {
        entry.fail(R"(name a tile by its tileset and its ID there, as in "desert:12")");
      } else {
        by_name_.emplace(lower_case(entry.key()), ground);
      }
    }
    // The scenario's own grounds come last, and a name that differs only in case means them.
    for (std::size_t ground = grounds.size(); ground-- > 0;) {
      by_name_.emplace(lower_case(grounds[ground]), static_cast<std::uint8_t>(ground));
    }
    // So that a range may have exceptions. Of equals, the later counts.
    std::ranges::reverse(spans_);
    std::ranges::stable_sort(spans_, {},
                             [](const TileSpan& span) { return span.last_id - span.first_id; });
  }

  void warn_of_misspelt_tilesets() const {
    for (const TileSpan& span : spans_) {
      const auto is_near = [&](const std::string& name) { return is_typo_of(span.tileset, name); };
      const auto meant = std::ranges::find_if(tilesets_, is_near);
      if (tilesets_.contains(span.tileset) || meant == tilesets_.end()) continue;
      file_name_.warn("the legend's tileset " + quoted_text(span.tileset) +
                      " is not in the map; did you mean " + quoted_text(*meant) + "?");
    }
  }

  std::optional<std::uint8_t> named(std::string_view name) const {
    const auto found = by_name_.find(lower_case(name));
    return found != by_name_.end() ? std::optional(found->second) : std::nullopt;
  }

  // From what is most particular to the tile to what is least.
  std::optional<std::uint8_t> choose(Element layer, Gid gid) {
    const Tile tile = map_.tilesets.find(layer, gid);
    const std::string tileset = lower_case(tile.tileset.attribute("name").value());
    tilesets_.insert(tileset);
    for (const TileSpan& span : spans_) {
      if (tile.id >= span.first_id && tile.id <= span.last_id && span.tileset == tileset) {
        return span.ground;
      }
    }
    if (const auto ground = by_property(tile.element)) return ground;
    if (const auto ground = named(class_of(tile.element))) return ground;
    for (const std::string_view terrain : tile.terrains) {
      if (const auto ground = named(terrain)) return ground;
    }
    if (const auto ground = by_property(tile.tileset)) return ground;
    if (const auto ground = by_property(layer)) return ground;
    if (const auto ground = named(layer.attribute("name").value())) return ground;
    warn_of_typo(class_of(tile.element));
    return std::nullopt;
  }

 private:
  std::optional<std::uint8_t> by_property(Element element) {
    const std::string name = property_of(element, "ground");
    if (name.empty()) return std::nullopt;
    const auto ground = named(name);
    if (!ground) {
      map_.files.refuse(element, "the ground " + quoted_text(name) + " is not known" +
                                     suggestion_for(name, grounds_));
    }
    return ground;
  }

  void warn_of_typo(const std::string& tile_class) const {
    const auto is_near = [&](const std::string& ground) { return is_typo_of(tile_class, ground); };
    if (tile_class.empty() || std::ranges::none_of(grounds_, is_near)) return;
    file_name_.warn("the tile class " + quoted_text(tile_class) + " is not a ground" +
                    suggestion_for(tile_class, grounds_));
  }

  Map& map_;
  const std::vector<std::string>& grounds_;
  const Value& file_name_;
  std::vector<TileSpan> spans_;
  std::set<std::string> tilesets_;               // of the tiles so far, in lower case
  std::map<std::string, std::uint8_t> by_name_;  // in lower case
};

std::optional<std::size_t> square_at(const TileBounds& bounds, std::int32_t x, std::int32_t y) {
  x -= bounds.first_x;
  y -= bounds.first_y;
  if (x < 0 || y < 0 || x >= bounds.size_x || y >= bounds.size_y) return std::nullopt;
  return y * bounds.size_x + x;
}

void paint_layers(Map& map, GroundChooser& chooser, TileGrid& grid) {
  std::size_t different_tiles = 0;
  for (const Layer& layer : map.tile_layers) {
    std::unordered_map<Gid, std::uint8_t> chosen;
    map.visit_tiles(layer, [&](std::int32_t x, std::int32_t y, Gid gid) {
      const auto square = square_at(map.bounds, x, y);
      if (!square || map.files.failure()) return;
      const auto [choice, is_new] = chosen.try_emplace(gid);
      if (is_new) choice->second = chooser.choose(layer.element, gid).value_or(kNoGround);
      if (is_new && ++different_tiles > kMaxDifferentTiles) {
        map.files.refuse(layer.element,
                         "more than " + std::to_string(kMaxDifferentTiles) + " different tiles");
      }
      std::uint8_t& cell = grid.cells[*square];
      if (choice->second != kNoGround || cell == kNoTile) cell = choice->second;
    });
  }
}

// Names the lowest tile on the square.
void refuse_groundless(Map& map, std::size_t square) {
  for (const Layer& layer : map.tile_layers) {
    map.visit_tiles(layer, [&](std::int32_t x, std::int32_t y, Gid gid) {
      if (square_at(map.bounds, x, y) != square) return;
      const Tile tile = map.tilesets.find(layer.element, gid);
      std::string names = quoted_text(std::string(tile.tileset.attribute("name").value()) + ":" +
                                      std::to_string(tile.id));
      const std::string tile_class = class_of(tile.element);
      const std::string_view terrain = tile.terrains.empty() ? "" : tile.terrains.front();
      for (const std::string_view name : {std::string_view(tile_class), terrain}) {
        if (!name.empty()) names += " or " + quoted_text(name);
      }
      map.files.refuse(layer.element,
                       "the tile at (" + std::to_string(x) + ", " + std::to_string(y) +
                           ") has no ground; make its class the name of one, or add " + names +
                           R"( to the legend, or "*" for all such tiles)");
    });
  }
}

}  // namespace

OrCause<TileGrid> read_tile_grounds(Map& map, const Legend& legend,
                                    const std::vector<std::string>& ground_names,
                                    const Value& file_name) {
  const std::int32_t squares = map.bounds.size_x * map.bounds.size_y;
  TileGrid grid{map.bounds.size_x, map.bounds.size_y, std::vector<std::uint8_t>(squares, kNoTile)};
  GroundChooser chooser(map, legend, ground_names, file_name);
  paint_layers(map, chooser, grid);
  chooser.warn_of_misspelt_tilesets();

  std::ranges::replace(grid.cells, kNoTile, chooser.named("empty").value_or(kOpenGround));
  std::ranges::replace(grid.cells, kNoGround, chooser.named("*").value_or(kNoGround));
  if (const auto first = std::ranges::find(grid.cells, kNoGround); first != grid.cells.end()) {
    refuse_groundless(map, first - grid.cells.begin());
  }
  if (map.files.failure()) return tl::unexpected(map.files.failure()->cause);
  return grid;
}

}  // namespace phalanx::config::tiled
