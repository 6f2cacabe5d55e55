#include "sim/version1/unit_orders.h"

#include <algorithm>

#include "sim/version1/assign.h"
#include "sim/version1/formation_places.h"

namespace phalanx::sim::version1 {

void UnitOrders::give(const Order& order, std::span<const Slot> units) {
  switch (order.kind) {
    case OrderKind::kMove:
      return give_goals(order, Task::kMove, units);
    case OrderKind::kAttackMove:
      return give_goals(order, Task::kAttackMove, units);
    case OrderKind::kPatrol:
      return give_goals(order, Task::kPatrol, units);
    case OrderKind::kHold:
      return give_goals(order, Task::kHold, units);
    case OrderKind::kStop:
      return give_goals(order, Task::kIdle, units);
    case OrderKind::kAttackUnit:
    case OrderKind::kAttackObstacle:
      return give_quarry(order, units);
    case OrderKind::kSetFormation:
      return set_formation(order, units);
    case OrderKind::kSpawn:
    case OrderKind::kSurrender:
    case OrderKind::kOpenObstacle:
    case OrderKind::kCloseObstacle:
    case OrderKind::kPlaceObstacle:
    case OrderKind::kDestroyObstacle:
    case OrderKind::kCustom:
    case OrderKind::kAttackRegiment:
    case OrderKind::kSetStance:
    case OrderKind::kCast:
    case OrderKind::kTrain:
    case OrderKind::kResearch:
    case OrderKind::kCancel:
    case OrderKind::kSetRally:
      return;
  }
}

void UnitOrders::give_goals(const Order& order, Task task, std::span<const Slot> units) {
  const std::vector<Vec2> positions = positions_of(units, order.queued);
  const Vec2 centre = centroid(positions);
  const bool stays = task == Task::kIdle || task == Task::kHold;
  const Vec2 travel = stays ? Vec2{} : order.to_subcm - centre;
  Assignment assignment{.task = task, .rally = centre + travel, .straight = !order.pathfind};
  if (!stays) assignment.goal_angle_q16 = order.facing_q16;

  for_each_regiment_run(state_.units, units, [&](std::size_t first, std::size_t count) {
    const Party party{units.subspan(first, count), std::span(positions).subspan(first, count)};
    const auto regiment = task == Task::kIdle ? std::nullopt : regiment_to_form(party);
    if (!regiment) {
      for (std::size_t index = 0; index < count; ++index) {
        assignment.goal = bounds::kWorld.nearest_to(party.positions[index] + travel);
        hand_over(party.units[index], assignment, order.queued);
      }
      return;
    }
    Assignment formed = assignment;
    formed.rally = bounds::kWorld.nearest_to(centroid(party.positions) + travel);
    if (!formed.goal_angle_q16) {
      const bool marches = length_squared(travel) > square(bounds::cm(100));
      formed.goal_angle_q16 = marches ? angle_q16_of(travel) : mean_facing_q16(party.units);
    }
    form_up(*regiment, party, formed, order.queued);
  });
}

void UnitOrders::give_quarry(const Order& order, std::span<const Slot> units) {
  Assignment assignment{.straight = !order.pathfind};
  if (order.kind == OrderKind::kAttackUnit) {
    const auto quarry = state_.units.find(order.target);
    if (!quarry) return;
    assignment.task = Task::kAttackUnit;
    assignment.quarry = raw(order.target);
    assignment.rally = state_.units.position[*quarry];
  } else {
    const auto quarry = state_.obstacles.find_key(raw(order.obstacle));
    if (!quarry) return;
    assignment.task = Task::kAttackObstacle;
    assignment.quarry = raw(order.obstacle);
    assignment.rally = state_.obstacles.position[*quarry];
  }
  assignment.goal = assignment.rally;
  for (const Slot unit : units) {
    if (order.kind == OrderKind::kAttackObstacle || state_.units.uid(unit) != order.target) {
      hand_over(unit, assignment, order.queued);
    }
  }
}

void UnitOrders::set_formation(const Order& order, std::span<const Slot> units) {
  Units& table = state_.units;
  for_each_regiment_run(table, units, [&](std::size_t first, std::size_t /*count*/) {
    const auto regiment = state_.regiments.find_key(table.regiment[units[first]]);
    if (!regiment) return;
    state_.regiments.formation[*regiment] = raw(order.formation);
    state_.regiments.spacing[*regiment] = order.spacing_subcm;
    const std::vector<Slot> members = list_slots(state_.regiments.members(*regiment, table));
    if (order.formation == Formation::kNone || members.empty()) {
      for (const Slot unit : members) table.order.in_formation[unit] = 0;
      return;
    }

    // A regiment on the march changes shape on its way; any other forms where it stands.
    const std::vector<Vec2> positions = positions_of(members, false);
    Assignment assignment = table.order[members.front()];
    const bool marches = assignment.task == Task::kMove || assignment.task == Task::kAttackMove;
    if (marches) {
      std::vector<Vec2> goals;
      goals.reserve(members.size());
      for (const Slot unit : members)
        goals.push_back(table.is_under_way(unit) ? table.order.goal[unit] : table.position[unit]);
      assignment.rally = centroid(goals);
    } else {
      assignment = {.task = assignment.task == Task::kHold ? Task::kHold : Task::kIdle,
                    .rally = centroid(positions)};
    }
    assignment.goal_angle_q16 =
        order.facing_q16.value_or(assignment.goal_angle_q16.value_or(mean_facing_q16(members)));
    form_up(*regiment, {members, positions}, assignment, false);
  });
}

void UnitOrders::reform() {
  const Regiments& regiments = state_.regiments;
  for (const Slot regiment : regiments.slots()) {
    // Once a second, on a tick of its own.
    const bool due =
        (std::int64_t{raw(state_.tick())} + regiments.key()[regiment]) % scenario_.tick_rate_hz ==
        0;
    if (due && regiments.formation[regiment] != 0) reform_regiment(regiment);
  }
}

void UnitOrders::reform_regiment(Slot regiment) {
  Units& table = state_.units;
  std::vector<Slot> formed;
  for (const Slot unit : state_.regiments.members(regiment, table)) {
    if (table.order.in_formation[unit] == 0) continue;
    // Part of it is still on an earlier order.
    if (!formed.empty() && table.order.rally[unit] != table.order.rally[formed.front()]) return;
    formed.push_back(unit);
  }
  std::int32_t& formed_units = state_.regiments.formed_units[regiment];
  if (formed.empty() || std::ssize(formed) == formed_units) return;
  formed_units = static_cast<std::int32_t>(formed.size());

  // By their old places, so that ranks close up the same way on the march, at rest and in a fight.
  std::vector<Vec2> old_places;
  old_places.reserve(formed.size());
  for (const Slot unit : formed) old_places.push_back(table.order.goal[unit]);
  const Assignment shared = table.order[formed.front()];
  const std::vector<Vec2> places = formation_places(
      {static_cast<Formation>(state_.regiments.formation[regiment]),
       state_.regiments.spacing[regiment], shared.rally, shared.goal_angle_q16.value_or(0)},
      scenario_.type(table.type_of(formed.front())), old_places);
  for (std::size_t index = 0; index < formed.size(); ++index) {
    if (places[index] == old_places[index]) continue;
    table.order.goal.set(formed[index], places[index]);
    set_off(table, formed[index]);
  }
}

void UnitOrders::form_up(Slot regiment, const Party& party, Assignment assignment, bool queued) {
  const std::vector<Vec2> places = formation_places(
      {static_cast<Formation>(state_.regiments.formation[regiment]),
       state_.regiments.spacing[regiment], assignment.rally, assignment.goal_angle_q16.value_or(0)},
      scenario_.type(state_.units.type_of(party.units.front())), party.positions);
  assignment.in_formation = true;
  for (std::size_t index = 0; index < places.size(); ++index) {
    assignment.goal = places[index];
    hand_over(party.units[index], assignment, queued);
  }
  state_.regiments.formed_units[regiment] = static_cast<std::int32_t>(places.size());
}

// Only a whole regiment keeps its formation; a part of one is detached.
std::optional<Slot> UnitOrders::regiment_to_form(const Party& party) const {
  const auto regiment = state_.regiments.find_key(state_.units.regiment[party.units.front()]);
  const bool forms = regiment && state_.regiments.formation[*regiment] != 0 &&
                     state_.regiments.members(*regiment, state_.units).size() == party.units.size();
  return forms ? regiment : std::nullopt;
}

std::int32_t UnitOrders::mean_facing_q16(std::span<const Slot> units) const {
  std::vector<Vec2> facings;
  facings.reserve(units.size());
  for (const Slot unit : units) facings.push_back(state_.units.facing[unit]);
  return angle_q16_of(centroid(facings));
}

std::vector<Vec2> UnitOrders::positions_of(std::span<const Slot> units, bool queued) {
  std::vector<Vec2> positions;
  positions.reserve(units.size());
  for (const Slot unit : units) {
    positions.push_back(queued ? queue_.final_position(unit) : state_.units.position[unit]);
  }
  return positions;
}

void UnitOrders::hand_over(Slot unit, const Assignment& assignment, bool queued) {
  queued ? queue_.append(unit, assignment) : queue_.replace(unit, assignment);
}

}  // namespace phalanx::sim::version1
