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

// How many riders land their blow in the first second is partly chance, so a dozen charges are
// added.
std::vector<Placing> dozen_placings() {
  std::vector<Placing> placings;
  for (int seed = 1; seed <= 12; ++seed)
    placings.push_back({.turn_deg = seed % 4 * 90, .seed = static_cast<std::uint64_t>(seed)});
  return placings;
}

TEST(ShippedCharge, DoesTwiceTheHarmFromTheRearAsFromTheFront) {
  double from_the_front = 0;
  double from_the_rear = 0;
  for (const Placing& placing : dozen_placings()) {
    Stage at_the_front(charge_at("footman", 180), placing);
    Stage at_the_rear(charge_at("footman", 0), placing);
    const double front = harm_of_charge(at_the_front);
    const double rear = harm_of_charge(at_the_rear);
    EXPECT_GT(front, 400) << placing;
    EXPECT_GT(rear, 1.75 * front) << placing;
    from_the_front += front;
    from_the_rear += rear;
  }
  EXPECT_GE(from_the_rear, 2 * from_the_front);
}

TEST(ShippedCharge, LosesAgainstBracedSpears) {
  in_each(kSquarePlacings, charge_at("spearman", 180), [](Stage& stage) {
    EXPECT_EQ(winner_of(stage), "blue");
    EXPECT_EQ(stage.health(1, kRiders), 0);
  });
}

TEST(ShippedCharge, BeatsTheSameSpearsFromBehind) {
  in_each(kSquarePlacings, charge_at("spearman", 0),
          [](Stage& stage) { EXPECT_EQ(winner_of(stage), "red"); });
}

TEST(ShippedCharge, NearlyAlwaysBeatsAsManyFootmen) {
  int wins = 0;
  in_each(dozen_placings(), charge_at("footman", 180),
          [&](Stage& stage) { wins += winner_of(stage) == "red" ? 1 : 0; });
  EXPECT_GE(wins, 10);
}

}  // namespace
}  // namespace phalanx::behaviour
