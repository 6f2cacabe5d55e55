#include "protocol/frames/map_codec.h"

#include <algorithm>

#include "protocol/frames/compression.h"

namespace phalanx::frames {
namespace {

// A map is compressed once, for all viewers, but a match waits for that before it starts.
constexpr int kMapCompressionLevel = 3;
constexpr std::size_t kLevelsInPiece = kMaxMapPieceBytes / 2;

// The plane through three neighbours, which is exact on an even slope.
std::uint16_t predicted_level(const std::uint16_t* levels, std::size_t index, std::size_t columns) {
  const auto back = [&](std::size_t steps) { return steps > index ? 0 : levels[index - steps]; };
  return static_cast<std::uint16_t>(back(1) + back(columns) - back(columns + 1));
}

// The residuals' low bytes, then their high bytes, which are nearly all zero.
std::vector<std::uint8_t> code_levels(const Map& map, std::size_t first, std::size_t count) {
  std::vector<std::uint8_t> bytes(2 * count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto residual = static_cast<std::int16_t>(
        map.levels[first + i] -
        predicted_level(map.levels.data(), first + i, map.layout.height_columns));
    const int zigzag = residual < 0 ? -2 * residual - 1 : 2 * residual;
    bytes[i] = static_cast<std::uint8_t>(zigzag);
    bytes[count + i] = static_cast<std::uint8_t>(zigzag >> 8);
  }
  return bytes;
}

bool add_levels(Map& map, std::span<const std::uint8_t> bytes) {
  const std::size_t first = map.levels.size();
  const std::size_t count = bytes.size() / 2;
  if (bytes.size() % 2 != 0 || first + count > map.layout.level_count()) return false;
  map.levels.resize(first + count);
  for (std::size_t i = 0; i < count; ++i) {
    const int zigzag = bytes[i] | bytes[count + i] << 8;
    map.levels[first + i] = static_cast<std::uint16_t>(
        predicted_level(map.levels.data(), first + i, map.layout.height_columns) +
        ((zigzag >> 1) ^ -(zigzag & 1)));
  }
  return true;
}

bool add_tiles(Map& map, std::span<const std::uint8_t> tiles) {
  if (map.tiles.size() + tiles.size() > map.layout.grid.cell_count() ||
      std::ranges::max(tiles) >= map.layout.grounds.size()) {
    return false;
  }
  map.tiles.insert(map.tiles.end(), tiles.begin(), tiles.end());
  return true;
}

}  // namespace

std::vector<MapPiece> encode_map(const Map& map) {
  Compressor compressor;
  std::vector<MapPiece> pieces;
  const auto add = [&](std::span<const std::uint8_t> bytes) {
    const auto compressed = compressor.compress(bytes, kMapCompressionLevel);
    pieces.emplace_back(compressed.begin(), compressed.end());
  };
  for (std::size_t first = 0; first < map.tiles.size(); first += kMaxMapPieceBytes) {
    add(std::span(map.tiles).subspan(first, std::min(kMaxMapPieceBytes, map.tiles.size() - first)));
  }
  for (std::size_t first = 0; first < map.levels.size(); first += kLevelsInPiece) {
    add(code_levels(map, first, std::min(kLevelsInPiece, map.levels.size() - first)));
  }
  return pieces;
}

bool add_piece(Map& map, std::span<const std::uint8_t> piece) {
  const auto bytes = decompress(piece, kMaxMapPieceBytes);
  if (!bytes || bytes->empty()) return false;
  return map.tiles.size() < map.layout.grid.cell_count() ? add_tiles(map, *bytes)
                                                         : add_levels(map, *bytes);
}

bool has_all_pieces(const Map& map) {
  return map.tiles.size() == map.layout.grid.cell_count() &&
         map.levels.size() == map.layout.level_count();
}

}  // namespace phalanx::frames
