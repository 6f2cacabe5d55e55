// Each file in cases/ says at its top what must come of it.
#include <algorithm>
#include <cmath>
#include <set>

#include "sim/sight/lookouts.h"
#include "tests/behaviour/stage.h"

namespace phalanx::behaviour {
namespace {

void at_tick(const std::string& name, int tick, const std::function<void(Stage&)>& check,
             const std::vector<Placing>& placings = kAllPlacings) {
  in_each(placings, case_named(name), [&](Stage& stage) {
    stage.run_to(tick);
    check(stage);
  });
}

double least_x(const std::vector<Point>& points) {
  return std::ranges::min(points, {}, &Point::x).x;
}
double most_x(const std::vector<Point>& points) {
  return std::ranges::max(points, {}, &Point::x).x;
}

double furthest_from(Point centre, const std::vector<Point>& points) {
  double furthest = 0;
  for (const Point point : points) furthest = std::max(furthest, distance(point, centre));
  return furthest;
}

TEST(Case, SpamClick) {
  at_tick("spam_click", 360, [](Stage& stage) {
    EXPECT_LT(distance(stage.position(1), {1010, 8}), 100);
  });
}

TEST(Case, FarRockShutsGate) {
  at_tick("far_rock_shuts_gate", 1800,
          [](Stage& stage) { EXPECT_GT(least_x(stage.positions(1, 9)), 100); });
}

TEST(Case, TowerRow) {
  at_tick("tower_row", 1800,
          [](Stage& stage) { EXPECT_GT(least_x(stage.positions(1, 20)), 1000); });
}

TEST(Case, PondShooters) {
  at_tick("pond_shooters", 1800,
          [](Stage& stage) { EXPECT_EQ(stage.world().winner_name(), "red"); });
}

TEST(Case, EnemyAcrossWater) {
  at_tick("enemy_across_water", 1800, [](Stage& stage) {
    EXPECT_LE(stage.health(12), 96'000);
    EXPECT_LT(most_x(stage.positions(1, 10)), 0);
  });
}

TEST(Case, BreakableWall) {
  at_tick("breakable_wall", 1800, [](Stage& stage) { EXPECT_LE(stage.health(11), 96'000); });
}

TEST(Case, HordeAtARing) {
  at_tick("horde_at_a_ring", 2700, [](Stage& stage) {
    EXPECT_EQ(stage.health(1), 0);
    const sim::Scenario written = case_named("horde_at_a_ring");
    for (int id = 2; id <= std::ssize(written.obstacles); ++id) {
      if (stage.world().state().obstacles.find_key(id)) continue;
      EXPECT_GT(written.obstacles[id - 1].shape.at_subcm.x, at_cm(1100, 0).x)
          << "fallen wall " << id;
    }
  });
}

TEST(Case, RamInLane) {
  at_tick("ram_in_lane", 2700, [](Stage& stage) {
    EXPECT_LT(distance(stage.position(1), {-2000, 1500}), 300);
  });
}

TEST(Case, ClickBesideWall) {
  at_tick("click_beside_wall", 2700, [](Stage& stage) {
    EXPECT_LT(most_x(stage.positions(1, 100)), 0);
    EXPECT_LT(furthest_from({-250, 0}, stage.positions(1, 100)), 1200);
    EXPECT_TRUE(stage.all_rest());
  });
}

TEST(Case, HutAgainstAWall) {
  at_tick("hut_against_a_wall", 300, [](Stage& stage) {
    EXPECT_LT(most_x(stage.positions(1, 9)), 0);
    for (const Point point : stage.positions(1, 9))
      EXPECT_TRUE(point.x < -425 || std::abs(point.y) > 200) << "one is still in the hut";
  });
}

TEST(Case, ArrowsIntoWall) {
  at_tick("arrows_into_wall", 1800, [](Stage& stage) { EXPECT_LE(stage.health(11), 97'000); });
}

// tests/server/render has the same through a seat's frames.
TEST(Case, FlyerInFog) {
  at_tick("flyer_in_fog", 100, [](Stage& stage) {
    const sim::Units& units = stage.units();
    EXPECT_LT(stage.health(2), 100);
    const auto sight = stage.world().sight();
    const auto sees = [&](int alliance, int uid) {
      const sim::Slot unit = units.find_key(uid).value();
      return sim::Lookouts(stage.world().scenario(), *sight, sim::AllianceId{alliance},
                           {units.type.values(), units.team.values(), units.position.x.values(),
                            units.position.y.values()})
          .see_unit(sim::Uid{uid}, units.type_of(unit), units.position[unit]);
    };
    EXPECT_TRUE(sees(0, 2));
    EXPECT_TRUE(sees(1, 1));
  });
}

TEST(Case, AttackFlyer) {
  at_tick("attack_flyer", 1800, [](Stage& stage) {
    EXPECT_LT(distance(stage.position(1), {-1000, 0}), 500);
  });
}

TEST(Case, AttackersBulldoze) {
  at_tick("attackers_bulldoze", 900, [](Stage& stage) {
    EXPECT_LT(distance(stage.position(11), {}), 300);
    EXPECT_LT(stage.health(11), 97'000);
  });
}

TEST(Case, BigLeavesCrowd) {
  at_tick("big_leaves_crowd", 2700, [](Stage& stage) { EXPECT_GT(stage.position(1).x, 2800); });
}

TEST(Case, BridgeHeadOn) {
  at_tick("bridge_head_on", 3600, [](Stage& stage) {
    EXPECT_GT(least_x(stage.positions(1, 40)), 1000);
    EXPECT_LT(most_x(stage.positions(41, 80)), -1000);
  });
}

TEST(Case, FireRate) {
  for (const int rate : {10, 20, 30, 60}) {
    in_each(kAllPlacings, case_named("fire_rate", {"tick_rate_hz=" + std::to_string(rate)}),
            [&](Stage& stage) {
              stage.run_to(30 * rate);
              EXPECT_NEAR((100'000 - stage.health(2)) / 10, 200, 1) << rate << " Hz";
            });
  }
}

TEST(Case, GatherTwoGroups) {
  at_tick("gather_two_groups", 1800,
          [](Stage& stage) { EXPECT_LT(furthest_from({}, stage.positions(1, 18)), 1000); });
}

TEST(Case, LineOverSlowGround) {
  at_tick(
      "line_over_slow_ground", 420,
      [](Stage& stage) {
        const std::vector<Point> line = stage.positions(1, 160);
        EXPECT_GT(size_of(line).x, 3300);
        EXPECT_LT(size_of(line).y, 400);
        EXPECT_GT(middle_of(line).y, 2500);
      },
      kSquarePlacings);
}

TEST(Case, NoLeash) {
  at_tick("no_leash", 3600, [](Stage& stage) {
    EXPECT_LT(furthest_from({0, 500}, stage.positions(1, 10)), 1000);
  });
}

TEST(Case, NoRetaliation) {
  at_tick("no_retaliation", 3600, [](Stage& stage) {
    EXPECT_EQ(stage.health(11), 0);
    EXPECT_GE(stage.positions(1, 10).size(), 9U);
    EXPECT_LT(furthest_from({}, stage.positions(1, 10)), 400) << "they go back";
  });
}

TEST(Case, Overkill) {
  at_tick("overkill", 100, [](Stage& stage) { EXPECT_LE(stage.positions(21, 40).size(), 10U); });
}

TEST(Case, PairHeadOn) {
  at_tick("pair_head_on", 1800, [](Stage& stage) {
    EXPECT_LT(distance(stage.position(1), {1000, 0}), 5);
    EXPECT_LT(distance(stage.position(2), {-1000, 0}), 5);
  });
}

TEST(Case, PatrolKeepsTogether) {
  in_each(kAllPlacings, case_named("patrol_keeps_together"), [](Stage& stage) {
    double longest = 0;
    int turns = 0;
    stage.run_to(1800, [&] {
      const std::vector<Point> block = stage.positions(1, 25);
      longest = std::max(longest, size_of(block).x);
      if (distance(middle_of(block), {turns % 2 == 0 ? 3000.0 : 0.0, 0}) < 100) ++turns;
    });
    EXPECT_LT(longest, 1000);
    EXPECT_GE(turns, 5);
  });
}

TEST(Case, ShovePastGuards) {
  at_tick(
      "shove_past_guards", 900,
      [](Stage& stage) { EXPECT_LT(most_x(stage.positions(1, 20)), 300); }, kSquarePlacings);
}

TEST(Case, SurroundBigTarget) {
  at_tick("surround_big_target", 1800, [](Stage& stage) {
    int in_reach = 0;
    std::set<int> eighths;
    for (const Point point : stage.positions(1, 60)) {
      if (distance(point, {}) > 480.5) continue;
      ++in_reach;
      eighths.insert(static_cast<int>(std::floor(std::atan2(point.y, point.x) / std::atan(1.0))));
    }
    EXPECT_GE(in_reach, 30);
    EXPECT_EQ(eighths.size(), 8U);
  });
}

TEST(Case, ThroughHoldingFriends) {
  at_tick("through_holding_friends", 1800,
          [](Stage& stage) { EXPECT_GT(stage.position(1).x, 1900); });
}

}  // namespace
}  // namespace phalanx::behaviour
