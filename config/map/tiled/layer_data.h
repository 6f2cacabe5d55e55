#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "config/map/raster.h"
#include "config/map/tiled/files.h"

namespace phalanx::config::tiled {

// A tile's number across all of a map's tilesets, or 0 for none. Its top four bits flip or turn it.
using Gid = std::uint32_t;
constexpr Gid without_flips(Gid gid) { return gid & 0x0fff'ffff; }

// The `count` tiles of `holder`, which is a layer's `data` or a chunk in it.
OrCause<std::vector<Gid>> decode_tiles(Element data, Element holder, std::size_t count);

}  // namespace phalanx::config::tiled
