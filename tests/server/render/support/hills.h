#pragma once

#include <cstdint>

#include "config/scenario_loader.h"

namespace phalanx::render::test {

// Centred on the origin, with 1 m tiles: open ground with a road, on waves 3 m high that can be
// walked. The picture of heights has another size than the tiles.
sim::Map hilly_map(std::int32_t size_x, std::int32_t size_y);

// The carnival on such a map.
config::LoadedScenario carnival_in_the_hills();

}  // namespace phalanx::render::test
