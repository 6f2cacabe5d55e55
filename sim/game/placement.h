#pragma once

#include "sim/game/game_parts.h"

// Where new things have room.
namespace phalanx::sim {

// False in water, in rock and off the map, for a type that cannot go there.
bool has_footing(const GameParts& parts, TypeId type, Vec2 point);

// For an order that places an obstacle or spawns buildings: says what is in their way. Friends who
// can walk are not, since they are pushed aside.
Done check_footprint(const GameParts& parts, const TeamOrder& order);

// A squad on free ground, at least `distance_subcm` from `origin` with its nearest edge and if
// possible on the side of `toward`. None if the world has no room for it.
std::optional<PendingSpawn> squad_beside(const GameParts& parts, TeamId team, TypeId type,
                                         std::int32_t count, Vec2 origin,
                                         std::int32_t distance_subcm, Vec2 toward);

}  // namespace phalanx::sim
