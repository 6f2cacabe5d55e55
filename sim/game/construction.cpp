#include "sim/game/construction.h"

#include <algorithm>

#include "sim/terrain/shapes.h"
#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

// For a type or an obstacle's pattern, if nothing harms it meanwhile.
template <class Plan>
std::int32_t health_with_ticks_left(const Plan& plan, std::int32_t ticks_left) {
  const std::int32_t to_gain = plan.health_milli - (plan.health_milli + 9) / 10;
  return plan.health_milli -
         scale(to_gain, std::clamp(ticks_left, 0, plan.build_ticks), std::max(1, plan.build_ticks));
}

template <class Plan>
void build_on(const Plan& plan, std::int32_t ticks_left, std::int32_t& health_milli) {
  if (health_milli == 0) return;
  const std::int32_t gain =
      health_with_ticks_left(plan, ticks_left) - health_with_ticks_left(plan, ticks_left + 1);
  health_milli = std::min(plan.health_milli, health_milli + gain);
}

}  // namespace

Construction::Construction(const GameParts& parts) : parts_(parts) {
  if (std::ranges::any_of(parts.scenario.obstacles,
                          [](const Obstacle& pattern) { return pattern.build_ticks > 0; }))
    obstacle_finish_tick_.emplace(parts.state.obstacles, "finish_tick", bounds::kFutureTick);
}

void Construction::begin_building(Slot unit) {
  const UnitType& type = parts_.type_of(unit);
  if (!type.immovable || type.build_ticks == 0) return;
  parts_.stats.set_finish_tick(unit, parts_.now() + type.build_ticks);
  parts_.state.units.health[unit] = health_with_ticks_left(type, type.build_ticks);
}

void Construction::begin_obstacle(Slot obstacle) {
  const Obstacle& pattern = pattern_of(obstacle);
  if (!obstacle_finish_tick_ || pattern.build_ticks == 0) return;
  (*obstacle_finish_tick_)[obstacle] = parts_.now() + pattern.build_ticks;
  parts_.state.obstacles.health[obstacle] = health_with_ticks_left(pattern, pattern.build_ticks);
}

void Construction::update() {
  Units& units = parts_.state.units;
  const std::span<const std::int32_t> finish_ticks = parts_.stats.finish_ticks();
  for (const Slot unit : SlotRange{0, finish_ticks.size()}) {
    if (finish_ticks[raw(unit)] == 0) continue;
    const std::int32_t ticks_left = finish_ticks[raw(unit)] - parts_.now();
    build_on(parts_.type_of(unit), ticks_left, units.health[unit]);
    if (ticks_left > 0) continue;
    parts_.stats.set_finish_tick(unit, 0);
    parts_.events.push_back(event_about(EventKind::kBuilt, units, unit));
  }
  if (!obstacle_finish_tick_) return;
  Obstacles& obstacles = parts_.state.obstacles;
  for (const Slot obstacle : obstacles.slots()) {
    std::int32_t& finish_tick = (*obstacle_finish_tick_)[obstacle];
    if (finish_tick == 0) continue;
    build_on(pattern_of(obstacle), finish_tick - parts_.now(), obstacles.health[obstacle]);
    if (finish_tick > parts_.now()) continue;
    finish_tick = 0;
    parts_.events.push_back({.kind = EventKind::kBuilt,
                             .at_subcm = centre_of(parts_.scenario, obstacles, obstacle),
                             .object = obstacles.key()[obstacle]});
  }
}

}  // namespace phalanx::sim
