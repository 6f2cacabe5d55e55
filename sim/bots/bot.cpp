#include "sim/bots/bot.h"

#include <algorithm>

#include "sim/bots/abilities.h"
#include "sim/bots/fortifications.h"
#include "sim/bots/purchases.h"
#include "sim/bots/survey.h"
#include "sim/bots/tactics.h"
#include "sim/bots/version1/bot.h"

namespace phalanx::bots {
namespace {

constexpr std::size_t kRegimentsPerCall = kMaxOrdersPerCall - kMaxFortificationOrders;

std::vector<sim::Order> orders_for_army(const Survey& survey) {
  // The most urgent has the first call on the purse.
  Purse purse(survey);
  const std::vector<sim::Order> casts = orders_to_cast(survey, purse);
  std::vector<sim::Order> orders = orders_for_fortifications(survey, purse);
  const std::vector<sim::Order> purchases = orders_to_buy(survey, purse);
  orders.insert(orders.end(), purchases.begin(), purchases.end());
  const std::size_t most_regiments = kRegimentsPerCall - purchases.size() - casts.size();
  // In a large army the regiments take turns, and stances get what room is left.
  std::vector<sim::Order> adjustments;
  const std::size_t first =
      kRegimentsPerCall * (raw(survey.world.tick()) / survey.scenario().tick_rate_hz);
  for (std::size_t turn = 0; turn < std::min(survey.own.size(), most_regiments); ++turn) {
    const Squad& squad = survey.own[(first + turn) % survey.own.size()];
    const Plan plan = plan_for(squad, survey);
    if (auto order = new_order_in(plan, squad, survey)) orders.push_back(std::move(*order));
    add_adjustments(plan, squad, survey, adjustments);
  }
  // After the moves, which would call them off.
  orders.insert(orders.end(), casts.begin(), casts.end());
  adjustments.resize(std::min(adjustments.size(), kMaxOrdersPerCall - orders.size()));
  orders.insert(orders.end(), adjustments.begin(), adjustments.end());
  return orders;
}

}  // namespace

std::vector<sim::Order> choose_orders(const sim::World& world, sim::TeamId team,
                                      const Options& options) {
  if (raw(world.tick()) % world.scenario().tick_rate_hz != 0 || world.outcome().finished())
    return {};
  if (world.troop_state() == nullptr || options.plays_as_in_version_1)
    return version1::think(world, team);
  return orders_for_army(take_survey(world, team, options.sees_through_fog));
}

}  // namespace phalanx::bots
