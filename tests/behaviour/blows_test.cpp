// What direction, momentum and rate of fire make of a weapon's damage.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/behaviour/armies.h"

namespace phalanx::behaviour {
namespace {

const std::vector<std::string> kSidesCount{"combat.flank_multiplier=1.5",
                                           "combat.rear_multiplier=2"};

// Of the first blow on a dummy that faces +x, from a bearing.
double first_damage(const std::string& type, double bearing_deg,
                    const std::vector<std::string>& overrides) {
  const double radians = bearing_deg * std::numbers::pi / 180;
  const double away_cm = type == "footman" ? 100 : 900;
  Stage stage(
      battle_of(block_of("red", type, {away_cm * std::cos(radians), away_cm * std::sin(radians)}) +
                    block_of("blue", "dummy", {}),
                overrides));
  return events_until(stage, 120, sim::EventKind::kHit).at(0).amount_milli / 1000.0;
}

TEST(Direction, MultipliesBlowsAndMissilesFromTheFlankAndTheRear) {
  std::vector<std::string> overrides = kSidesCount;
  overrides.emplace_back("types.archer.weapon.projectile_speed_cm_s=300");
  overrides.emplace_back("types.archer.weapon.scatter_cm=25");
  for (const auto& [bearing, factor] :
       {std::pair(0, 1.0), {55, 1}, {-65, 1.5}, {115, 1.5}, {-125, 2}, {180, 2}}) {
    EXPECT_EQ(first_damage("footman", bearing, overrides), 20 * factor) << bearing;
    EXPECT_EQ(first_damage("archer", bearing, overrides), 15 * factor) << bearing;
    EXPECT_EQ(first_damage("sniper", bearing, overrides), 8 * factor) << bearing;
  }
}

TEST(Direction, AShieldCoversItsArc) {
  const std::vector<std::string> shield{"types.dummy.shield=0.75", "types.dummy.shield_arc_deg=90"};
  for (const auto& [bearing, share] :
       {std::pair(0, 0.25), {40, 0.25}, {-40, 0.25}, {50, 1}, {180, 1}}) {
    EXPECT_EQ(first_damage("footman", bearing, shield), 20 * share) << bearing;
    EXPECT_EQ(first_damage("sniper", bearing, shield), 8 * share) << bearing;
  }
  EXPECT_EQ(
      first_damage("footman", 180, {"types.dummy.shield=0.75", "types.dummy.shield_arc_deg=360"}),
      5);
}

TEST(Direction, ALoneManTurnsToHisEnemyButAFormationKeepsItsRear) {
  for (const std::string& shape : {std::string(), kInLine}) {
    Stage stage(battle_of(block_of("red", "footman", {-150, 0}) +
                              block_of("blue", "brute", {}, 2, 15, shape + kHolding),
                          kSidesCount));
    stage.run_to(60);
    for (const sim::Event& hit : events_until(stage, 100, sim::EventKind::kHit)) {
      if (hit.source == sim::Uid{1}) {
        EXPECT_EQ(hit.amount_milli, shape.empty() ? 20'000 : 40'000);
      }
    }
    EXPECT_LT(stage.health(2, 31), 30 * kBruteHealth - 60);
  }
}

struct Clash {
  double dealt = 0;
  double taken = 0;
  double shove_cm_s = 0;
};

// The first blow of a rider who comes from the west.
Clash charge_with(double mass, int speed_cm_s, double run_up_cm,
                  const std::string& victim_keys = "", int victim_facing_deg = 180) {
  const std::string types =
      "[types.rider]\nradius_cm = 50\nhealth = 1000\nweapon = { damage = 10, range_cm = 60, charge "
      "= 2 }\n"
      "[types.pike]\nradius_cm = 40\nhealth = 1000\nmass = 2\nstance = 'hold_fire'\n" +
      victim_keys + "\n";
  Stage stage(battle_of(
      types + block_of("red", "rider", {-140 - run_up_cm, 0}, 1, 1, order_to("attack_move", {})) +
          block_of("blue", "pike", {}),
      {"types.rider.mass=" + std::to_string(mass),
       "types.rider.speed_cm_s=" + std::to_string(speed_cm_s),
       "regiments[1].facing_deg=" + std::to_string(victim_facing_deg)}));
  while (stage.tick() < 300 && stage.health(2) == 1000) stage.run_to(stage.tick() + 1);
  return {1000 - stage.health(2), 1000 - stage.health(1),
          stage.units().velocity.x[sim::Slot{1}] * 30 / 256.0};
}

TEST(Charge, DamageAndShoveGrowWithSpeedAndMass) {
  const Clash standing = charge_with(4, 600, 0);
  const Clash light = charge_with(2, 600, 2000);
  const Clash heavy = charge_with(6, 600, 2000);
  const Clash fast = charge_with(6, 900, 2000);
  EXPECT_EQ(standing.dealt, 10);
  EXPECT_NEAR(light.dealt, 10 + 2 * 2 * 6, 0.5);
  EXPECT_NEAR(heavy.dealt, 10 + 2 * 6 * 6, 0.5);
  EXPECT_NEAR(fast.dealt, 10 + 2 * 6 * 9, 0.5);
  EXPECT_EQ(standing.shove_cm_s, 0);
  EXPECT_GT(light.shove_cm_s, 200);
  EXPECT_GT(heavy.shove_cm_s, light.shove_cm_s + 100);
  EXPECT_GT(fast.shove_cm_s, heavy.shove_cm_s + 100);
}

TEST(Charge, BracedSpearsTurnItBackOnlyAtTheirFront) {
  const std::string spear = "weapon = { range_cm = 130, brace = 0.5 }";
  const Clash braced = charge_with(6, 900, 2000, spear);
  EXPECT_EQ(braced.dealt, 10);
  EXPECT_NEAR(braced.taken, 54, 0.5);
  EXPECT_EQ(braced.shove_cm_s, 0);
  const Clash from_behind = charge_with(6, 900, 2000, spear, 0);
  EXPECT_NEAR(from_behind.dealt, 118, 0.5);
  EXPECT_EQ(from_behind.taken, 0);
}

TEST(RateOfFire, IsRightAtAnyTickRateAlsoAboveOneBlowATick) {
  for (const int rate_hz : {7, 30, 60}) {
    for (const double cooldown_s : {0.01, 0.045, 0.37}) {
      for (const std::string delivery : {"instant", "straight"}) {
        for (const double windup_s : {0.0, cooldown_s}) {
          Stage stage(battle_of(block_of("red", "sniper", {}) + block_of("blue", "dummy", {600, 0}),
                                {"tick_rate_hz=" + std::to_string(rate_hz),
                                 "types.sniper.weapon.delivery=" + delivery,
                                 "types.sniper.weapon.cooldown_s=" + std::to_string(cooldown_s),
                                 "types.sniper.weapon.windup_s=" + std::to_string(windup_s)}));
          stage.run_to(rate_hz);
          const auto hits =
              static_cast<double>(events_until(stage, 11 * rate_hz, sim::EventKind::kHit).size());
          EXPECT_NEAR(hits, 10 / cooldown_s, 1.5)
              << rate_hz << " Hz, " << cooldown_s << " s, " << windup_s << " s, " << delivery;
        }
      }
    }
  }
}

}  // namespace
}  // namespace phalanx::behaviour
