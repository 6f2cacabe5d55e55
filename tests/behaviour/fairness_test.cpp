// Neither the side of the field nor the order of UIDs may decide a mirrored battle.
#include <cmath>
#include <cstdlib>

#include "tests/behaviour/armies.h"

namespace phalanx::behaviour {
namespace {

constexpr const char* kMirroredArms = R"(
[combat]
flank_multiplier = 1.5
rear_multiplier = 2
[types.spearman]
radius_cm = 40
weapon = { damage = 20, range_cm = 130, cooldown_s = 1.2, windup_s = 0.4, brace = 0.5 }
[types.horseman]
radius_cm = 50
half_length_cm = 60
mass = 6
speed_cm_s = 900
health = 200
weapon = { damage = 25, range_cm = 110, charge = 0.5 }
)";

// The first army stands on the negative side of the axis. Both get their UIDs in the order of x and
// y.
std::string mirrored_army(const std::string& team, double side, bool along_x,
                          const std::string& shape) {
  const auto point = [&](double depth_cm, double aside_cm) {
    return along_x ? Point{side * depth_cm, aside_cm} : Point{aside_cm, side * depth_cm};
  };
  const auto arm = [&](const std::string& type, double depth_cm, double aside_cm, int ranks,
                       int files) {
    return block_of(team, type, point(depth_cm, aside_cm), along_x ? ranks : files,
                    along_x ? files : ranks,
                    "jitter_cm = 15\n" + shape + order_to("attack_move", point(-600, aside_cm)));
  };
  return arm("footman", 700, -300, 2, 5) + arm("spearman", 700, 300, 2, 4) +
         arm("archer", 1300, 0, 1, 6) + arm("horseman", 1200, 900, 1, 3);
}

// PHALANX_FAIRNESS_BATTLES asks for a longer run.
int mirrored_battles() {
  const char* const asked =
      std::getenv("PHALANX_FAIRNESS_BATTLES");  // NOLINT(concurrency-mt-unsafe)
  return asked != nullptr ? std::stoi(asked) : 16;
}

void expect_fair(bool along_x, const std::string& shape) {
  const sim::Scenario scenario =
      battle_of(kMirroredArms + mirrored_army("red", -1, along_x, shape) +
                mirrored_army("blue", 1, along_x, shape));
  const int battles = mirrored_battles();
  int first_wins = 0;
  int undecided = 0;
  double sum = 0;
  double squares = 0;
  for (int seed = 1; seed <= battles; ++seed) {
    Stage stage(scenario, {.seed = static_cast<std::uint64_t>(seed)});
    while (stage.tick() < 1500 && stage.health(1, 27) > 0 && stage.health(28, 54) > 0)
      stage.run_to(stage.tick() + 30);
    const double lead = stage.health(1, 27) - stage.health(28, 54);
    first_wins += lead > 0 ? 1 : 0;
    undecided += stage.health(1, 27) > 0 && stage.health(28, 54) > 0 ? 1 : 0;
    sum += lead;
    squares += lead * lead;
  }
  testing::Test::RecordProperty("first_wins", first_wins);
  // Three standard errors.
  EXPECT_LE(std::abs(sum), 3 * std::sqrt(squares))
      << "the first army won " << first_wins << " of " << battles;
  EXPECT_LE(undecided, battles / 5);
}

TEST(Fairness, WestAgainstEastLoose) { expect_fair(true, ""); }
TEST(Fairness, SouthAgainstNorthLoose) { expect_fair(false, ""); }
TEST(Fairness, WestAgainstEastInFormation) { expect_fair(true, kInLine); }
TEST(Fairness, SouthAgainstNorthInFormation) { expect_fair(false, kInLine); }

}  // namespace
}  // namespace phalanx::behaviour
