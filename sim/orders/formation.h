#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/order.h"
#include "sim/rules/unit_type.h"

namespace phalanx::sim {

struct FormationPlan {
  Formation formation = Formation::kBox;
  std::int32_t spacing_subcm = 0;  // between files; 0 for the default
  Vec2 centre;
  std::int32_t facing_q16 = 0;
};

inline std::int32_t default_spacing_subcm(const UnitType& type) {
  return type.radius_subcm * 5 / 2;
}

// A place for each of the units that stand at `positions`. The foremost take the front rank and
// each rank keeps its order from side to side, so that few paths cross.
std::vector<Vec2> formation_places(const FormationPlan& plan, const UnitType& type,
                                   std::span<const Vec2> positions);

Vec2 centroid(std::span<const Vec2> points);

}  // namespace phalanx::sim
