#include "client/bots/bot.h"

#include <algorithm>
#include <cstddef>

#include "client/bots/survey.h"
#include "client/bots/tactics.h"

namespace phalanx::bots {
namespace {

// A goal that has moved by less is not worth a new order, which may cost a new flow field.
constexpr std::int32_t kSameGoalSubcm = sim::bounds::cm(800);

bool already_follows(const Squad& squad, const sim::Order& order, const sim::Units& units) {
  const sim::Slot leader = *squad.members.begin();
  const sim::Task task = units.order.task_of(leader);
  const bool same_goal =
      sim::length_squared(units.order.rally[leader] - order.to_subcm) < sim::square(kSameGoalSubcm);
  switch (order.kind) {
    case sim::OrderKind::kMove:
      return task == sim::Task::kMove && same_goal;
    case sim::OrderKind::kAttackMove:
      return task == sim::Task::kAttackMove && same_goal && squad.resting < squad.members.size();
    case sim::OrderKind::kAttackUnit:
      return task == sim::Task::kAttackUnit && units.order.quarry[leader] == raw(order.target);
    case sim::OrderKind::kAttackObstacle:
      return task == sim::Task::kAttackObstacle &&
             units.order.quarry[leader] == raw(order.obstacle);
    case sim::OrderKind::kHold:
      return task == sim::Task::kHold;
    default:
      return false;
  }
}

}  // namespace

std::vector<sim::Order> choose_orders(const sim::World& world, sim::TeamId team) {
  const std::int32_t tick_rate_hz = world.scenario().tick_rate_hz;
  if (raw(world.tick()) % tick_rate_hz != 0 || world.outcome().finished()) return {};

  const Survey survey = take_survey(world, team);
  // In a large army the regiments take turns.
  const std::size_t first = kMaxOrdersPerCall * (raw(world.tick()) / tick_rate_hz);
  std::vector<sim::Order> orders;
  for (std::size_t i = 0; i < std::min(survey.own.size(), kMaxOrdersPerCall); ++i) {
    const Squad& squad = survey.own[(first + i) % survey.own.size()];
    std::optional<sim::Order> order = plan_for(squad, survey);
    if (!order || already_follows(squad, *order, world.state().units)) continue;
    order->units = {.kind = sim::SelectionKind::kRegiment, .regiment = squad.regiment};
    orders.push_back(std::move(*order));
  }
  return orders;
}

}  // namespace phalanx::bots
