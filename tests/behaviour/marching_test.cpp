#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "tests/behaviour/stage.h"

namespace phalanx::behaviour {
namespace {

using sim::OrderKind;

const std::string kTypes = R"(
[types.man]
radius_cm = 40
[types.plodder]
radius_cm = 40
speed_cm_s = 200
[types.rider]
radius_cm = 50
half_length_cm = 60
mass = 6
speed_cm_s = 1000
acceleration_cm_s2 = 900
turn_deg_s = 200
)";

std::string regiment(const std::string& type, const std::string& keys) {
  return "[[regiments]]\nteam = \"red\"\ntype = \"" + type + "\"\n" + keys + "\n";
}

// 40 men wide and 4 deep, facing +y.
const std::string kLine =
    kTypes +
    regiment("man", "at_cm = [0, 0]\nsize = [40, 4]\nfacing_deg = 90\nformation = \"line\"");

sim::Order move_to(double x, double y) {
  return for_regiment(1, {.kind = OrderKind::kMove, .to_subcm = at_cm(x, y)});
}

// The root mean square of each unit's distance from where it would be in the first shape, moved and
// turned to fit best.
double stray_cm(const std::vector<Point>& shape, const std::vector<Point>& now) {
  const Point old_middle = middle_of(shape);
  const Point middle = middle_of(now);
  double along = 0;
  double across = 0;
  double squares = 0;
  for (std::size_t unit = 0; unit < shape.size(); ++unit) {
    const Point a{shape[unit].x - old_middle.x, shape[unit].y - old_middle.y};
    const Point b{now[unit].x - middle.x, now[unit].y - middle.y};
    along += a.x * b.x + a.y * b.y;
    across += a.x * b.y - a.y * b.x;
    squares += a.x * a.x + a.y * a.y + b.x * b.x + b.y * b.y;
  }
  return std::sqrt(std::max(0.0, squares - 2 * std::hypot(along, across)) /
                   static_cast<double>(shape.size()));
}

bool is_the_line(const std::vector<Point>& points) {
  const Point size = size_of(points);
  return std::abs(size.x - 3900) < 100 && size.y < 400;
}

TEST(Formation, ALineWheelsOntoItsWayWithoutLosingItsShape) {
  for (const std::string& field :
       {std::string(), std::string("[[obstacles]]\nat_cm = [-9000, 0]\nradius_cm = 100")}) {
    in_each(kSquarePlacings, scenario_in(kLine + field), [](Stage& stage) {
      const std::vector<Point> shape = stage.positions(1, 160);
      const double bearing = 15 * std::numbers::pi / 180;
      const Point goal{8000 * std::cos(bearing), 8000 * std::sin(bearing)};
      stage.give(0, move_to(goal.x, goal.y));
      double worst = 0;
      stage.run_to(1100,
                   [&] { worst = std::max(worst, stray_cm(shape, stage.positions(1, 160))); });
      RecordProperty("worst_stray_cm", static_cast<int>(std::ceil(worst)));
      EXPECT_LT(worst, 100);
      EXPECT_TRUE(stage.all_rest());
      EXPECT_LT(distance(middle_of(stage.positions(1, 160)), goal), 10);
      EXPECT_NEAR(size_of(stage.positions(1, 160)).y,
                  3900 * std::cos(bearing) + 300 * std::sin(bearing), 30);
    });
  }
}

TEST(Formation, ALineFacesAboutAndDoesNotWheelForAReversal) {
  in_each(kSquarePlacings, scenario_in(kLine), [](Stage& stage) {
    stage.give(0, move_to(0, -4000));
    stage.run_to(400, [&] { ASSERT_TRUE(is_the_line(stage.positions(1, 160))) << stage.tick(); });
    EXPECT_LT(distance(middle_of(stage.positions(1, 160)), {0, -4000}), 10);
  });
}

TEST(Formation, ALineCrossesASixMetreBridgeAbreastAndIsSoonALineAgain) {
  const std::string river = R"(
[[obstacles]]
at_cm = [10300, 4000]
size_cm = [20000, 1500]
[[obstacles]]
at_cm = [-10300, 4000]
size_cm = [20000, 1500])";
  for (const double goal_y : {6000, 9000, 20000}) {
    in_each(kSquarePlacings, scenario_in(kLine + river), [&](Stage& stage) {
      stage.give(0, move_to(0, goal_y));
      const auto count_between = [&](double low, double high) {
        return std::ranges::count_if(stage.positions(1, 160),
                                     [&](Point at) { return at.y > low && at.y < high; });
      };
      std::ptrdiff_t most_on_the_bridge = 0;
      while (count_between(4750, 1e9) < 160 && stage.tick() < 900) {
        stage.run_to(stage.tick() + 1);
        most_on_the_bridge = std::max(most_on_the_bridge, count_between(3250, 4750));
      }
      EXPECT_LT(stage.tick(), 900);
      EXPECT_GT(most_on_the_bridge, 60) << "four abreast at least";
      const int last_over_tick = stage.tick();
      while (!is_the_line(stage.positions(1, 160)) && stage.tick() < last_over_tick + 900)
        stage.run_to(stage.tick() + 1);
      RecordProperty("ticks_to_form_again", stage.tick() - last_over_tick);
      stage.run_to(last_over_tick + 15 * 30);
      EXPECT_TRUE(is_the_line(stage.positions(1, 160))) << "on the way to " << goal_y;
    });
  }
}

