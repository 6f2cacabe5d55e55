// What tiles, heights and shapes do to walkers, eyes and missiles.
#include <algorithm>
#include <cmath>

#include "tests/behaviour/armies.h"

namespace phalanx::behaviour {
namespace {

const std::vector<std::string> kDeliveries{"instant", "straight", "homing", "ballistic"};

// 60 by 20 m, with one ground from x = `from_m` to `to_m` and open ground elsewhere.
std::string map_with_band(const std::string& ground, int from_m = -30, int to_m = 30) {
  const std::string row =
      std::string(30 + from_m, '.') + std::string(to_m - from_m, '#') + std::string(30 - to_m, '.');
  std::string text = "[map]\nlegend = { '.' = 'open', '#' = '" + ground + "' }\nrows = '''\n";
  for (int line = 0; line < 20; ++line) text += row + "\n";
  return text + "'''\n";
}

// Heights that vary along x alone, and are 0 to 50 m.
sim::Scenario with_profile(sim::Scenario scenario,
                           const std::function<double(double)>& height_cm_at) {
  sim::Heights& heights = scenario.map.value().heights;
  heights = {.size_x = 60, .size_y = 1, .highest_subcm = sim::bounds::cm(5000)};
  for (int pixel = 0; pixel < 60; ++pixel)
    heights.levels.push_back(
        static_cast<std::uint16_t>(height_cm_at(pixel * 100 - 2950) / 5000 * 65'535));
  return scenario;
}

double ridge_cm_at(double x_cm) { return std::max(0.0, 400 - std::abs(x_cm) / 2); }

double pace_cm_s(const sim::Scenario& scenario) {
  Stage stage(scenario);
  stage.run_to(45);
  const Point start = stage.position(1);
  stage.run_to(75);
  return distance(stage.position(1), start);
}

std::string walker_going(double from_x_cm, double to_x_cm) {
  return block_of("red", "runner", {from_x_cm, 0}, 1, 1, order_to("move", {to_x_cm, 0}));
}

std::vector<std::string> delivered(const std::string& delivery,
                                   std::vector<std::string> more = {}) {
  more.push_back("types.sniper.weapon.delivery=" + delivery);
  return more;
}

// What a sniper that stays at x = -10 m does to a dummy at 10 m.
std::string duel_over(const std::string& field) {
  return field + block_of("red", "sniper", {-1000, 0}, 1, 1, kHolding) +
         block_of("blue", "dummy", {1000, 0});
}

double harm_done(const sim::Scenario& scenario, int last_tick = 80) {
  Stage stage(scenario);
  stage.run_to(last_tick);
  return kDummyHealth - stage.health(2);
}

TEST(Ground, DividesSpeedByItsCostForEachLayer) {
  const std::string reeds = "[ground.reeds]\ncost = { ground = 4, air = 2 }\n";
  for (const auto& [ground, cost] : {std::pair("open", 1.0),
                                     {"road", 0.75},
                                     {"mud", 2.5},
                                     {"woods", 1.5},
                                     {"ford", 2},
                                     {"reeds", 4}}) {
    const std::string text = reeds + map_with_band(ground) + walker_going(-2000, 2000);
    EXPECT_NEAR(pace_cm_s(battle_of(text)), 400 / cost, 4) << ground;
    EXPECT_NEAR(pace_cm_s(battle_of(text, {"types.runner.layers=air"})), cost == 4 ? 200 : 400, 4)
        << ground;
  }
}

TEST(Ground, WaterRockAndCliffsStopAWalkerButNotAFlyer) {
  const auto cliff_cm_at = [](double x_cm) { return std::clamp(x_cm + 100, 0.0, 300.0); };
  for (const std::string ground : {"water", "rock", "open"}) {
    for (const std::string layers : {"ground", "air"}) {
      sim::Scenario scenario = battle_of(map_with_band(ground, -1, 2) + walker_going(-1000, 1000),
                                         {"types.runner.layers=" + layers});
      Stage stage(ground == "open" ? with_profile(scenario, cliff_cm_at) : scenario);
      stage.run_to(300);
      EXPECT_NEAR(stage.position(1).x, layers == "air" ? 1000 : -170, 70)
          << ground << ", " << layers;
    }
  }
}

TEST(Ground, ASlopeSlowsOnlyAClimb) {
  const auto ramp_cm_at = [](double x_cm) { return (x_cm + 3000) / 2; };
  EXPECT_NEAR(pace_cm_s(with_profile(battle_of(map_with_band("open") + walker_going(-2000, 2000)),
                                     ramp_cm_at)),
              200, 4);
  EXPECT_NEAR(pace_cm_s(with_profile(battle_of(map_with_band("open") + walker_going(2000, -2000)),
                                     ramp_cm_at)),
              400, 4);
}

TEST(Ground, HighGroundAddsRange) {
  // They are 20 m apart, and the western one stands 4 m higher.
  const std::string text = map_with_band("open") +
                           block_of("red", "sniper", {-1000, 0}, 1, 1, kHolding) +
                           block_of("blue", "sniper", {1000, 0}, 1, 1, kHolding);
  for (const std::string& delivery : kDeliveries) {
    for (const int range_cm : {1490, 1550}) {
      Stage stage(with_profile(
          battle_of(text, delivered(delivery,
                                    {"types.sniper.weapon.range_cm=" + std::to_string(range_cm)})),
          [](double x_cm) { return (3000 - x_cm) / 5; }));
      stage.run_to(40);
      EXPECT_EQ(stage.health(1), 100) << delivery;
      EXPECT_EQ(stage.health(2), range_cm > 1520 ? 92 : 100) << delivery;
    }
  }
}

TEST(Ground, WoodsConcealFromAfarAndCoverFromMissilesAlone) {
  const auto harm_from = [](const std::string& type, double x_cm) {
    return harm_done(
        battle_of(map_with_band("woods", 5, 15) + block_of("red", type, {x_cm, 0}, 1, 1, kHolding) +
                  block_of("blue", "dummy", {1000, 0})),
        30);
  };
  EXPECT_EQ(harm_from("sniper", -100), 0);
  EXPECT_NEAR(harm_from("sniper", 0), 8 * 0.6, 0.001);
  EXPECT_EQ(harm_from("footman", 900), 20);
}

TEST(Ground, ShootersWhoAreShotFromTheWoodsCloseInUntilTheySee) {
  Stage stage(battle_of(map_with_band("woods", 5, 15) + block_of("red", "archer", {-800, 0}, 1, 6) +
                        block_of("blue", "sniper", {1000, 0})));
  stage.run_to(400);
  EXPECT_EQ(stage.health(7), 0);
}

TEST(Ground, ATallGrowthHidesWhatIsFarBehindItButLetsThoseInItFight) {
  const std::string thicket = "[ground.thicket]\nheight_cm = 900\n" + map_with_band("thicket");
  for (const std::string& delivery : kDeliveries) {
    EXPECT_EQ(harm_done(battle_of(duel_over(thicket), delivered(delivery))), 0) << delivery;
    EXPECT_EQ(harm_done(battle_of(duel_over(thicket),
                                  delivered(delivery, {"regiments[0].at_cm=[400, 0]"}))),
              16)
        << delivery;
  }
}

TEST(LineOfSight, HillsRocksAndWallsHideABodyUnlessItIsTallOrFlies) {
  const auto fields = [](const std::vector<std::string>& overrides) {
    const auto on = [&](const std::string& field) {
      return battle_of(duel_over(field), overrides);
    };
    return std::vector{with_profile(on(map_with_band("open")), ridge_cm_at),
                       on(map_with_band("rock", 0, 1)),
                       on("[[obstacles]]\nat_cm = [0, 0]\nsize_cm = [50, 900]\n"),
                       on("[[obstacles]]\nshape = 'line'\npoints_cm = [[-300, -400], [0, 0], "
                          "[-300, 400]]\nthickness_cm = 10\n"),
                       on("[[obstacles]]\nshape = 'polygon'\npoints_cm = [[-300, 0], [0, -200], "
                          "[300, 0], [0, 200]]\n")};
  };
  for (const std::string& delivery : kDeliveries) {
    for (const std::string stature : {"height_cm=0", "height_cm=1600", "layers=air"}) {
      int field = 0;
      for (const sim::Scenario& scenario : fields(delivered(delivery, {"types.dummy." + stature})))
        EXPECT_EQ(harm_done(scenario), stature == "height_cm=0" ? 0 : 16)
            << delivery << ", " << stature << ", field " << field++;
    }
  }
}

TEST(LineOfSight, DoesNotSlipBetweenRocksThatTouchAtACorner) {
  for (const double aside_cm : {0.0, 3.0, 30.0}) {
    EXPECT_EQ(
        harm_done(battle_of("[map]\nlegend = { '.' = 'open', '#' = 'rock' }\nrows = ['#.....', "
                            "'.#....', '..#...', '...#..', '....#.', '.....#']\n" +
                            block_of("red", "sniper", {aside_cm - 215, -215}, 1, 1, kHolding) +
                            block_of("blue", "dummy", {aside_cm + 250, 250}))),
        0);
  }
}

TEST(LineOfSight, ReachesIntoTheMouthOfAConcavePolygonAndSoDoesAWalker) {
  const std::string cup =
      "[[obstacles]]\nshape = 'polygon'\npoints_cm = [[500, -400], [1500, -400], [1500, 400], "
      "[500, 400], [500, 200], [1300, 200], [1300, -200], [500, -200]]\n";
  EXPECT_EQ(harm_done(battle_of(duel_over(cup))), 16);
  in_each(kAllPlacings, battle_of(cup + walker_going(2000, 1000)), [](Stage& stage) {
    double least_x_cm = 2000;
    stage.run_to(400, [&] { least_x_cm = std::min(least_x_cm, stage.position(1).x); });
    EXPECT_LT(least_x_cm, 500);
    EXPECT_LT(distance(stage.position(1), {1000, 0}), 10);
  });
}

// The eyes are high enough to see over everything, so only the missile is in question.
TEST(Shots, OnlyALobClearsWhatAFlatShotCannot) {
  for (const std::string& delivery : kDeliveries) {
    const auto overrides = delivered(
        delivery, {"types.sniper.eye_height_cm=3000", "types.sniper.weapon.muzzle_height_cm=150"});
    const auto on = [&](const std::string& field) {
      return battle_of(duel_over(field), overrides);
    };
    for (const sim::Scenario& scenario :
         {with_profile(on(map_with_band("open")), ridge_cm_at), on(map_with_band("rock", 0, 1)),
          on("[[obstacles]]\nat_cm = [0, 0]\nsize_cm = [50, 900]\n")}) {
      Stage stage(scenario);
      EXPECT_EQ(events_until(stage, 80, sim::EventKind::kLaunch).size(),
                delivery == "ballistic" ? 2U : 0U)
          << delivery;
      EXPECT_EQ(kDummyHealth - stage.health(2), delivery == "ballistic" ? 16 : 0) << delivery;
    }
  }
}

TEST(Shots, ThatMissEndAtTheRockOrHillBehind) {
  const std::vector<std::string> wild{
      "types.sniper.weapon.scatter_cm=300", "types.sniper.weapon.cooldown_s=0.1",
      "regiments[1].at_cm=[-200, 0]", "regiments[0].at_cm=[-1500, 0]"};
  const auto bank_cm_at = [](double x_cm) { return std::clamp(x_cm * 3, 0.0, 900.0); };
  for (const sim::Scenario& scenario :
       {battle_of(duel_over(map_with_band("rock", 2, 3)), wild),
        with_profile(battle_of(duel_over(map_with_band("open")), wild), bank_cm_at)}) {
    Stage stage(scenario);
    const std::vector<sim::Event> impacts = events_until(stage, 150, sim::EventKind::kImpact);
    EXPECT_GT(std::ranges::count(impacts, sim::Uid{}, &sim::Event::unit), 20);
    for (const sim::Event& impact : impacts) EXPECT_LT(impact.at_subcm.x, sim::bounds::cm(310));
  }
}

TEST(Shots, AFastLobClearsAWallJustAsASlowOne) {
  for (const int speed_cm_s : {1'000, 30'000, 90'000}) {
    EXPECT_EQ(
        harm_done(battle_of(duel_over("[[obstacles]]\nat_cm = [0, 0]\nsize_cm = [50, "
                                      "900]\nheight_cm = 600\nblocks_sight = false\n"),
                            delivered("ballistic", {"types.sniper.weapon.cooldown_s=9",
                                                    "types.sniper.weapon.projectile_speed_cm_s=" +
                                                        std::to_string(speed_cm_s)}))),
        8)
        << speed_cm_s;
  }
}

TEST(Shots, ATowerShootsOverItsOwnWallButNotAtThoseCloseUnderIt) {
  const std::string fort =
      "[types.tower]\nradius_cm = 150\nimmovable = true\nweapon = { damage = 8, range_cm = 3000, "
      "cooldown_s = 1.5 }\n"
      "[[obstacles]]\nat_cm = [0, 0]\nsize_cm = [100, 2000]\nowner = 'red'\nhealth = 50\n";
  for (const std::string& delivery : kDeliveries) {
    const auto harm_at = [&](double tower_x_cm, double x_cm) {
      return harm_done(battle_of(
          fort + block_of("red", "tower", {tower_x_cm, 0}) + block_of("blue", "dummy", {x_cm, 0}),
          {"types.tower.weapon.delivery=" + delivery}));
    };
    EXPECT_EQ(harm_at(-250, 1500), 16) << delivery;
    EXPECT_EQ(harm_at(0, 1500), 16) << delivery;
    EXPECT_EQ(harm_at(-250, 95), 0) << delivery;
  }
}

TEST(Shots, AShooterMovesToWhereItsShotWillArrive) {
  const std::string glass =
      "[[obstacles]]\nat_cm = [700, 0]\nsize_cm = [50, 1000]\nheight_cm = 2000\nblocks_sight = "
      "false\n";
  for (const std::string& delivery : kDeliveries) {
    for (const std::string& keys :
         {order_to("attack_move", {-900, 0}), order_to("attack_move", {-900, 0}) + kInLine,
          std::string("order = { kind = 'attack_unit', target = 5 }"),
          kInLine + "order = { kind = 'attack_unit', target = 5 }"}) {
      SCOPED_TRACE(delivery + keys);
      Stage stage(battle_of(glass + block_of("red", "sniper", {-1000, 0}, 1, 4, keys) +
                                block_of("blue", "dummy", {1000, 0}),
                            delivered(delivery)));
      for (const sim::Event& impact : events_until(stage, 500, sim::EventKind::kImpact))
        ASSERT_EQ(impact.unit, sim::Uid{5});
      EXPECT_LT(stage.health(5), kDummyHealth - 4 * 8 * 4);
    }
  }
}

TEST(Shots, AShooterOrderedOverARidgeClimbsUntilItSees) {
  for (const std::string& delivery : kDeliveries) {
    Stage stage(
        with_profile(battle_of(map_with_band("open") +
                                   block_of("red", "sniper", {-1500, 0}, 1, 1,
                                            "order = { kind = 'attack_unit', target = 2 }") +
                                   block_of("blue", "dummy", {1500, 0}),
                               delivered(delivery)),
                     ridge_cm_at));
    for (const sim::Event& impact : events_until(stage, 400, sim::EventKind::kImpact))
      ASSERT_EQ(impact.unit, sim::Uid{2}) << delivery;
    EXPECT_LT(stage.health(2), kDummyHealth - 24) << delivery;
    EXPECT_LT(stage.position(1).x, 0) << delivery;
  }
}

}  // namespace
}  // namespace phalanx::behaviour
