#include "sim/version1/formation_places.h"

namespace phalanx::sim::version1 {

std::vector<Vec2> formation_places(const FormationPlan& plan, const UnitType& type,
                                   std::span<const Vec2> positions) {
  const Vec2 forward = direction_at(plan.facing_q16);
  FormationShape shape = FormationShape::of(plan.formation, type, plan.spacing_subcm);
  shape.keeps_files_straight = false;
  std::vector<Vec2> places = places_in(shape, forward, positions);
  for (Vec2& place : places)
    place = bounds::kWorld.nearest_to(plan.centre + rotate(place, forward));
  return places;
}

}  // namespace phalanx::sim::version1
