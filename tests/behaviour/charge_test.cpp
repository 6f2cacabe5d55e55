#include <gtest/gtest.h>

#include "config/scenario_loader.h"
#include "tests/behaviour/stage.h"

namespace phalanx::behaviour {
namespace {

constexpr int kRiders = 20;
constexpr int kMenInLine = 60;

// Twenty of the shipped cavalry gallop at a line of sixty.
sim::Scenario charge_at(const std::string& type, int facing_deg) {
  const std::vector<std::string> overrides{
      "regiments.line.type=" + type, "regiments.line.facing_deg=" + std::to_string(facing_deg)};
  return config::load_scenario("tests/behaviour/shipped_charge.toml", {overrides}).value().scenario;
}

double health_of_line(const Stage& stage) {
  return stage.health(kRiders + 1, kRiders + kMenInLine);
}

// What the line loses before the first rider can strike a second time.
double harm_of_charge(Stage& stage) {
  const double whole = health_of_line(stage);
  while (health_of_line(stage) == whole && stage.tick() < 300) stage.run_to(stage.tick() + 1);
  stage.run_to(stage.tick() + stage.world().scenario().tick_rate_hz - 1);
  return whole - health_of_line(stage);
}

std::optional<std::string> winner_of(Stage& stage) {
  while (!stage.world().outcome().finished()) stage.run_to(stage.tick() + 1);
  return stage.world().winner_name();
}

TEST(ShippedCharge, DoesTwiceTheHarmFromTheRearAsFromTheFront) {
  for (const Placing& placing : kSquarePlacings) {
    Stage at_the_front(charge_at("footman", 180), placing);
    Stage at_the_rear(charge_at("footman", 0), placing);
    const double from_the_front = harm_of_charge(at_the_front);
    EXPECT_GT(from_the_front, 400) << placing;
    EXPECT_GE(harm_of_charge(at_the_rear), 2 * from_the_front) << placing;
  }
}

TEST(ShippedCharge, LosesAgainstBracedSpears) {
  in_each(kSquarePlacings, charge_at("spearman", 180), [](Stage& stage) {
    EXPECT_EQ(winner_of(stage), "blue");
    EXPECT_EQ(stage.health(1, kRiders), 0);
  });
}

TEST(ShippedCharge, BeatsAsManyFootmenAndTheSameSpearsFromBehind) {
  for (const sim::Scenario& scenario : {charge_at("footman", 180), charge_at("spearman", 0)})
    in_each(kSquarePlacings, scenario, [](Stage& stage) { EXPECT_EQ(winner_of(stage), "red"); });
}

}  // namespace
}  // namespace phalanx::behaviour
