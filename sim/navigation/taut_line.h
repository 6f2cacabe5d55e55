#pragma once

#include <span>
#include <vector>

#include "sim/navigation/blockers.h"

namespace phalanx::sim {

// The opening between two regions, as seen by one who goes through it.
struct Portal {
  Vec2 left;
  Vec2 right;
};

// The shortest line through the portals in turn, by the funnel algorithm of Lee and Preparata.
std::vector<Vec2> pull_taut(Vec2 from, std::span<const Portal> portals, Vec2 to);

// The length of a straight way, weighted by the cost of the ground under it.
std::int64_t cost_of_line(Vec2 from, Vec2 to, std::int32_t layers, const Terrain& terrain);

// Drops the corners that a straight way can cut for at most `spare_subcm` more, such as those that
// only the edges of sectors made.
void cut_corners(std::vector<Vec2>& corners, const Probe& probe, std::int32_t spare_subcm,
                 const Blockers& blockers);

}  // namespace phalanx::sim
