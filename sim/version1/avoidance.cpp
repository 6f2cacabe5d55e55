#include "sim/version1/avoidance.h"

#include <cstdlib>

namespace phalanx::sim::version1 {

Vec2 steer_around(Slot unit, Vec2 aim, std::int32_t speed_subcm_per_tick, const Scenario& scenario,
                  const Grid& grid, const Units& units, std::span<const Vec2> velocities) {
  const UnitType& type = scenario.type(units.type_of(unit));
  const Vec2 position = units.position[unit];
  const Vec2 heading = direction_of(aim);
  const std::int32_t distance = length(aim);
  const Vec2 wanted_velocity = along(heading, speed_subcm_per_tick);
  const std::int32_t horizon_ticks = scenario.tick_rate_hz * 2 / 3 + 1;
  // Far enough for a body that comes the other way as fast, but bounded, to keep the cost linear.
  const std::int32_t look_subcm =
      std::min({distance, 2 * speed_subcm_per_tick * horizon_ticks + 2 * type.bound_subcm(),
                16 * type.bound_subcm()});
  const Rect ahead =
      Rect::spanning(position, position + along(heading, look_subcm)).grown(2 * type.radius_subcm);

  std::int64_t sidestep = 0;  // in subcm a tick, to the left
  grid.for_each_unit_near(ahead, units, [&](Slot other) {
    const UnitType& other_type = scenario.type(units.type_of(other));
    const Vec2 offset = units.position[other] - position;
    const std::int32_t forward = extent_along(offset, heading);
    if (forward <= -type.bound_subcm() || forward > look_subcm + other_type.bound_subcm() ||
        (other_type.layers & type.layers) == 0)
      return;
    const bool marches_along = units.order.rally[other] == units.order.rally[unit] &&
                               units.team[other] == units.team[unit];
    const Vec2 closing = wanted_velocity - velocities[raw(other)];
    const std::int32_t closing_speed = extent_along(closing, heading);
    if (marches_along || closing_speed <= 0) return;

    const std::int32_t clearance = (type.radius_subcm + other_type.radius_subcm) * 5 / 4;
    const std::int32_t ticks =
        std::max(0, forward - clearance - type.half_length_subcm - other_type.half_length_subcm) /
        closing_speed;
    if (ticks > horizon_ticks) return;
    const std::int32_t miss =
        extent_along(offset + scale(velocities[raw(other)], ticks / 2, 1), left_of(heading));
    if (std::abs(miss) >= clearance) return;
    // Dead ahead, both keep to their right.
    const std::int32_t needed = (clearance - std::abs(miss)) / (ticks / 2 + 2);
    sidestep += miss < 0 ? needed : -needed;
  });
  if (sidestep == 0) return aim;
  const auto sideways = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(sidestep, -speed_subcm_per_tick, speed_subcm_per_tick));
  return along(direction_of(wanted_velocity + along(left_of(heading), sideways)),
               std::min(distance, bounds::kPositionSubcm.max));
}

}  // namespace phalanx::sim::version1
