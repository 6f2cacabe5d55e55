#include "sim/bots/plan.h"

#include "sim/state/troop_state.h"

namespace phalanx::bots {
namespace {

// A goal that has moved by less is not worth a new order, which costs a new path.
constexpr std::int32_t kNearlySameGoalSubcm = sim::bounds::cm(600);

bool is_marching_as_in(const sim::Order& order, const Squad& squad, const Survey& survey) {
  const sim::Units& units = survey.world.state().units;
  sim::Vec2 goal = order.to_subcm;
  if (order.frontage_subcm > 0) {
    if (units.order.in_formation[squad.leader] == 0) return false;
    // The order names the front rank, and the units remember the middle of the formation.
    const sim::Vec2 back = -sim::direction_at(order.facing_q16.value_or(0));
    const std::int64_t area = squad.units * sim::square(squad.type->radius_subcm * 5 / 2);
    goal = goal + sim::along(back, static_cast<std::int32_t>(std::min<std::int64_t>(
                                       area / order.frontage_subcm / 2, squad.reach_subcm(back))));
  }
  return sim::length_squared(survey.goal_of(squad) - goal) < sim::square(kNearlySameGoalSubcm);
}

bool is_following(const sim::Order& order, const Squad& squad, const Survey& survey) {
  const sim::Task task = survey.task_of(squad);
  switch (order.kind) {
    case sim::OrderKind::kMove:
      return task == sim::Task::kMove && is_marching_as_in(order, squad, survey);
    case sim::OrderKind::kAttackMove:
      return task == sim::Task::kAttackMove && is_marching_as_in(order, squad, survey);
    case sim::OrderKind::kAttackRegiment:
      return task == sim::Task::kAttackUnit &&
             survey.world.troop_state()->conduct.order.quarry_regiment[squad.leader] ==
                 raw(order.target_regiment);
    case sim::OrderKind::kAttackObstacle:
      return task == sim::Task::kAttackObstacle &&
             survey.world.state().units.order.quarry[squad.leader] == raw(order.obstacle);
    case sim::OrderKind::kHold:
      return task == sim::Task::kHold;
    case sim::OrderKind::kAttackUnit:
    case sim::OrderKind::kStop:
    case sim::OrderKind::kPatrol:
    case sim::OrderKind::kSetFormation:
    case sim::OrderKind::kSetStance:
    case sim::OrderKind::kSpawn:
    case sim::OrderKind::kSurrender:
    case sim::OrderKind::kOpenObstacle:
    case sim::OrderKind::kCloseObstacle:
    case sim::OrderKind::kPlaceObstacle:
    case sim::OrderKind::kDestroyObstacle:
    case sim::OrderKind::kCustom:
    case sim::OrderKind::kCast:
    case sim::OrderKind::kTrain:
    case sim::OrderKind::kResearch:
    case sim::OrderKind::kCancel:
    case sim::OrderKind::kSetRally:
      break;
  }
  return false;
}

sim::Order addressed_to(const Squad& squad, sim::Order order) {
  order.units = {.kind = sim::SelectionKind::kRegiment, .regiment = squad.regiment};
  return order;
}

}  // namespace

sim::Order order_to_hold() { return {.kind = sim::OrderKind::kHold}; }

sim::Order order_to_go(sim::OrderKind kind, sim::Vec2 goal) {
  return {.kind = kind, .to_subcm = sim::bounds::kWorld.nearest_to(goal)};
}

sim::Order order_to_line(sim::Vec2 front, sim::Vec2 facing, std::int32_t frontage_subcm) {
  sim::Order order = order_to_go(sim::OrderKind::kAttackMove, front);
  order.facing_q16 = sim::angle_q16_of(facing);
  order.frontage_subcm = frontage_subcm;
  return order;
}

sim::Order order_to_attack(const Squad& enemy) {
  return {.kind = sim::OrderKind::kAttackRegiment, .target_regiment = enemy.regiment};
}

std::optional<sim::Order> new_order_in(const Plan& plan, const Squad& squad, const Survey& survey) {
  if (!plan.order || is_following(*plan.order, squad, survey)) return std::nullopt;
  return addressed_to(squad, *plan.order);
}

void add_adjustments(const Plan& plan, const Squad& squad, const Survey& survey,
                     std::vector<sim::Order>& orders) {
  if (plan.stance && *plan.stance != survey.world.troop_state()->conduct.stance_of(squad.leader))
    orders.push_back(
        addressed_to(squad, {.kind = sim::OrderKind::kSetStance, .stance = *plan.stance}));
  if (plan.breaks_ranks && survey.world.state().regiments.formation[squad.row] != 0)
    orders.push_back(addressed_to(squad, {.kind = sim::OrderKind::kSetFormation}));
}

}  // namespace phalanx::bots
