#include <algorithm>
#include <array>
#include <random>

#include "sim/state/troop_state.h"
#include "tests/behaviour/stage.h"

namespace phalanx::behaviour {
namespace {

using sim::OrderKind;
using std::to_string;

std::string walker(int radius_cm, const std::string& from, const std::string& to) {
  return "[types.walker]\nradius_cm = " + to_string(radius_cm) +
         "\n[[regiments]]\nteam = \"red\"\ntype = \"walker\"\nat_cm = " + from +
         "\norder = { to_cm = " + to + " }\n";
}

std::string box(double x, double y, double width, double height, const std::string& keys = "") {
  return "[[obstacles]]\nat_cm = [" + to_string(x) + ", " + to_string(y) + "]\nsize_cm = [" +
         to_string(width) + ", " + to_string(height) + "]\n" + keys + "\n";
}

// A pen of 20 m around the origin, with a gap in the middle of its east side.
std::string pen(double gap_cm, double thickness_cm, const std::string& keys = "") {
  const double side = 1000 - gap_cm / 2;
  return box(-1000, 0, 50, 2050, keys) + box(0, 1000, 2050, 50, keys) +
         box(0, -1000, 2050, 50, keys) + box(1000, 1000 - side / 2, thickness_cm, side, keys) +
         box(1000, side / 2 - 1000, thickness_cm, side, keys);
}

TEST(Paths, AGapFiftyCentimetresWiderThanTheBodyIsFoundAtAnyAngle) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 120; ++trial) {
    const int radius_cm = std::array{8, 20, 40, 65, 150, 300}[trial % 6];
    const int thickness_cm = trial % 5 == 0 ? 700 : 2 + static_cast<int>(random() % 200);
    const int turn_deg = static_cast<int>(random() % 360);
    const double shift_cm = static_cast<double>(random() % 10'000) / 7;
    Stage stage(scenario_in(walker(radius_cm, "[-300, 500]", "[2500, 900]") +
                            pen(2 * radius_cm + 50, thickness_cm)),
                {turn_deg, {shift_cm, -shift_cm}});
    stage.run_to(600);
    EXPECT_LT(distance(stage.position(1), {2500, 900}), 5) << "trial " << trial;
  }
}

TEST(Paths, AGapThatIsTooNarrowIsNotTried) {
  for (int turn_deg = 0; turn_deg < 90; turn_deg += 7) {
    Stage stage(scenario_in(walker(40, "[-500, 0]", "[500, 0]") + box(0, 1037, 4, 2000) +
                            box(0, -1037, 4, 2000)),
                {turn_deg});
    stage.run_to(450);
    EXPECT_LT(distance(stage.position(1), {500, 0}), 5) << turn_deg;
  }
}

TEST(Paths, APassageInTheTilesIsFoundByABodyThatJustFitsIt) {
  const std::string rows =
      "\"\"\"\n.....#.....\n.....#.....\n.....#.....\n.....###...\n.......#...\n#####.##...\n#####."
      ".....\n###########\n\"\"\"";
  for (const int tile_cm : {50, 100, 110, 333}) {
    const auto place = [&](double x, double y) {
      return "[" + to_string(x * tile_cm) + ", " + to_string(y * tile_cm) + "]";
    };
    Stage stage(scenario_in(walker(tile_cm / 2 - 1, place(1.5, 6.5), place(9.5, 6.5)) +
                            "[map]\norigin_cm = [0, 0]\ntile_cm = " + to_string(tile_cm) +
                            "\nlegend = { \".\" = \"open\", \"#\" = \"rock\" }\nrows = " + rows));
    stage.run_to(900);
    EXPECT_LT(distance(stage.position(1), {9.5 * tile_cm, 6.5 * tile_cm}), 5) << tile_cm;
  }
}

TEST(Paths, TheyLeadRoundPolygonsAndLinesOfWall) {
  const std::string cup = "points_cm = [[-800, 800], [400, 800], [400, -800], [-800, -800]";
  for (const std::string& shape :
       {"shape = \"line\"\n" + cup + "]",
        "shape = \"polygon\"\n" + cup + ", [-800, -600], [200, -600], [200, 600], [-800, 600]]"}) {
    in_each(kAllPlacings,
            scenario_in(walker(40, "[0, 0]", "[1000, 0]") + "[[obstacles]]\n" + shape),
            [](Stage& stage) {
              double least_x = 0;
              stage.run_to(360, [&] { least_x = std::min(least_x, stage.position(1).x); });
              EXPECT_LT(least_x, -800);
              EXPECT_LT(distance(stage.position(1), {1000, 0}), 5);
            });
  }
}

// 100 by 60 tiles, with scraps of wall in the east but none on the way to the tile (75, 30).
std::string rows_with_ruins(unsigned seed) {
  std::mt19937 random(seed);
  std::vector<std::string> rows(60, std::string(100, '.'));
  for (int scrap = 0; scrap < 70; ++scrap) {
    const std::size_t x = 55 + random() % 38;
    const std::size_t y = 8 + random() % 40;
    const bool runs_east = random() % 2 == 0;
    for (std::size_t tile = 0; tile < 5; ++tile)
      rows[y + (runs_east ? 0 : tile)][x + (runs_east ? tile : 0)] = '#';
  }
  rows[29].replace(50, 27, 27, '.');
  std::string text;
  for (const std::string& row : rows) text += row + "\n";
  return text;
}

TEST(Paths, ACrowdSentIntoRuinsComesToRestThere) {
  for (unsigned seed = 31; seed <= 34; ++seed) {
    Stage stage(scenario_in(
        joined({"[types.man]\nradius_cm = 30\n[[regiments]]\nteam = \"red\"\ntype = \"man\"\n"
                "at_cm = [2000, 3000]\nsize = [8, 25]\nspacing_cm = 100\n"
                "order = { to_cm = [7550, 3050] }\n"
                "[map]\norigin_cm = [0, 0]\ntile_cm = 100\n"
                "legend = { \".\" = \"open\", \"#\" = \"rock\" }\nrows = \"\"\"\n",
                rows_with_ruins(seed), "\"\"\""})));
    stage.run_to(2400);
    EXPECT_TRUE(stage.all_rest()) << seed;
    EXPECT_GT(std::ranges::min(stage.positions(1, 200), {}, &Point::x).x, 5'000) << seed;
  }
}

TEST(Paths, ACrowdUsesTheWidthOfAPassRoundACorner) {
  const std::string scene =
      "[types.man]\nradius_cm = 40\n[[regiments]]\nteam = \"red\"\ntype = \"man\"\nat_cm = [-3000, "
      "-4000]\nsize = [20, 20]\n"
      "jitter_cm = 8\norder = { to_cm = [3000, -4000] }\n" +
      box(0, -10000, 1000, 20000) + box(0, 11200, 1000, 20000);
  in_each(kSquarePlacings, scenario_in(scene), [](Stage& stage) {
    // Of those who pass the middle of the 12 m pass, by thirds of its width.
    std::array<int, 3> passed{};
    std::vector<Point> before = stage.positions(1, 400);
    stage.run_to(1400, [&] {
      const std::vector<Point> now = stage.positions(1, 400);
      for (std::size_t unit = 0; unit < now.size(); ++unit) {
        if (before[unit].x < 0 && now[unit].x >= 0)
          ++passed.at(static_cast<std::size_t>(now[unit].y / 400));
      }
      before = now;
    });
    EXPECT_GT(std::ranges::min(passed), 40) << passed[0] << " " << passed[1] << " " << passed[2];
    EXPECT_GT(std::ranges::min(before, {}, &Point::x).x, 500);
  });
}

const std::string kStormers = R"(
[types.man]
radius_cm = 40
weapon = { damage = 20, range_cm = 40 }
[[regiments]]
team = "red"
type = "man"
at_cm = [-2500, 0]
size = [3, 4]
order = { kind = "attack_move", to_cm = [1500, 0] }
[teams.blue]
)";

TEST(Paths, AttackersTakeANearGapAndOtherwiseBreakThrough) {
  for (const auto& [half_length_cm, breaks] : {std::pair(1000, false), std::pair(15000, true)}) {
    in_each(kAllPlacings,
            scenario_in(kStormers +
                        box(0, 0, 100, 2 * half_length_cm, "health = 600\nowner = \"blue\"")),
            [&, breaks = breaks](Stage& stage) {
              stage.run_to(900);
              EXPECT_EQ(stage.world().state().obstacles.size(), breaks ? 0U : 1U);
              EXPECT_LT(distance(middle_of(stage.positions(1, 12)), {1500, 0}), 100);
            });
  }
}

TEST(Paths, AttackersBreakAWallThatIsBuiltInTheirWayButNeverTheirOwn) {
  for (const std::string builder : {"blue", "red"}) {
    const std::string scene =
        joined({kStormers, box(0, 0, 100, 30000, "name = 'wall'\npresent = false\nhealth = 300"),
                "[[script]]\nat_s = 2\nteam = '", builder,
                "'\norder = { kind = 'place_obstacle', obstacle = 'wall', to_cm = [0, 0] }"});
    Stage stage(scenario_in(scene));
    stage.run_to(builder == "red" ? 3000 : 750);
    EXPECT_EQ(stage.world().state().obstacles.size(), builder == "red" ? 1U : 0U);
    EXPECT_LT(distance(middle_of(stage.positions(1, 12)), {1500, 0}), 100) << builder;
  }
}

// Blue crosses a field of walls. Red has 300 single units, a gate and a pile of bricks in another.
sim::Scenario two_fields() {
  std::string text =
      "[types.man]\nradius_cm = 40\n[[regiments]]\nteam = \"blue\"\ntype = \"man\"\nat_cm = "
      "[-6000, 0]\nsize = [5, 5]\n";
  for (int unit = 0; unit < 300; ++unit)
    text += "[[regiments]]\nteam = \"red\"\ntype = \"man\"\nat_cm = [-4000, " +
            to_string(20000 + 100 * unit) + "]\n";
  text += box(0, 0, 200, 200, "name = \"brick\"\npresent = false") +
          box(0, 35000, 100, 600, "owner = \"red\"") + box(0, 27350, 100, 14700) +
          box(0, 42650, 100, 14700);
  for (int wall = 0; wall < 4; ++wall)
    text += box(-3000 + 2000 * wall, wall % 2 == 0 ? 1500 : -1500, 100, 6000);
  return scenario_in(text +
                     "[teams.red.spawn]\nbudget = 100000\nobstacles = "
                     "[\"brick\"]\n[victory]\nannihilation = false");
}

std::vector<sim::TeamOrder> red_mischief(sim::TeamId red, int tick) {
  std::vector<sim::TeamOrder> orders;
  for (int unit = 0; tick == 1 && unit < 300; ++unit)
    orders.push_back({red, for_regiment(unit + 2, {.kind = OrderKind::kPatrol,
                                                   .to_subcm = at_cm(4000, 20000 + 100 * unit)})});
  if (tick % 3 == 0) {
    orders.push_back({red,
                      {.kind = OrderKind::kPlaceObstacle,
                       .to_subcm = at_cm(tick * 37 % 6000 - 3000, 20000 + tick * 811 % 30000),
                       .obstacle = sim::ObstacleId{1}}});
  }
  if (tick % 10 == 0)
    orders.push_back(
        {red,
         {.kind = tick % 20 == 0 ? OrderKind::kCloseObstacle : OrderKind::kOpenObstacle,
          .obstacle = sim::ObstacleId{2}}});
  return orders;
}

TEST(Paths, NothingThatOneAllianceOrdersOrBuildsDelaysAnothers) {
  const auto arrival_tick = [](bool with_mischief) {
    Stage stage(two_fields());
    sim::World& world = stage.world();
    const sim::TeamId blue = world.scenario().find_team("blue").value();
    const sim::TeamId red = world.scenario().find_team("red").value();
    const auto blue_arrived = world.state().units.arrived.values().first(25);
    for (int tick = 1; tick < 3000; ++tick) {
      std::vector<sim::TeamOrder> orders =
          with_mischief ? red_mischief(red, tick) : std::vector<sim::TeamOrder>{};
      if (tick == 30)
        orders.push_back(
            {blue, for_regiment(1, {.kind = OrderKind::kMove, .to_subcm = at_cm(6000, 0)})});
      world.step({sim::Tick{tick}, orders});
      if (tick > 30 && std::ranges::count(blue_arrived, 0) == 0) break;
    }
    EXPECT_EQ(world.state().obstacles.size() > 400, with_mischief);
    EXPECT_LT(distance(middle_of(stage.positions(1, 25)), {6000, 0}), 100);
    return stage.tick();
  };
  const int in_peace = arrival_tick(false);
  const int in_mischief = arrival_tick(true);
  RecordProperty("ticks_later", in_mischief - in_peace);
  EXPECT_NEAR(in_mischief, in_peace, 5);
}

TEST(Paths, AWorldRestoredWhileUnitsWaitForThemGoesOnTheSame) {
  Stage stage(two_fields());
  sim::World& world = stage.world();
  const sim::TeamId red = world.scenario().find_team("red").value();
  int ticks_in_debt = 0;
  for (int tick = 1; tick <= 45; ++tick) {
    sim::World restored = sim::World::restore(world.scenario(), world.snapshot()).value();
    const sim::TickInput input{sim::Tick{tick}, red_mischief(red, tick)};
    world.step(input);
    restored.step(input);
    ASSERT_EQ(restored.hashes(), world.hashes()) << tick;
    ticks_in_debt +=
        std::ranges::max(world.troop_state()->conduct.waiting_since_tick.values()) > 0 ? 1 : 0;
  }
  EXPECT_GT(ticks_in_debt, 0) << "nobody had to wait";
}

}  // namespace
}  // namespace phalanx::behaviour
