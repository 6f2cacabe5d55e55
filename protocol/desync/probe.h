#pragma once

#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/wire/messages.h"
#include "sim/world.h"

// How both sides read the parts of a world that a Probe names.
namespace phalanx::desync {

struct Excerpt {
  sim::Snapshot rows;  // one table for each part that is not the grid's
  std::vector<sim::CellMembers> cells;
};

// The parts must be ones of this world.
Excerpt copy_parts(const sim::World& world, std::span<const wire::WorldPart> parts);
std::vector<std::uint64_t> hash_parts(const sim::World& world,
                                      std::span<const wire::WorldPart> parts);

// Checks the probe first.
tl::expected<wire::ProbeReply, std::string> answer(const sim::World& world,
                                                   const wire::Probe& probe);

}  // namespace phalanx::desync
