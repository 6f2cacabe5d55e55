#include "sim/bots/version1/bot.h"

#include <algorithm>
#include <cstddef>

#include "sim/bots/bot.h"
#include "sim/bots/version1/survey.h"
#include "sim/bots/version1/tactics.h"

namespace phalanx::bots::version1 {
namespace {

// A goal that has moved by less is not worth a new order, which may cost a new flow field.
constexpr std::int32_t kSameGoalSubcm = sim::bounds::cm(800);
// Reserves are sent in once one in so many of a regiment stands idle.
constexpr std::size_t kMembersPerIdleReserve = 8;

bool already_follows(const Squad& squad, const sim::Order& order, const sim::Units& units) {
  const sim::Slot leader = squad.members.front();
  const sim::Task task = units.order.task_of(leader);
  const bool same_goal =
      sim::length_squared(units.order.rally[leader] - order.to_subcm) < sim::square(kSameGoalSubcm);
  if (order.kind == sim::OrderKind::kMove) return task == sim::Task::kMove && same_goal;
  if (order.kind == sim::OrderKind::kAttackMove) {
    return task == sim::Task::kAttackMove && same_goal &&
           squad.resting.size() < squad.members.size();
  }
  if (order.kind == sim::OrderKind::kAttackUnit)
    return task == sim::Task::kAttackUnit && units.order.quarry[leader] == raw(order.target);
  if (order.kind == sim::OrderKind::kAttackObstacle)
    return task == sim::Task::kAttackObstacle && units.order.quarry[leader] == raw(order.obstacle);
  return order.kind == sim::OrderKind::kHold && task == sim::Task::kHold;
}

std::optional<sim::Order> order_for_regiment(const Squad& squad, const Survey& survey) {
  std::optional<sim::Order> order = plan_for(squad, survey);
  if (!order || already_follows(squad, *order, survey.world.state().units)) return std::nullopt;
  order->units = {.kind = sim::SelectionKind::kRegiment, .regiment = squad.regiment};
  return order;
}

// Sends in those who stand out of sight of the enemy while the rest of their regiment fights.
std::optional<sim::Order> order_for_reserves(const Squad& squad, const Survey& survey) {
  if (squad.fighting == 0 || kMembersPerIdleReserve * squad.resting.size() < squad.members.size())
    return std::nullopt;
  const sim::Units& units = survey.world.state().units;
  const Squad reserves = reserves_of(squad, units);
  std::optional<sim::Order> order = plan_for(reserves, survey);
  if (!order || order->kind == sim::OrderKind::kHold) return std::nullopt;
  order->units.kind = sim::SelectionKind::kUids;
  for (const sim::Slot unit : reserves.members) order->units.uids.push_back(units.uid(unit));
  return order;
}

}  // namespace

std::vector<sim::Order> think(const sim::World& world, sim::TeamId team) {
  const std::int32_t tick_rate_hz = world.scenario().tick_rate_hz;
  const Survey survey = take_survey(world, team);
  // In a large army the regiments take turns.
  const std::size_t first = kMaxOrdersPerCall * (raw(world.tick()) / tick_rate_hz);
  std::vector<sim::Order> orders;
  for (std::size_t i = 0; i < std::min(survey.own.size(), kMaxOrdersPerCall); ++i) {
    const Squad& squad = survey.own[(first + i) % survey.own.size()];
    if (auto order = order_for_regiment(squad, survey)) {
      orders.push_back(std::move(*order));
    } else if (auto call_up = order_for_reserves(squad, survey)) {
      orders.push_back(std::move(*call_up));
    }
  }
  return orders;
}

}  // namespace phalanx::bots::version1
