#include "sim/orders/authority.h"

#include <algorithm>

#include "sim/rules/footprint.h"

namespace phalanx::sim {
namespace {

using Allowed = tl::expected<void, std::string>;

Allowed refuse(std::string reason) { return tl::unexpected(std::move(reason)); }

Allowed check_selection(const Scenario& scenario, const State& state, const TeamOrder& given) {
  const Selection& selection = given.order.units;
  const auto owned_by = [&](const std::string& what, std::int32_t team) {
    return refuse(what + " belongs to team " + scenario.teams[team].name);
  };
  if (selection.kind == SelectionKind::kRegiment) {
    const auto regiment = state.regiments.find_key(raw(selection.regiment));
    if (regiment && state.regiments.team[*regiment] != raw(given.team)) {
      return owned_by("regiment " + std::to_string(raw(selection.regiment)),
                      state.regiments.team[*regiment]);
    }
  } else if (selection.kind == SelectionKind::kUids) {
    for (const Uid uid : selection.uids) {
      const auto unit = state.units.find(uid);
      if (unit && state.units.team_of(*unit) != given.team) {
        return owned_by("unit " + std::to_string(raw(uid)), state.units.team[*unit]);
      }
    }
  }
  return {};
}

Allowed check_target(const Scenario& scenario, const State& state, const TeamOrder& given) {
  const auto target = state.units.find(given.order.target);
  if (target && !scenario.combat.friendly_fire &&
      scenario.alliance_of(state.units.team_of(*target)) == scenario.alliance_of(given.team)) {
    return refuse("unit " + std::to_string(raw(given.order.target)) + " is not an enemy");
  }
  return {};
}

Allowed check_target_regiment(const Scenario& scenario, const State& state,
                              const TeamOrder& given) {
  const std::int32_t id = raw(given.order.target_regiment);
  const auto target = state.regiments.find_key(id);
  if (target && scenario.alliance_of(TeamId{state.regiments.team[*target]}) ==
                    scenario.alliance_of(given.team)) {
    return refuse("regiment " + std::to_string(id) + " is not an enemy");
  }
  return {};
}

Allowed check_obstacle(const State& state, const TeamOrder& given) {
  const auto obstacle = state.obstacles.find_key(raw(given.order.obstacle));
  if (!obstacle) return {};
  const std::string name = "obstacle " + std::to_string(raw(given.order.obstacle));
  if (given.order.kind == OrderKind::kAttackObstacle) {
    return state.obstacles.health[*obstacle] > 0 ? Allowed{} : refuse(name + " cannot be harmed");
  }
  const bool owned = state.obstacles.owner[*obstacle] == raw(given.team) + 1;
  return owned ? Allowed{} : refuse(name + " does not belong to this team");
}

Allowed check_allowance(const Scenario& scenario, const State& state, const TeamOrder& given) {
  const SpawnAllowance& allowance = scenario.team(given.team).spawn;
  const Order& order = given.order;
  Rect extent{order.to_subcm, order.to_subcm};
  if (order.kind == OrderKind::kSpawn) {
    if (std::ranges::find(allowance.types, order.type) == allowance.types.end()) {
      return refuse("this team may not spawn " + scenario.type(order.type).name);
    }
    extent = extent_of(regiment_for_spawn(scenario, given));
  } else if (std::ranges::find(allowance.obstacles, order.obstacle) == allowance.obstacles.end()) {
    return refuse("this team may not place obstacle " + std::to_string(raw(order.obstacle)));
  }
  if (!allowance.area_subcm.contains(extent.min) || !allowance.area_subcm.contains(extent.max)) {
    return refuse("it would not lie within this team's spawn area");
  }
  const std::int64_t left = allowance.budget - state.teams.spent[Teams::slot_of(given.team)];
  if (cost_of(scenario, order) > left) {
    return refuse("it costs " + std::to_string(cost_of(scenario, order)) + ", and " +
                  std::to_string(left) + " is left of this team's budget");
  }
  return {};
}

}  // namespace

std::int64_t cost_of(const Scenario& scenario, const Order& order) {
  if (order.kind == OrderKind::kSpawn)
    return std::int64_t{scenario.type(order.type).cost} * order.count;
  if (order.kind == OrderKind::kPlaceObstacle)
    return scenario.obstacles[raw(order.obstacle) - 1].cost;
  return 0;
}

tl::expected<void, std::string> check_authority(const Scenario& scenario, const State& state,
                                                const TeamOrder& order) {
  if (state.teams.surrendered[Teams::slot_of(order.team)] != 0) {
    return refuse("this team has surrendered");
  }
  if (auto selected = check_selection(scenario, state, order); !selected) return selected;
  switch (order.order.kind) {
    case OrderKind::kAttackUnit:
      return check_target(scenario, state, order);
    case OrderKind::kAttackObstacle:
    case OrderKind::kOpenObstacle:
    case OrderKind::kCloseObstacle:
    case OrderKind::kDestroyObstacle:
      return check_obstacle(state, order);
    case OrderKind::kSpawn:
    case OrderKind::kPlaceObstacle:
      return check_allowance(scenario, state, order);
    case OrderKind::kAttackRegiment:
      return check_target_regiment(scenario, state, order);
    case OrderKind::kMove:
    case OrderKind::kAttackMove:
    case OrderKind::kStop:
    case OrderKind::kHold:
    case OrderKind::kPatrol:
    case OrderKind::kSetFormation:
    case OrderKind::kSurrender:
    case OrderKind::kCustom:
    case OrderKind::kSetStance:
    case OrderKind::kCast:
    case OrderKind::kTrain:
    case OrderKind::kResearch:
    case OrderKind::kCancel:
    case OrderKind::kSetRally:
      break;
  }
  return {};
}

}  // namespace phalanx::sim
