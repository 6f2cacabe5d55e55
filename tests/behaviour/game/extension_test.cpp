// What a C++ extension can do with a studio's rules.
#include "sim/extension/system.h"
#include "tests/behaviour/game/game.h"

namespace phalanx::behaviour {
namespace {

// Pays for each death, halves every blow on red, and forbids holding.
class ArenaSystem final : public sim::System {
 public:
  explicit ArenaSystem(sim::State& state)
      : teams_(state.teams), fame_(state.teams, "fame", {0, 1000}) {}

  void on_start(sim::SystemContext& context) override {
    const sim::Slot first = sim::slot_at(0);
    context.control().apply_status(first, {}, std::nullopt);
    context.command({.kind = sim::OrderKind::kSpawn, .to_subcm = at_cm(0, 900), .count = 3},
                    {&first, 1});
    EXPECT_TRUE(context.control().set_objective({.name = "win", .text = "Kill him"}));
  }
  void on_deaths(sim::SystemContext& context, std::span<const sim::Slot> dying) override {
    fame_[sim::slot_at(kRed)] += static_cast<std::int32_t>(dying.size());
    context.control().change_stock(sim::TeamId{kRed}, {}, 5'000);
    EXPECT_TRUE(context.control().send_message({.text = "He is down"}));
    context.control().finish(sim::AllianceId{kRed}, "The crowd is pleased");
  }
  std::optional<std::string> objection_to(const sim::SystemContext& /*context*/,
                                          const sim::TeamOrder& order,
                                          std::span<const sim::Slot> /*units*/) override {
    if (order.order.kind == sim::OrderKind::kHold) return "nobody holds in the arena";
    return std::nullopt;
  }
  bool changes_blows() const override { return true; }
  std::int32_t damage_milli_of(const sim::SystemContext& /*context*/,
                               const sim::Event& hit) override {
    return raw(hit.unit_team) == kRed ? hit.amount_milli / 2 : hit.amount_milli;
  }
  std::vector<sim::VisibleField> visible_fields() const override {
    return {{"fame", &teams_, &fame_}};
  }

 private:
  const sim::Table& teams_;
  sim::Column fame_;
};

class Arena final : public sim::Extension {
 public:
  sim::ExtensionManifest manifest() const override { return {.name = "arena"}; }
  std::unique_ptr<sim::System> create(const sim::Scenario& /*scenario*/,
                                      const sim::ExtensionSettings& /*settings*/,
                                      sim::State& state) const override {
    return std::make_unique<ArenaSystem>(state);
  }
};

sim::World arena() {
  sim::Scenario scenario =
      battle_of("[resources.gold]\n[statuses.mighty]\ndamage = 2\n" +
                    block_of("red", "footman", {}) + block_of("blue", "footman", {100, 0}),
                {"types.footman.sight_cm=200"});
  scenario.extensions.push_back({.name = "arena"});
  return sim::World::create(scenario, {.extensions = {std::make_shared<Arena>()}}).value();
}

TEST(Extension, SpawnsSetsObjectivesAndRefusesOrders) {
  sim::World world = arena();
  world.step(
      {world.tick() + 1, {{sim::TeamId{kRed}, for_regiment(1, {.kind = sim::OrderKind::kHold})}}});
  EXPECT_EQ(world.state().units.size(), 5U);
  EXPECT_EQ(world.game().objectives().at(0).text, "Kill him");
  ASSERT_EQ(world.game().refusals().size(), 1U);
  EXPECT_EQ(world.game().refusals()[0].reason, "nobody holds in the arena");
}

TEST(Extension, ChangesBlowsPaysTellsAndEndsTheMatch) {
  sim::World world = arena();
  while (!world.outcome().finished() && raw(world.tick()) < 300) {
    world.step();
    for (const sim::Event& event : world.events()) {
      if (event.kind != sim::EventKind::kHit) continue;
      EXPECT_EQ(event.amount_milli, raw(event.unit_team) == kRed ? 10'000 : 40'000);
    }
  }
  EXPECT_EQ(world.winner_name(), "red");
  EXPECT_EQ(world.game().end_reason(), "The crowd is pleased");
  EXPECT_EQ(world.game().messages().size(), 1U);
  EXPECT_EQ(world.game().stock_milli(sim::TeamId{kRed}, {}), 5'000);
  const sim::VisibleField fame = world.game().visible_fields().at(0);
  EXPECT_EQ((*fame.column)[sim::slot_at(kRed)], 1);
}

}  // namespace
}  // namespace phalanx::behaviour