TEST(Formation, ALinePartsRoundARockAndClosesAgain) {
  in_each(kSquarePlacings,
          scenario_in(kLine + "[[obstacles]]\nat_cm = [100, 2500]\nradius_cm = 250"),
          [](Stage& stage) {
            stage.give(0, move_to(0, 12000));
            stage.run_to(
                720, [&] { ASSERT_GT(size_of(stage.positions(1, 160)).x, 3800) << stage.tick(); });
            EXPECT_TRUE(is_the_line(stage.positions(1, 160)));
            EXPECT_GT(middle_of(stage.positions(1, 160)).y, 5500);
          });
}

TEST(Formation, AnOrderGivesItsFrontageAndFacing) {
  in_each(kSquarePlacings, scenario_in(kLine), [](Stage& stage) {
    sim::Order order = move_to(3000, 3000);
    order.frontage_subcm = at_cm(2000, 0).x;
    order.facing_q16 = 0;
    stage.give(0, order);
    stage.run_to(1100);
    const std::vector<Point> line = stage.positions(1, 160);
    EXPECT_NEAR(size_of(line).y, 1900, 30);
    EXPECT_NEAR(size_of(line).x, 700, 30);
    EXPECT_NEAR(std::ranges::max(line, {}, &Point::x).x, 3000, 30)
        << "the point is on its front rank";
  });
}

