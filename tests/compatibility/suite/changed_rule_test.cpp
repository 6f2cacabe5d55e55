// The frozen recordings must notice the smallest change to a rule. An extension without fields is a
// pass like any other, so it stands in for an edit of the source: ./dev check mutation makes real
// ones.

#include <gtest/gtest.h>

#include "sim/extension/system.h"
#include "tests/compatibility/suite/frozen_set.h"

namespace phalanx::compatibility {
namespace {

using AfterHit = std::function<void(sim::SystemContext&, const sim::Event&, const sim::Weapon&,
                                    sim::Slot victim)>;

class HitRule final : public sim::System {
 public:
  explicit HitRule(AfterHit after_hit) : after_hit_(std::move(after_hit)) {}

  void step(sim::SystemContext& context) override {
    for (const sim::Event& event : context.events()) {
      const auto victim = context.state().units.find(event.unit);
      const auto& weapon = context.scenario().type(event.source_type).weapon;
      if (event.kind == sim::EventKind::kHit && victim && weapon)
        after_hit_(context, event, *weapon, *victim);
    }
  }

 private:
  AfterHit after_hit_;
};

class ChangedRule final : public sim::Extension {
 public:
  explicit ChangedRule(AfterHit after_hit) : after_hit_(std::move(after_hit)) {}

  sim::ExtensionManifest manifest() const override { return {.name = "changed"}; }
  std::unique_ptr<sim::System> create(const sim::Scenario& /*scenario*/,
                                      const sim::ExtensionSettings& /*settings*/,
                                      sim::State& /*state*/) const override {
    return std::make_unique<HitRule>(after_hit_);
  }

 private:
  AfterHit after_hit_;
};

bool drill_fails(std::int32_t version, const std::string& drill, const AfterHit& after_hit) {
  Recording recording(frozen_folder(version) / "drills" / (drill + ".phx"));
  recording.scenario.extensions.push_back({.name = "changed"});
  return first_differing_tick(recording, {},
                              {.extensions = {std::make_shared<ChangedRule>(after_hit)}})
      .has_value();
}

class ChangedRules : public testing::TestWithParam<std::int32_t> {};
INSTANTIATE_TEST_SUITE_P(Version, ChangedRules, testing::Values(1, 2),
                         testing::PrintToStringParamName());

TEST_P(ChangedRules, AThousandthMoreDamageFromHomingMissilesFailsTheirDrill) {
  const AfterHit change = [](auto& context, auto& /*hit*/, auto& weapon, sim::Slot victim) {
    if (weapon.delivery == sim::Delivery::kHoming) context.change_health(victim, -1);
  };
  EXPECT_TRUE(drill_fails(GetParam(), "homing_shots", change));
  EXPECT_FALSE(drill_fails(GetParam(), "straight_shots", change));
}

TEST_P(ChangedRules, AThousandthLessDamageFromCriticalHitsFailsTheirDrill) {
  const AfterHit change = [](auto& context, auto& hit, auto& /*weapon*/, sim::Slot victim) {
    if (hit.critical) context.change_health(victim, 1);
  };
  EXPECT_TRUE(drill_fails(GetParam(), "criticals", change));
  EXPECT_FALSE(drill_fails(GetParam(), "melee", change));
}

TEST_P(ChangedRules, ALittleMoreKnockbackFailsItsDrill) {
  const AfterHit change = [](auto& context, auto& /*hit*/, auto& weapon, sim::Slot victim) {
    if (weapon.knockback_subcm_per_tick > 0) context.push(victim, {1, 0});
  };
  EXPECT_TRUE(drill_fails(GetParam(), "knockback", change));
  EXPECT_FALSE(drill_fails(GetParam(), "melee", change));
}

}  // namespace
}  // namespace phalanx::compatibility
