#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "protocol/frames/frame_decoder.h"

// These read the tokens, and tell corpses apart by the dynamic parameters if the picture has them.
namespace phalanx::client {

struct LivingUnit {
  std::int32_t uid = 0;
  frames::Vec3d location;  // zero if the picture has none
};

std::size_t count_living_units(const frames::Picture& picture);

// By UID.
std::vector<LivingUnit> living_units(const frames::Picture& picture);

}  // namespace phalanx::client
