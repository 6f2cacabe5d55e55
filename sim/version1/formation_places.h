#pragma once

#include "sim/orders/formation.h"

namespace phalanx::sim::version1 {

struct FormationPlan {
  Formation formation = Formation::kBox;
  std::int32_t spacing_subcm = 0;  // between files; 0 for the default
  Vec2 centre;
  std::int32_t facing_q16 = 0;
};

// A place for each of the units that stand at `positions`. The foremost take the front rank and
// each rank keeps its order from side to side, so that few paths cross.
std::vector<Vec2> formation_places(const FormationPlan& plan, const UnitType& type,
                                   std::span<const Vec2> positions);

}  // namespace phalanx::sim::version1
