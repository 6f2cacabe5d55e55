#include "morale.h"

#include <gmock/gmock.h>

#include <numeric>

#include "config/scenario_loader.h"
#include "sim/world.h"
#include "tests/end_to_end/harness/process.h"

namespace phalanx {
namespace {

using harness::Process;
using testing::HasSubstr;

const char* const kRout = "examples/morale/rout.toml";

sim::WorldOptions with_morale() { return {.extensions = {studio::make_morale()}}; }

sim::Scenario rout_scenario(std::vector<std::string> overrides = {}) {
  return config::load_scenario(kRout, {std::move(overrides), {studio::make_morale()}})
      .value()
      .scenario;
}

int routing_units(const sim::World& world) {
  for (const sim::Column* column : world.state().units.columns()) {
    if (column->name() == "routing")
      return std::reduce(column->values().begin(), column->values().end());
  }
  return -1;
}

std::string winner_of(const sim::Scenario& scenario) {
  sim::World world = sim::World::create(scenario, with_morale()).value();
  while (!world.outcome().finished()) world.step();
  return world.winner_name().value_or("nobody");
}

TEST(Morale, TheLargerArmyLosesOnlyBecauseItBreaks) {
  EXPECT_EQ(winner_of(rout_scenario()), "red");
  EXPECT_EQ(winner_of(rout_scenario({"extensions.morale.shock=0"})), "blue");
}

TEST(Morale, RoutingUnitsIgnoreOrdersUntilRallied) {
  sim::World world = sim::World::create(rout_scenario(), with_morale()).value();
  while (raw(world.tick()) < 300) world.step();
  ASSERT_GT(routing_units(world), 50);

  const sim::Selection levies{.kind = sim::SelectionKind::kRegiment,
                              .regiment = sim::RegimentId{2}};
  const auto order_levies = [&](sim::OrderKind kind, const std::string& name) {
    world.step({world.tick() + 1,
                {{sim::TeamId{1}, {.kind = kind, .units = levies, .custom_name = name}}}});
  };
  order_levies(sim::OrderKind::kHold, "");
  EXPECT_GT(std::ranges::count(world.state().units.order.task.values(), raw(sim::Task::kMove)), 50);
  order_levies(sim::OrderKind::kCustom, "rally");
  EXPECT_LT(routing_units(world), 10);
}

TEST(Morale, ItsFieldsSurviveASnapshotAndAnotherVersionIsRefusedByName) {
  sim::Scenario scenario = rout_scenario();
  sim::World world = sim::World::create(scenario, with_morale()).value();
  while (raw(world.tick()) < 250) world.step();
  sim::World restored = sim::World::restore(scenario, world.snapshot(), with_morale()).value();
  for (int tick = 0; tick < 60; ++tick) {
    world.step();
    restored.step();
  }
  EXPECT_GT(routing_units(restored), 0);
  EXPECT_EQ(restored.hashes(), world.hashes());

  scenario.extensions[0].version = 2;
  EXPECT_THAT(sim::World::create(scenario, with_morale()).error(),
              HasSubstr("\"morale\" version 2"));
}

TEST(Morale, ItsKeysAreCheckedLikeAnyOther) {
  Process validate(MORALE_PHALANX, {"validate", kRout, "--set", "types.levy.morale.corage=5"});
  EXPECT_EQ(validate.wait(), 2);
  EXPECT_THAT(validate.err(), HasSubstr("courage"));
}

TEST(Morale, ItsRecordingVerifiesOnlyInABuildThatHasIt) {
  const harness::Scratch scratch;
  const std::string recording = scratch.path("rout.phx");
  ASSERT_EQ(Process(MORALE_PHALANX, {"run", kRout, "--record", recording}).wait(), 0);
  EXPECT_EQ(Process(MORALE_PHALANX, {"verify", recording}).wait(), 0);
  Process plain("phalanx", {"verify", recording});
  EXPECT_EQ(plain.wait(), 2);
  EXPECT_THAT(plain.err(), HasSubstr("morale"));
}

TEST(Morale, TheDaemonRefusesAPeerWithoutItAndNamesAFaultInItsField) {
  Process daemon(MORALE_PHALANXD, {kRout, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
                                   "--pace", "lockstep", "--wait-for", "1"});
  harness::wait_until("the daemon is ready", [&] { return daemon.out().ends_with('\n'); });
  const std::string address = daemon.result("tcp");

  Process plain("phalanx", {"join", address});
  EXPECT_NE(plain.wait(), 0);
  EXPECT_THAT(plain.err(), HasSubstr("morale"));

  EXPECT_EQ(Process(MORALE_PHALANX, {"join", address, "--inject-fault", "20:7:morale"}).wait(), 1);
  EXPECT_EQ(daemon.wait(), 1);
  EXPECT_THAT(daemon.out(), HasSubstr(R"("uid":7,"field":"morale")"));
}

}  // namespace
}  // namespace phalanx
