#pragma once

#include <cstdint>

#include "sim/rules/scenario.h"

// How much room things take, in the world and in the grid. The checks and the spawning share it.
namespace phalanx::sim {

// Between the centres of spawned units, which leaves half a radius between them at any facing.
inline std::int32_t spawn_spacing_subcm(const UnitType& type) {
  return 2 * type.bound_subcm() + type.radius_subcm / 2;
}

// The block that a spawn order brings: about square, with its last row cut to the order's count.
Regiment regiment_for_spawn(const Scenario& scenario, const TeamOrder& order);

// A spawner's wave, counted from 0.
Regiment regiment_for_wave(const Spawner& spawner, std::int32_t wave);

// The box around a regiment's centres, jitter included, held to twice the size of the world.
Rect extent_of(const Regiment& regiment);

// The most grid cells that one body can be registered in.
std::int64_t cells_per_body(const UnitType& type, const GridRules& grid);

}  // namespace phalanx::sim
