#pragma once

#include <cstdint>
#include <string>

namespace phalanx::behaviour {

// A scenario of friends of mixed sizes among walls, gates and rocks, in which every regiment has
// room to get to its goal. Some are in formation, some stand idle or on hold, and some go by a
// waypoint. It is TOML, so that a failing scene can be saved and watched.
std::string random_scene(std::uint32_t seed);

}  // namespace phalanx::behaviour