TEST(Formation, AnOrderOnEveryTickDoesNotHoldItUp) {
  const sim::Scenario scenario =
      scenario_in(kLine + "[[obstacles]]\nat_cm = [9000, 0]\nradius_cm = 100");
  in_each(kSquarePlacings, scenario, [](Stage& stage) {
    while (stage.tick() < 300) stage.give(0, move_to(0, 10'000 + stage.tick()));
    EXPECT_GT(middle_of(stage.positions(1, 160)).y, 3300);
  });
}

TEST(Formation, AChangeOfShapeKeepsItsWaypoints) {
  for (const sim::Formation shape : {sim::Formation::kBox, sim::Formation::kNone}) {
    Stage stage(scenario_in(kLine));
    sim::Order then = move_to(3000, 2000);
    then.queued = true;
    stage.give(0, move_to(0, 2000));
    stage.give(0, then);
    stage.give(0, for_regiment(1, {.kind = OrderKind::kSetFormation, .formation = shape}));
    stage.run_to(1200);
    EXPECT_LT(distance(middle_of(stage.positions(1, 160)), {3000, 2000}), 200);
    EXPECT_EQ(stage.units().order.in_formation[sim::Slot{0}] != 0, shape != sim::Formation::kNone);
  }
}

TEST(Formation, AQueuedFrontageMakesALineOnlyWhenItsTurnComes) {
  Stage stage(scenario_in(kLine, {"regiments[0].formation=wedge"}));
  const auto formation = [&] { return stage.world().state().regiments.formation[sim::Slot{0}]; };
  sim::Order then = move_to(0, 6000);
  then.queued = true;
  then.frontage_subcm = sim::bounds::cm(3000);
  stage.give(0, move_to(0, 3000));
  stage.give(0, then);
  stage.run_to(100);
  EXPECT_EQ(formation(), raw(sim::Formation::kWedge));
  stage.run_to(1500);
  EXPECT_EQ(formation(), raw(sim::Formation::kLine));
  EXPECT_NEAR(size_of(stage.positions(1, 160)).x, 3000, 200);
}

TEST(Formation, WalkingIsHalfOfRunning) {
  const auto covered_cm = [](bool walk) {
    Stage stage(scenario_in(kLine));
    sim::Order order = move_to(0, 20000);
    order.walk = walk;
    stage.give(0, order);
    stage.run_to(300);
    return middle_of(stage.positions(1, 160)).y;
  };
  EXPECT_GT(covered_cm(false), 3300);
  EXPECT_NEAR(covered_cm(true) / covered_cm(false), 0.5, 0.04);
}

TEST(Formation, OneOrderLaysRegimentsAlongALineAndKeepsThemAtOnePace) {
  const std::string army = kTypes +
                           regiment("man", "at_cm = [-1500, 0]\nsize = [10, 8]\nfacing_deg = 90") +
                           regiment("plodder", "at_cm = [0, 0]\nsize = [10, 8]\nfacing_deg = 90") +
                           regiment("rider", "at_cm = [1500, 0]\nsize = [5, 4]\nfacing_deg = 90");
  in_each(kSquarePlacings, scenario_in(army), [](Stage& stage) {
    sim::Order order{.kind = OrderKind::kMove,
                     .units = {.kind = sim::SelectionKind::kUids},
                     .to_subcm = at_cm(0, 9000)};
    for (int uid = 1; uid <= 180; ++uid) order.units.uids.push_back(sim::Uid{uid});
    order.frontage_subcm = at_cm(5000, 0).x;
    order.facing_q16 = sim::kFullTurnQ16 / 4;
    stage.give(0, order);
    stage.run_to(1000);
    const std::vector<Point> middles{middle_of(stage.positions(1, 80)),
                                     middle_of(stage.positions(81, 160)),
                                     middle_of(stage.positions(161, 180))};
    EXPECT_LT(size_of(middles).y, 900);
    EXPECT_LT(middles[0].y, 7000);
    stage.run_to(1900);
    EXPECT_TRUE(stage.all_rest());
    EXPECT_NEAR(size_of(stage.positions(1, 180)).x, 5000, 200);
    for (const auto& [first, last] : {std::pair(1, 80), std::pair(81, 160), std::pair(161, 180)})
      EXPECT_NEAR(std::ranges::max(stage.positions(first, last), {}, &Point::y).y, 9000, 30);
    EXPECT_LT(middle_of(stage.positions(1, 80)).x, middle_of(stage.positions(81, 160)).x);
  });
}

TEST(Formation, RanksCloseFromTheRearAsMenLeave) {
  Stage stage(scenario_in(kLine));
  stage.run_to(5);
  sim::Order away{.kind = OrderKind::kMove,
                  .units = {.kind = sim::SelectionKind::kUids},
                  .to_subcm = at_cm(0, 4000)};
  // Half of the front rank, which has the last UIDs.
  for (int uid = 141; uid <= 160; ++uid) away.units.uids.push_back(sim::Uid{uid});
  stage.give(0, away);
  stage.run_to(500);
  const std::vector<Point> left = stage.positions(1, 140);
  EXPECT_TRUE(is_the_line(left));
  EXPECT_EQ(std::ranges::count_if(left, [](Point at) { return at.y > 100; }), 40);
  EXPECT_EQ(std::ranges::count_if(left, [](Point at) { return at.y < -100; }), 20);
}

TEST(Formation, ALineKeepsItsPlacesThoughAPatrolCrossesItAgainAndAgain) {
  Stage stage(scenario_in(kTypes +
                          regiment("man", "at_cm = [0, 0]\nsize = [3, 12]\nformation = 'line'") +
                          regiment("man",
                                   "at_cm = [-2500, 0]\nsize = [4, 8]\nformation = 'line'\n"
                                   "order = { kind = 'patrol', to_cm = [2500, 0] }")));
  const std::vector<Point> places = stage.positions(1, 36);
  double furthest_cm = 0;
  stage.run_to(3600, [&] {
    for (const Point man : stage.positions(1, 36))
      furthest_cm = std::max(furthest_cm, std::abs(man.x));
  });
  EXPECT_LT(furthest_cm, 1200);
  stage.give(0, for_regiment(2, {.kind = OrderKind::kMove, .to_subcm = at_cm(0, 5000)}));
  stage.run_to(4200);
  // Some have traded theirs.
  for (const Point place : places) {
    EXPECT_TRUE(std::ranges::any_of(stage.positions(1, 36),
                                    [&](Point man) { return distance(man, place) < 50; }));
  }
}

TEST(Formation, OneThatIsTakenOnTheWayHoldsForTheWaypointsThatWereQueued) {
  sim::Order along_a_line = move_to(0, 2000);
  along_a_line.frontage_subcm = sim::bounds::cm(4000);
  along_a_line.queued = true;
  sim::Order then = move_to(5000, 2000);
  then.queued = true;
  const sim::Order form_line =
      for_regiment(1, {.kind = OrderKind::kSetFormation, .formation = sim::Formation::kLine});
  for (const auto& orders : {std::array{along_a_line, then}, std::array{then, form_line}}) {
    Stage stage(scenario_in(kTypes + regiment("man", "at_cm = [0, 0]\nsize = [10, 10]")));
    stage.give(0, move_to(0, 1000));
    for (const sim::Order& order : orders) stage.give(0, order);
    stage.run_to(2000);
    const Point size = size_of(stage.positions(1, 100));
    EXPECT_LT(distance(middle_of(stage.positions(1, 100)), {5000, 2000}), 200);
    EXPECT_GT(size.y, 2 * size.x);
  }
}

TEST(Formation, AChangeOfShapeDoesNotSendAllAfterAScout) {
  Stage stage(scenario_in(kLine));
  sim::Order errand = move_to(0, 6000);
  errand.units = {.kind = sim::SelectionKind::kUids, .uids = {sim::Uid{1}}};
  stage.give(0, errand);
  stage.give(
      0, for_regiment(1, {.kind = OrderKind::kSetFormation, .formation = sim::Formation::kBox}));
  stage.run_to(900);
  EXPECT_LT(distance(middle_of(stage.positions(1, 160)), {}), 200);
}

TEST(Formation, TwoFriendlyLinesPassThroughEachOther) {
  const std::string other = regiment("man",
                                     "at_cm = [0, 3000]\nsize = [40, 4]\nfacing_deg = "
                                     "270\nformation = \"line\"\norder = { to_cm = [0, -1000] }");
  in_each(kSquarePlacings, scenario_in(kLine + other), [](Stage& stage) {
    stage.give(0, move_to(0, 4000));
    stage.run_to(750);
    EXPECT_TRUE(stage.all_rest());
    EXPECT_TRUE(is_the_line(stage.positions(1, 160)));
    EXPECT_TRUE(is_the_line(stage.positions(161, 320)));
    EXPECT_NEAR(middle_of(stage.positions(1, 160)).y, 4000, 20);
  });
}

TEST(Formation, ALineThatIsSentAtAnotherMeetsItSquarely) {
  const std::string scene = R"(
[types.man]
radius_cm = 40
health = 10000
weapon = { range_cm = 40 }
[[regiments]]
team = "red"
type = "man"
at_cm = [600, -2500]
size = [20, 3]
formation = "line"
order = { kind = "attack_regiment", target_regiment = "post" }
[[regiments]]
name = "post"
team = "blue"
type = "man"
at_cm = [-600, 1000]
size = [40, 3]
facing_deg = 270
stance = "hold_ranks"
)";
  in_each(kSquarePlacings, scenario_in(scene), [](Stage& stage) {
    while (std::ranges::max(stage.positions(1, 60), {}, &Point::y).y < 500 && stage.tick() < 600)
      stage.run_to(stage.tick() + 1);
    const Point size = size_of(stage.positions(1, 60));
    EXPECT_LT(stage.tick(), 600);
    EXPECT_NEAR(size.x, 1900, 150) << "it began facing its target, and kept its width";
    EXPECT_LT(size.y, 650);
  });
}

TEST(Group, CavalryKeepsTogetherThroughWaypoints) {
  for (const std::string formation : {"none", "wedge"}) {
    const std::string keys =
        joined({"at_cm = [0, 0]\nsize = [5, 5]\njitter_cm = 8\nformation = '", formation, "'"});
    const std::string riders = joined(
        {kTypes, regiment("rider", keys), "[[obstacles]]\nat_cm = [3000, 100]\nradius_cm = 300"});
    in_each(kAllPlacings, scenario_in(riders), [&](Stage& stage) {
      for (const Point waypoint :
           {Point{6000, 0}, Point{6000, 6000}, Point{0, 3000}, Point{6000, 3000}}) {
        sim::Order order = move_to(waypoint.x, waypoint.y);
        order.queued = true;
        stage.give(0, order);
      }
      double widest = 0;
      stage.run_to(1700, [&] {
        const Point size = size_of(stage.positions(1, 25));
        widest = std::max({widest, size.x, size.y});
      });
      EXPECT_LT(widest, 3000) << formation;
      EXPECT_LT(distance(middle_of(stage.positions(1, 25)), {6000, 3000}), 100) << formation;
    });
  }
}

TEST(Group, ALineOfIdleEnemiesOfLikeMassCannotBeWalkedThrough) {
  const std::string lane =
      kTypes +
      regiment("man",
               "at_cm = [-1500, 0]\nsize = [6, 5]\njitter_cm = 10\norder = { to_cm = [3000, 0] }") +
      R"(
[[regiments]]
team = "blue"
type = "man"
at_cm = [0, 0]
size = [2, 6]
[[obstacles]]
at_cm = [0, 5300]
size_cm = [3000, 10000]
[[obstacles]]
at_cm = [0, -5300]
size_cm = [3000, 10000])";
  in_each(kSquarePlacings, scenario_in(lane), [](Stage& stage) {
    stage.run_to(1800);
    EXPECT_LT(std::ranges::max(stage.positions(1, 30), {}, &Point::x).x,
              std::ranges::max(stage.positions(31, 42), {}, &Point::x).x);
    EXPECT_LT(middle_of(stage.positions(31, 42)).x, 300);
  });
}

TEST(Crowd, TwoWhoDodgeToTheSameSideDoNotRunOffTogether) {
  const std::string blocks = kTypes + R"(
[[regiments]]
team = "red"
type = "man"
at_cm = [-400, 0]
size = [6, 12]
spacing_cm = 100
jitter_cm = 8
order = { to_cm = [3600, 0] }
[[regiments]]
team = "blue"
type = "man"
at_cm = [400, 0]
size = [6, 12]
spacing_cm = 100
jitter_cm = 8
order = { to_cm = [-3600, 0] }
)";
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Stage stage(scenario_in(blocks), {.seed = seed});
    stage.run_to(240, [&] { ASSERT_LT(size_of(stage.positions(1, 144)).y, 2'600) << seed; });
  }
}

}  // namespace
}  // namespace phalanx::behaviour
