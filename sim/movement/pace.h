#pragma once

#include <algorithm>

#include "sim/orders/assignment.h"
#include "sim/terrain/stature.h"

namespace phalanx::sim {

// The most that a unit can make just now, on its ground and with its wounds and statuses.
inline std::int32_t top_speed_of(const Army& army, Slot unit, const UnitType& type) {
  const std::int32_t slow_milli = army.state.units.slow_milli[unit];
  const std::int32_t drag_milli = army.troops.conduct.ground_drag_milli[unit];
  const std::int32_t status_milli =
      army.stats != nullptr ? army.stats->of(unit).speed_milli : kMilli;
  if ((slow_milli | drag_milli) == 0 && status_milli == kMilli) return type.speed_subcm_per_tick;
  return std::min(scale(type.speed_subcm_per_tick,
                        std::int64_t{kMilli - slow_milli} * (kMilli - drag_milli) * status_milli,
                        kMilli * kMilli * kMilli),
                  bounds::kSpeedSubcmPerTick.max);
}

// The same within its order's pace.
inline std::int32_t marching_speed_of(const Army& army, Slot unit, const UnitType& type) {
  const std::int32_t pace = army.troops.conduct.order.pace[unit];
  const std::int32_t top = top_speed_of(army, unit, type);
  return pace == 0 ? top : std::min(top, scale(top, pace, std::max(1, type.speed_subcm_per_tick)));
}

// Whether the anchor is moving its units' places, or they are waiting for them beyond a defile.
constexpr bool leads_its_units(March march) {
  return march == March::kMarching || march == March::kFiling || march == March::kClosing;
}

// A chaser that has been held up for this long only leans on those in front. At full force, the
// rear ranks would bulldoze the whole fight across the field.
inline constexpr std::int32_t kPatienceMs = 330;

}  // namespace phalanx::sim
