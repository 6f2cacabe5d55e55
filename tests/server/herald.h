#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <memory>
#include <sstream>
#include <string>

#include "sim/extension/system.h"

// The market of tests/fixtures/frames, with an extension that does what a script would.
namespace phalanx::market {

inline constexpr sim::TeamId kRed{0}, kGreen{1}, kBlue{2};
inline constexpr sim::Uid kRedHall{1}, kRedMage{2}, kRedArcher{3}, kGreenPicket{4}, kNearPicket{5},
    kFarPicket{7}, kBlueHall{8}, kBlueMage{9};
inline constexpr sim::TypeId kTower{1}, kArcher{2};

// Its orders: "speak" sends a message to everyone and then one to each team, "quit" and "crash" end
// the match, "shake" routs the selected regiment, and "wound" hurts red's archer.
class HeraldSystem final : public sim::System {
 public:
  explicit HeraldSystem(sim::State& state)
      : state_(state),
        rank_(state.units, "rank", sim::bounds::kAny),
        loot_(state.units, "loot", sim::bounds::kAny),
        banner_(state.regiments, "banner", sim::bounds::kAny),
        score_(state.teams, "score", sim::bounds::kAny),
        plan_(state.teams, "plan", sim::bounds::kAny),
        wave_(state.globals, "wave", sim::bounds::kAny) {}

  std::vector<sim::VisibleField> visible_fields() const override {
    return {{"rank", &state_.units, &rank_, 1, true},
            {"loot", &state_.units, &loot_, 1000},
            {"banner", &state_.regiments, &banner_, 1, true},
            {"score", &state_.teams, &score_, 1, true},
            {"plan", &state_.teams, &plan_},
            {"wave\x1b", &state_.globals, &wave_}};
  }

  void on_start(sim::SystemContext& context) override {
    for (sim::Column* column : {&rank_, &loot_, &banner_, &score_, &plan_, &wave_}) {
      for (std::int32_t& value : column->values()) value = 500;
    }
    sim::GameControl& game = context.control();
    EXPECT_TRUE(game.set_objective(
        {"hold", std::nullopt, "Hold\nthe ford\xff", sim::ObjectiveState::kOpen, 1, 3}));
    EXPECT_TRUE(game.set_objective({"raid", kBlue, "Burn the hall"}));
    EXPECT_TRUE(game.send_message({std::nullopt, "welcome"}));
  }

  void on_order(sim::SystemContext& context, const sim::TeamOrder& order,
                std::span<const sim::Slot> /*units*/) override {
    sim::GameControl& game = context.control();
    const std::string& name = order.order.custom_name;
    if (name == "quit") game.finish(sim::AllianceId{0}, "The ford\tis held");
    if (name == "crash") game.fail("rules.lua:3: \xc0\x1b");
    if (name == "wound") context.change_health(state_.units.find(kRedArcher).value(), -50'000);
    if (name == "shake") {
      game.change_morale(state_.regiments.find_key(raw(order.order.units.regiment)).value(),
                         -100'000);
    }
    if (name != "speak") return;
    EXPECT_TRUE(game.send_message({std::nullopt, "all\x07", sim::Vec2{sim::bounds::cm(3), 0}}));
    for (const sim::TeamId team : {kRed, kGreen, kBlue}) {
      EXPECT_TRUE(game.send_message({team, context.scenario().team(team).name}));
    }
  }

 private:
  sim::State& state_;
  sim::Column rank_, loot_, banner_, score_, plan_, wave_;
};

class Herald final : public sim::Extension {
 public:
  sim::ExtensionManifest manifest() const override {
    return {.name = "herald", .orders = {"speak", "quit", "crash", "shake", "wound"}};
  }
  std::unique_ptr<sim::System> create(const sim::Scenario& /*scenario*/,
                                      const sim::ExtensionSettings& /*settings*/,
                                      sim::State& state) const override {
    return std::make_unique<HeraldSystem>(state);
  }
};

inline sim::Extensions extensions() { return {std::make_shared<Herald>()}; }

inline std::string scenario_text() {
  const std::ifstream file("tests/fixtures/frames/market.toml");
  return (std::ostringstream() << file.rdbuf()).str() + "[extensions.herald]\n";
}

inline sim::Selection only(sim::Uid unit) {
  return {.kind = sim::SelectionKind::kUids, .uids = {unit}};
}
inline sim::Vec2 at_cm(std::int32_t x, std::int32_t y) {
  return {sim::bounds::cm(x), sim::bounds::cm(y)};
}

inline sim::Order custom(const std::string& name) {
  return {.kind = sim::OrderKind::kCustom, .custom_name = name};
}

inline sim::Order train(sim::Uid hall, std::int32_t squads = 1) {
  return {.kind = sim::OrderKind::kTrain, .units = only(hall), .type = kArcher, .count = squads};
}

inline sim::Order cast(sim::Uid caster, const std::string& ability, sim::Uid target = {},
                       sim::Vec2 to = {}) {
  return {.kind = sim::OrderKind::kCast,
          .units = only(caster),
          .to_subcm = to,
          .target = target,
          .custom_name = ability};
}

}  // namespace phalanx::market
