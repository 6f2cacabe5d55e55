// Bodies against each other and against the ground, where a studio's rules change them.
#include "tests/behaviour/armies.h"

namespace phalanx::behaviour {
namespace {

const std::string kLongMap = "[map]\ntile_cm = 6400\nrows = '....'\n";

TEST(Bodies, ThatARoadOrAStatusHastensStillPassThroughNobody) {
  const std::string posts = "[types.post]\nradius_cm = 40\nimmovable = true\n" +
                            block_of("blue", "post", {}, 1, 161, "spacing_cm = 40");
  for (const std::string& haste : {kLongMap + "legend.'.' = 'road'\n[ground.road]\ncost = 0.25\n",
                                   std::string("[statuses.haste]\nspeed = 4\n[[terrain]]\nat_cm = "
                                               "[0, 0]\nradius_cm = 9000\nstatus = 'haste'\n")}) {
    for (const double start_cm : {-6000, -6040, -6080, -6120}) {
      Stage stage(
          battle_of(joined({block_of("red", "runner", {start_cm, 0}, 1, 1,
                                     order_to("move", {2000, 0}) + "order.pathfind = false"),
                            posts, haste}),
                    {"types.runner.speed_cm_s=1200", "types.runner.acceleration_cm_s2=12000"}));
      stage.run_to(150);
      EXPECT_NEAR(stage.position(1).x, -80, 20) << haste;
    }
  }
}

TEST(Bodies, APileInTheAirDoesNotBuryAManBeneathIt) {
  Stage stage(battle_of("[types.bird]\nradius_cm = 40\nlayers = 'air'\n" +
                        block_of("red", "bird", {40, 40}, 20, 20, "spacing_cm = 0") +
                        block_of("blue", "runner", {40, 40})));
  stage.run_to(60);
  EXPECT_EQ(distance(stage.position(401), {40, 40}), 0);
}

TEST(Bodies, APatchThatOnlyGivesAStatusLeavesTheMudUnderIt) {
  const auto progress_cm = [](const std::string& patch) {
    Stage stage(battle_of(block_of("red", "runner", {}, 1, 1, order_to("move", {8000, 0})) +
                          kLongMap + "legend.'.' = 'mud'\n[statuses.wet]\n" + patch));
    stage.run_to(150);
    return stage.position(1).x;
  };
  EXPECT_NEAR(progress_cm(""), 800, 30);
  EXPECT_EQ(progress_cm("[[terrain]]\nat_cm = [0, 0]\nradius_cm = 9000\nstatus = 'wet'"),
            progress_cm(""));
}

TEST(Bodies, ALineOfWallFallsWhereItStood) {
  Stage stage(battle_of(
      block_of("red", "runner", {}) +
      "[[obstacles]]\nname = 'wall'\nshape = 'line'\npoints_cm = [[3000, 1000], [5000, 1000]]\n"
      "[[script]]\nat_s = 1\nteam = 'red'\norder = { kind = 'destroy_obstacle', obstacle = 'wall' "
      "}"));
  EXPECT_EQ(events_until(stage, 60, sim::EventKind::kObstacleDestroyed).at(0).at_subcm,
            at_cm(4000, 1000));
}

}  // namespace
}  // namespace phalanx::behaviour
