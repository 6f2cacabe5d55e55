#include <gmock/gmock.h>

#include "protocol/desync/reports.h"
#include "protocol/replay/desync_bundle.h"
#include "sim/extension/system.h"
#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using ::testing::HasSubstr;

// What a build of the extension below writes into every unit's age.
enum class Aging {
  kByTick,
  kByTickWithABugFromTick2,
  kByACounterOutsideTheState,
};

class AgeSystem final : public sim::System {
 public:
  AgeSystem(sim::State& state, Aging aging)
      : age_(state.units, "age", sim::bounds::kAny), aging_(aging) {}

  void step(sim::SystemContext& context) override {
    std::int32_t age = raw(context.state().tick());
    if (aging_ == Aging::kByTickWithABugFromTick2 && age >= 2) ++age;
    if (aging_ == Aging::kByACounterOutsideTheState) age = ++steps_;
    std::ranges::fill(age_.values(), age);
  }

 private:
  sim::Column age_;
  Aging aging_;
  std::int32_t steps_ = 0;
};

class AgeExtension final : public sim::Extension {
 public:
  AgeExtension(Aging aging, std::int32_t version) : aging_(aging), version_(version) {}

  sim::ExtensionManifest manifest() const override { return {"age", version_}; }
  std::unique_ptr<sim::System> create(const sim::Scenario& /*scenario*/,
                                      const sim::ExtensionSettings& /*settings*/,
                                      sim::State& state) const override {
    return std::make_unique<AgeSystem>(state, aging_);
  }

 private:
  Aging aging_;
  std::int32_t version_;
};

sim::Extensions build_with(Aging aging, std::int32_t version = 1) {
  return {std::make_shared<AgeExtension>(aging, version)};
}

Plan plan_with(Aging aging, const std::string& scenario = kSmallBattle) {
  return {.scenario = scenario + "[extensions.age]\n", .extensions = build_with(aging)};
}

TEST(Extensions, APeerThatLacksOneOrHasAnotherVersionIsRefusedByName) {
  Simulation simulation(plan_with(Aging::kByTick));
  const Node& lacking = simulation.add_peer();
  const Node& newer = simulation.add_peer({.world = {.extensions = build_with(Aging::kByTick, 2)}});
  const Node& same = simulation.add_peer({.world = {.extensions = build_with(Aging::kByTick)}});
  const Node& viewer = simulation.add_thin_client();
  simulation.run_for(1s);
  for (const Node* refused : {&lacking, &newer}) {
    EXPECT_EQ(refused->peer->goodbye().value().reason, wire::GoodbyeReason::kWrongExtensions);
    EXPECT_THAT(refused->peer->goodbye()->detail, HasSubstr("the extension 'age'"));
  }
  EXPECT_EQ(same.closed_for, std::nullopt);
  EXPECT_EQ(viewer.closed_for, std::nullopt);
}

TEST(Extensions, ABugInAPeersBuildIsTracedToTheExtensionsOwnField) {
  Simulation simulation(plan_with(Aging::kByTick));
  simulation.add_peer({.world = {.extensions = build_with(Aging::kByTickWithABugFromTick2)}});
  simulation.run_for(2s);
  const std::string report = desync::describe(simulation.desyncs().at(0).report);
  EXPECT_THAT(report, HasSubstr("uid 1, field age: 2 on the server, 3 on the peer"));
}

TEST(Extensions, StateThatIsKeptOutsideTheColumnsIsBlamedOnTheRules) {
  Simulation simulation(plan_with(Aging::kByACounterOutsideTheState));
  simulation.run_to_tick(10);
  simulation.add_peer({.world = {.extensions = build_with(Aging::kByACounterOutsideTheState)}});
  simulation.run_for(1s);
  EXPECT_THAT(simulation.desyncs().at(0).report.note, HasSubstr("not deterministic"));
}

TEST(Extensions, WhenEveryUnitOfAHugeWorldDiffersOnlyTheFirstAreFetched) {
  Simulation simulation(plan_with(Aging::kByTick, R"(
tick_rate_hz = 1
types.tent = { radius_cm = 40 }
regiments = [{ team = "red", type = "tent", at_cm = [0, 0], size = [400, 300], spacing_cm = 200 }]
)"));
  simulation.add_peer({.world = {.extensions = build_with(Aging::kByTickWithABugFromTick2)}});
  simulation.run_until([&] { return !simulation.desyncs().empty() || simulation.tick() > 4; });
  const DesyncFound& found = simulation.desyncs().at(0);
  EXPECT_THAT(desync::describe(found.report), HasSubstr("uid 1, field age"));
  const auto rows_of = [](const replay::DesyncSide& side) {
    return side.state.value_or(sim::Snapshot{}).tables.at(0).columns.at(0).values.size();
  };
  EXPECT_NEAR(static_cast<double>(rows_of(found.bundle->actual)), 99'000, 1'000);
  EXPECT_EQ(rows_of(found.bundle->expected), rows_of(found.bundle->actual));
}

}  // namespace
}  // namespace phalanx::match::testing
