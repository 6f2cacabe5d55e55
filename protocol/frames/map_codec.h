#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "protocol/frames/map.h"

// A map travels in pieces that are compressed apart, so that neither end stalls on a large one.
// docs/frames.md gives the coding.
namespace phalanx::frames {

// Before compression.
inline constexpr std::size_t kMaxMapPieceBytes = std::size_t{256} << 10U;

using MapPiece = std::vector<std::uint8_t>;

std::vector<MapPiece> encode_map(const Map& map);

// Adds the next piece to a map that started as its layout alone. False if it does not fit there.
[[nodiscard]] bool add_piece(Map& map, std::span<const std::uint8_t> piece);
bool has_all_pieces(const Map& map);

}  // namespace phalanx::frames
