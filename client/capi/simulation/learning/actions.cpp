#include "client/capi/simulation/learning/actions.h"

#include <algorithm>

#include "client/capi/simulation/learning/observer.h"
#include "sim/rules/weapon_use.h"
#include "sim/terrain/stature.h"

namespace phalanx::capi {
namespace {

constexpr std::int32_t kMoveDirections = PHALANX_ACTION_ATTACK - PHALANX_ACTION_MOVE;
// A move aims past where the step will end, so that the unit does not slow down before the next.
constexpr std::int64_t kStepsPerMove = 2;
constexpr std::int64_t kShortestMoveSubcm = sim::bounds::cm(200);

sim::Vec2 goal_of_move(const sim::UnitType& type, sim::Vec2 from, std::int32_t direction,
                       std::uint32_t ticks_per_step) {
  const auto distance_subcm = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(kStepsPerMove * type.speed_subcm_per_tick * ticks_per_step,
                               kShortestMoveSubcm, sim::bounds::kPositionSubcm.max));
  const sim::Vec2 heading = sim::direction_at(direction * sim::kFullTurnQ16 / kMoveDirections);
  return sim::bounds::kWorld.nearest_to(from + sim::along(heading, distance_subcm));
}

}  // namespace

void write_action_mask(const sim::World& world, sim::Slot unit,
                       std::span<const std::int32_t> enemies, std::span<std::uint8_t> mask) {
  std::ranges::fill(mask, 0);
  mask[PHALANX_ACTION_NONE] = 1;
  if (unit == kNobody) return;
  const sim::Scenario& scenario = world.scenario();
  const sim::Units& units = world.state().units;
  const sim::UnitType& type = scenario.type(units.type_of(unit));
  mask[PHALANX_ACTION_STOP] = mask[PHALANX_ACTION_HOLD] = 1;
  std::ranges::fill(mask.subspan(PHALANX_ACTION_MOVE, kMoveDirections), sim::can_walk(type));
  for (std::size_t index = 0; index < enemies.size(); ++index) {
    const std::optional<sim::Slot> enemy = units.find_key(enemies[index]);
    mask[PHALANX_ACTION_ATTACK + index] =
        enemy && (target_layers_of(type) & scenario.type(units.type_of(*enemy)).layers) != 0;
  }
}

std::optional<UnitOrder> order_for_action(const sim::World& world, sim::Slot unit,
                                          std::int32_t action,
                                          std::span<const std::int32_t> enemies,
                                          std::uint32_t ticks_per_step) {
  const sim::Units& units = world.state().units;
  const sim::Task task = units.order.task_of(unit);
  if (action >= PHALANX_ACTION_ATTACK) {
    // Ordering it again would make the unit forget its way there.
    const std::int32_t enemy = enemies[action - PHALANX_ACTION_ATTACK];
    if (task == sim::Task::kAttackUnit && units.order.quarry[unit] == enemy) return std::nullopt;
    return UnitOrder{.target = enemy, .kind = sim::OrderKind::kAttackUnit};
  }
  if (action >= PHALANX_ACTION_MOVE) {
    const sim::UnitType& type = world.scenario().type(units.type_of(unit));
    return UnitOrder{.to_subcm = goal_of_move(type, units.position[unit],
                                              action - PHALANX_ACTION_MOVE, ticks_per_step),
                     .kind = sim::OrderKind::kMove,
                     .pathfind = false};
  }
  if (action == PHALANX_ACTION_STOP) return UnitOrder{.kind = sim::OrderKind::kStop};
  if (action == PHALANX_ACTION_HOLD && task != sim::Task::kHold) {
    return UnitOrder{.kind = sim::OrderKind::kHold};
  }
  return std::nullopt;
}

}  // namespace phalanx::capi
