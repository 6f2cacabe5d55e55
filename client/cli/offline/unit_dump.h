#pragma once

#include <string>

#include "sim/world.h"

namespace phalanx::cli {

// What --dump writes: a CSV of the living units, by UID.
std::string dump_units(const sim::World& world);

}  // namespace phalanx::cli
