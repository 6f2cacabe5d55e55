#pragma once

#include "sim/combat/engagement.h"
#include "sim/kernels/lanes.h"
#include "sim/state/troop_state.h"

namespace phalanx::sim {

// From the unit in this row to the point that it is making for. It has no branch: see lanes.h.
inline Vec2 aim_of(const Units& units, const UnitConduct& conduct, const Engagements& engagements,
                   std::size_t row) {
  const std::int32_t leg = at(units.leg, row);
  const Engaged engaged = engagements.stance[row];
  const Vec2 position = at(units.position, row);
  const Vec2 to_target{engagements.to_target_x[row], engagements.to_target_y[row]};
  const std::int32_t keeps_place = flag(at(conduct.course, row) == raw(Course::kPlace));
  const Vec2 to_goal =
      pick(keeps_place, at(conduct.post, row), at(units.order.goal, row)) - position;
  const Vec2 straight = pick(flag(engaged == Engaged::kChasing), to_target, to_goal);
  const std::int32_t goes_straight =
      flag(leg == raw(Leg::kDirect)) | flag(leg == raw(Leg::kUnplanned));
  return pick(flag(engaged == Engaged::kFleeing), -to_target,
              pick(goes_straight, straight, at(units.waypoint, row) - position));
}

}  // namespace phalanx::sim
