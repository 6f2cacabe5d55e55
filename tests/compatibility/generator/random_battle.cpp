#include "tests/compatibility/generator/random_battle.h"

#include <algorithm>

#include "tests/compatibility/generator/version_1.h"
#include "tests/compatibility/generator/version_2.h"

namespace phalanx::generator {
namespace {

constexpr std::int32_t kTicksPerBurstOfOrders = 9;

LastIds last_ids_of(const sim::Globals& globals) {
  return {.unit = std::max(globals.last_uid[sim::Globals::kRow], 1),
          .regiment = std::max(globals.last_regiment[sim::Globals::kRow], 1),
          .obstacle = std::max(globals.last_obstacle[sim::Globals::kRow], 1)};
}

}  // namespace

sim::Scenario random_scenario(std::uint64_t seed, std::int32_t rules_version) {
  sim::Scenario scenario = draw_version_1_scenario(seed);
  scenario.rules_version = rules_version;
  if (rules_version >= 2) add_version_2_rules(scenario);
  return scenario;
}

sim::Scenario crowded(sim::Scenario scenario) {
  constexpr std::int32_t kWidestSpacingSubcm = cm(120);
  const auto smallest = std::ranges::min_element(scenario.types, {}, &sim::UnitType::bound_subcm);
  // Two of them are a little over two tasks.
  static_assert(sim::kChunkRows < 33 * 33);
  for (sim::Regiment& regiment : std::span(scenario.regiments).first(2)) {
    regiment.type = sim::TypeId{static_cast<std::int32_t>(smallest - scenario.types.begin())};
    regiment.size_x = regiment.size_y = 33;
    regiment.spacing_subcm = std::clamp(2 * smallest->bound_subcm(), cm(40), kWidestSpacingSubcm);
  }
  return scenario;
}

sim::TickInput random_input(const sim::World& world) {
  const sim::Scenario& scenario = world.scenario();
  sim::TickInput input{.tick = world.tick() + 1};
  Dice dice(scenario.seed, sim::Purpose("version 1 orders").numbered(raw(input.tick)));
  if (!dice.one_in(kTicksPerBurstOfOrders)) return input;
  Dice version_2_dice(scenario.seed, sim::Purpose("version 2 orders").numbered(raw(input.tick)));
  const LastIds ids = last_ids_of(world.state().globals);
  for (std::int32_t left = dice.between(1, 3); left > 0; --left) {
    const sim::TeamId owner{dice.index_into(scenario.teams)};
    sim::Order order = draw_version_1_order(dice, scenario, ids);
    if (scenario.rules_version >= 2) add_version_2_terms(version_2_dice, ids, order);
    order.units = draw_selection(dice, world, owner);
    const sim::TeamId sender =
        dice.one_in(20) ? sim::TeamId{dice.index_into(scenario.teams)} : owner;
    input.orders.push_back({sender, order});
  }
  return input;
}

}  // namespace phalanx::generator
