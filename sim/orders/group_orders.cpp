#include "sim/orders/group_orders.h"

#include <algorithm>
#include <cstdlib>

#include "sim/orders/formation.h"
#include "sim/rules/weapon_use.h"
#include "sim/terrain/shapes.h"
#include "sim/terrain/stature.h"

namespace phalanx::sim {
namespace {

// Units share a path only with those whose goals lie this near to theirs.
constexpr int kRallySquareShift = 21;
constexpr std::int32_t kWidestRallySubcm = bounds::cm(10'000);
// A formation that is sent no further than this keeps its facing.
constexpr std::int32_t kShuffleSubcm = bounds::cm(100);

std::vector<Vec2> positions_in(std::span<const Trooper> troopers) {
  std::vector<Vec2> positions;
  positions.reserve(troopers.size());
  for (const Trooper& trooper : troopers) positions.push_back(trooper.position);
  return positions;
}

}  // namespace

void GroupOrders::give(const Order& order, std::span<const Slot> units) {
  if (units.empty()) return;
  switch (order.kind) {
    case OrderKind::kMove:
      return send(order, Task::kMove, units);
    case OrderKind::kAttackMove:
      return send(order, Task::kAttackMove, units);
    case OrderKind::kPatrol:
      return send(order, Task::kPatrol, units);
    case OrderKind::kHold:
      return halt(order, Task::kHold, units);
    case OrderKind::kStop:
      return halt(order, Task::kIdle, units);
    case OrderKind::kAttackUnit:
    case OrderKind::kAttackRegiment:
    case OrderKind::kAttackObstacle:
      return set_on(order, units);
    case OrderKind::kSetFormation:
      return set_formation(order, units);
    case OrderKind::kSetStance:
      return set_stance(order.stance, units);
    case OrderKind::kSpawn:
    case OrderKind::kSurrender:
    case OrderKind::kOpenObstacle:
    case OrderKind::kCloseObstacle:
    case OrderKind::kPlaceObstacle:
    case OrderKind::kDestroyObstacle:
    case OrderKind::kCustom:
    case OrderKind::kCast:
    case OrderKind::kTrain:
    case OrderKind::kResearch:
    case OrderKind::kCancel:
    case OrderKind::kSetRally:
      return;
  }
}

// Only a whole regiment keeps its formation; a part of one is detached.
std::vector<GroupOrders::Party> GroupOrders::parties_of(std::span<const Slot> units) const {
  const Regiments& regiments = army_.state.regiments;
  std::vector<Party> parties;
  for_each_regiment_run(army_.state.units, units, [&](std::size_t first, std::size_t count) {
    Party& party = parties.emplace_back(Party{units.subspan(first, count), first});
    const auto regiment = regiments.find_key(army_.state.units.regiment[units[first]]);
    if (!regiment || regiments.members(*regiment, army_.state.units).size() != count) return;
    party.regiment = regiment;
    party.can_form = can_walk(army_.type_of(units[first]));
    party.in_formation = party.can_form && regiments.formation[*regiment] != 0;
  });
  return parties;
}

std::vector<Trooper> GroupOrders::troopers_of(std::span<const Slot> units, bool queued) {
  std::vector<Trooper> troopers;
  troopers.reserve(units.size());
  for (const Slot unit : units) {
    troopers.push_back({queued ? flow_.final_position(unit) : army_.state.units.position[unit],
                        &army_.type_of(unit)});
  }
  return troopers;
}

// A line of regiments, and a patrol, go at the pace of their slowest.
OrderTerms GroupOrders::terms_for(const Order& order, std::span<const Party> parties) {
  std::int32_t& last_group = army_.troops.last_group[Globals::kRow];
  last_group = last_group % bounds::kId.max + 1;
  OrderTerms terms{.group = last_group};
  const bool keeps_step = order.frontage_subcm > 0 || order.kind == OrderKind::kPatrol ||
                          std::ranges::count_if(parties, &Party::in_formation) > 1;
  if (!order.walk && (!keeps_step || parties.size() == 1)) return terms;
  for (const Party& party : parties) {
    const UnitType& type = army_.type_of(party.units.front());
    if (can_walk(type) && (terms.pace == 0 || type.speed_subcm_per_tick < terms.pace))
      terms.pace = type.speed_subcm_per_tick;
  }
  if (order.walk) terms.pace = (terms.pace + 1) / 2;
  return terms;
}

void GroupOrders::send(const Order& order, Task task, std::span<const Slot> units) {
  std::vector<Party> parties = parties_of(units);
  const std::vector<Trooper> troopers = troopers_of(units, order.queued);
  Assignment assignment{
      .task = task, .straight = !order.pathfind, .goal_angle_q16 = order.facing_q16};
  if (order.frontage_subcm > 0) return send_to_line(order, assignment, troopers, parties);

  const OrderTerms terms = terms_for(order, parties);
  const std::vector<Vec2> starts = positions_in(troopers);
  const std::vector<Vec2> goals = goals_around(order.to_subcm, troopers);
  Rect extent = Rect::around(order.to_subcm, 0);
  for (const Vec2 goal : goals) extent = extent.joined({goal, goal});
  const bool is_wide =
      std::max(extent.max.x - extent.min.x, extent.max.y - extent.min.y) > kWidestRallySubcm;
  for (const Party& party : parties) {
    const auto own_goals = std::span(goals).subspan(party.first, party.units.size());
    Assignment own = assignment;
    own.rally = party.keeps_ranks(order.queued) || is_wide ? centroid(own_goals) : order.to_subcm;
    const Vec2 travel =
        own.rally - centroid(std::span(starts).subspan(party.first, party.units.size()));
    if (party.keeps_ranks(order.queued) && !own.goal_angle_q16 &&
        length_squared(travel) > square(kShuffleSubcm))
      own.goal_angle_q16 = angle_q16_of(travel);
    send_party(party, own_goals, own, terms, order.queued);
  }
}

void GroupOrders::send_party(const Party& party, std::span<const Vec2> goals, Assignment assignment,
                             const OrderTerms& terms, bool queued) {
  assignment.in_formation = party.keeps_ranks(queued);
  const Vec2 rally = assignment.rally;
  for (std::size_t index = 0; index < goals.size(); ++index) {
    assignment.goal = goals[index];
    // A very large crowd rallies by squares, each of which finds a path of its own.
    constexpr std::int32_t kHalfSquare = 1 << (kRallySquareShift - 1);
    const Vec2 squares{(goals[index].x - rally.x + kHalfSquare) >> kRallySquareShift,
                       (goals[index].y - rally.y + kHalfSquare) >> kRallySquareShift};
    if (!assignment.in_formation)
      assignment.rally = bounds::kWorld.nearest_to(rally + scale(squares, 2 * kHalfSquare, 1));
    flow_.give(party.units[index], assignment, terms, queued);
  }
}

// The order's point is the middle of the front rank, as the line that a player drags is.
void GroupOrders::send_to_line(const Order& order, Assignment assignment,
                               std::span<const Trooper> troopers, std::span<Party> parties) {
  const Regiments& regiments = army_.state.regiments;
  const std::vector<Vec2> starts = positions_in(troopers);
  const auto starts_of = [&](const Party& party) {
    return std::span(starts).subspan(party.first, party.units.size());
  };
  std::vector<FormationShape> shapes;
  std::vector<LinePart> parts;
  for (Party& party : parties) {
    const UnitType& type = army_.type_of(party.units.front());
    party.in_formation = party.can_form;
    shapes.push_back(FormationShape::of(Formation::kLine, type,
                                        party.regiment ? regiments.spacing[*party.regiment] : 0));
    parts.push_back({centroid(starts_of(party)), static_cast<std::int32_t>(party.units.size()),
                     shapes.back().file_spacing_subcm});
  }
  assignment.goal_angle_q16 =
      order.facing_q16.value_or(angle_q16_of(order.to_subcm - centroid(starts)));
  const Vec2 facing = direction_at(*assignment.goal_angle_q16);
  const std::vector<LinePlace> line =
      places_along_line(order.to_subcm, facing, order.frontage_subcm, parts);
  OrderTerms terms = terms_for(order, parties);
  for (std::size_t index = 0; index < parties.size(); ++index) {
    terms.files = shapes[index].files = line[index].files;
    std::vector<Vec2> goals = places_in(shapes[index], facing, starts_of(parties[index]));
    const std::int32_t to_front = std::ranges::max(goals, {}, &Vec2::x).x;
    assignment.rally = bounds::kWorld.nearest_to(line[index].front - along(facing, to_front));
    for (Vec2& goal : goals)
      goal = bounds::kWorld.nearest_to(assignment.rally + rotate(goal, facing));
    send_party(parties[index], goals, assignment, terms, order.queued);
  }
}

void GroupOrders::halt(const Order& order, Task task, std::span<const Slot> units) {
  const std::vector<Vec2> starts = positions_in(troopers_of(units, order.queued));
  for (const Party& party : parties_of(units)) {
    const auto own = std::span(starts).subspan(party.first, party.units.size());
    const Vec2 middle = centroid(own);
    for (std::size_t index = 0; index < own.size(); ++index) {
      flow_.give(party.units[index],
                 {.task = task,
                  .goal = own[index],
                  .rally = party.in_formation ? middle : own[index],
                  .in_formation = party.keeps_ranks(order.queued)},
                 {}, order.queued);
    }
  }
}

// The unit that an order names, or the one in the middle of the regiment that it names.
std::optional<Slot> GroupOrders::quarry_of(const Order& order) const {
  const State& state = army_.state;
  if (order.kind == OrderKind::kAttackUnit) return state.units.find(order.target);
  const auto regiment = state.regiments.find_key(raw(order.target_regiment));
  if (order.kind != OrderKind::kAttackRegiment || !regiment) return std::nullopt;
  return middle_unit(state.units, state.regiments.members(*regiment, state.units));
}

// A stunned unit will have its weapons again, but one without ammunition will not.
bool GroupOrders::can_attack(const Party& party, std::int32_t layers) const {
  return std::ranges::any_of(party.units, [&](Slot unit) {
    const bool is_stunned = army_.stats != nullptr && !army_.stats->of(unit).can_act;
    return (target_layers_of(is_stunned ? army_.body_of(unit) : army_.type_of(unit)) & layers) != 0;
  });
}

// Those who cannot hit the quarry go on with what they were doing.
void GroupOrders::set_on(const Order& order, std::span<const Slot> units) {
  const State& state = army_.state;
  Assignment assignment{.task = Task::kAttackUnit, .straight = !order.pathfind};
  std::optional<Slot> victim;
  if (order.kind == OrderKind::kAttackObstacle) {
    const auto obstacle = state.obstacles.find_key(raw(order.obstacle));
    if (!obstacle) return;
    assignment.task = Task::kAttackObstacle;
    assignment.quarry = raw(order.obstacle);
    assignment.goal = centre_of(army_.scenario, state.obstacles, *obstacle);
  } else {
    victim = quarry_of(order);
    if (!victim) return;
    assignment.quarry = state.units.key()[*victim];
    assignment.goal = state.units.position[*victim];
  }
  assignment.rally = assignment.goal;
  const std::vector<Party> parties = parties_of(units);
  const OrderTerms terms{
      .pace = order.walk ? terms_for(order, parties).pace : 0,
      .quarry_regiment = order.kind == OrderKind::kAttackRegiment ? raw(order.target_regiment) : 0};
  for (const Party& party : parties) {
    if (!can_attack(party, victim ? army_.body_of(*victim).layers : kAllLayers)) continue;
    assignment.in_formation = party.keeps_ranks(order.queued) && victim;
    for (const Slot unit : party.units) {
      if (unit != victim) flow_.give(unit, assignment, terms, order.queued);
    }
  }
}

// A regiment on the march changes shape on its way; any other forms where it stands. Either keeps
// its queued orders.
void GroupOrders::set_formation(const Order& order, std::span<const Slot> units) {
  Units& table = army_.state.units;
  Regiments& regiments = army_.state.regiments;
  Anchors& anchors = army_.troops.anchors;
  for_each_regiment_run(table, units, [&](std::size_t first, std::size_t /*count*/) {
    const auto regiment = regiments.find_key(table.regiment[units[first]]);
    if (!regiment) return;
    const std::vector<Slot> members = list_slots(regiments.members(*regiment, table));
    const UnitType& type = army_.type_of(units[first]);
    regiments.formation[*regiment] = raw(order.formation);
    regiments.spacing[*regiment] = order.spacing_subcm;
    anchors.march[*regiment] = raw(March::kUnformed);
    const FormationShape shape = FormationShape::of(order.formation, type, order.spacing_subcm);
    anchors.files[*regiment] =
        std::min((order.frontage_subcm + shape.file_spacing_subcm - 1) / shape.file_spacing_subcm,
                 bounds::kMaxUnits);
    if (order.formation == Formation::kNone || members.empty() || !can_walk(type)) {
      for (const Slot unit : members) table.order.in_formation[unit] = 0;
      return;
    }
    // Any of them may have been sent off on an errand.
    const auto in_the_ranks = std::ranges::find_if(
        members, [&](Slot unit) { return table.order.in_formation[unit] != 0; });
    const Slot speaker =
        in_the_ranks != members.end() ? *in_the_ranks : members[members.size() / 2];
    Assignment assignment = table.order[speaker];
    if (assignment.task == Task::kAttackObstacle) return;  // which is done as a crowd
    OrderTerms terms = army_.troops.conduct.order[speaker];
    const Vec2 other_end = table.patrol_return[speaker];
    terms.files = 0;
    if (!is_a_march(assignment.task))
      assignment.rally = centroid(positions_in(troopers_of(members, false)));
    if (order.facing_q16) assignment.goal_angle_q16 = order.facing_q16;
    assignment.in_formation = true;
    for (const Slot unit : members) {
      assignment.goal = table.position[unit];
      assign(army_, unit, assignment, terms);
      table.patrol_return.set(unit, other_end);
    }
  });
}

void GroupOrders::set_stance(Stance stance, std::span<const Slot> units) const {
  for (const Slot unit : units) {
    army_.troops.conduct.stance[unit] = raw(stance);
    army_.troops.conduct.pursuit[unit] = raw(Pursuit::kStand);
  }
}

void GroupOrders::muster(const Regiment& regiment, SlotRange units) {
  Units& table = army_.state.units;
  const UnitType& type = army_.scenario.type(regiment.type);
  const std::vector<Slot> members = list_slots(units);
  set_stance(regiment.stance.value_or(type.stance), members);
  const bool faces_quarry = !regiment.facing_q16 && regiment.order;
  const std::optional<Slot> quarry = faces_quarry ? quarry_of(*regiment.order) : std::nullopt;
  const Vec2 to_quarry = quarry ? table.position[*quarry] - regiment.at_subcm : Vec2{};
  for (const Slot unit : units) {
    stand_down(army_, unit);
    if (to_quarry != Vec2{}) table.facing.set(unit, direction_of(to_quarry));
  }
  if (regiment.formation == Formation::kNone || members.empty()) return;

  const Vec2 facing = table.facing[members.front()];
  set_formation({.facing_q16 = angle_q16_of(facing),
                 .formation = regiment.formation,
                 .spacing_subcm = formation_spacing_of(army_.scenario, regiment)},
                members);
  // The block stands square to the axes, so it forms up on the nearest of them and wheels from
  // there.
  const bool along_x = std::abs(facing.x) >= std::abs(facing.y);
  const std::int32_t files = along_x ? regiment.size_y : regiment.size_x;
  const std::int32_t ranks = along_x ? regiment.size_x : regiment.size_y;
  const bool block_has_the_shape = regiment.formation == Formation::kBox ||
                                   (regiment.formation == Formation::kLine && files > ranks) ||
                                   (regiment.formation == Formation::kColumn && files < ranks);
  const Slot row = army_.state.regiments.find_key(table.regiment[members.front()]).value();
  if (!block_has_the_shape) return;
  army_.troops.anchors.files[row] = files;
  army_.troops.anchors.facing.set(row,
                                  direction_of(along_x ? Vec2{facing.x, 0} : Vec2{0, facing.y}));
}

}  // namespace phalanx::sim
