#pragma once

#include <cstdint>

#include "config/map/map_files.h"
#include "config/reader/value.h"
#include "sim/rules/map.h"

namespace phalanx::config {

struct Draft;

inline constexpr std::int32_t kFirstVersionWithMaps = 2;

// `[map]` and `[ground]`. It needs the rules version and the layers' names.
void read_map(const Value& root, const MapFiles& files, Draft& draft);

// A map with only its size, the size of a tile, and its origin.
sim::Map read_placement(const Value& table, std::int32_t size_x, std::int32_t size_y);

}  // namespace phalanx::config
