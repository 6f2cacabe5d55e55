#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

constexpr int kFronts = kUnits / 4'000;

// Twenty officers behind each side of each of the battle's fronts: one unit in a hundred.
std::string battle_with_officers() {
  std::string text = "rules_version = 2\n" + battle_text(kUnits) +
                     "[types.officer]\nradius_cm = 40\nhealth = 10000\n";
  for (int front = 0; front < kFronts; ++front) {
    for (const int side : {-1, 1}) {
      text += std::string("[[regiments]]\ntype = 'officer'\nteam = '") +
              (side < 0 ? "red" : "blue") + "'\nsize = [1, 20]\nspacing_cm = 2100\nat_cm = [" +
              std::to_string(front % 10 * 12'000 + side * 900) + ", " +
              std::to_string(front / 10 * 45'000) + "]\n";
    }
  }
  return text;
}

// Nobody routs and the statuses are slight, so that both worlds fight much the same battle. The
// auras cover nearly everybody, and the ground gives a status on every fifth front.
std::string studio_rules() {
  std::string text = R"(
[types.officer.auras.led]
radius_cm = 1500
[statuses]
led = { morale = 20 }
weary = { speed = 0.99, damage_taken = 1.01 }
)";
  for (const char* type : {"veteran", "levy", "archer", "officer"})
    text += std::string("[types.") + type + ".morale]\nlevel = 1000\n";
  for (int front = 1; front < kFronts; front += 5) {
    text += "[[terrain]]\nstatus = 'weary'\nsize_cm = [6000, 44000]\nat_cm = [" +
            std::to_string(front % 10 * 12'000) + ", " + std::to_string(front / 10 * 45'000) +
            "]\n";
  }
  return text;
}

double percent_with_status(const sim::World& world, std::size_t status) {
  const sim::Units& units = world.state().units;
  double having = 0;
  for (const sim::Slot unit : units.slots())
    having += static_cast<double>(world.game().status_bits(unit) >> status & 1U);
  return 100 * having / static_cast<double>(units.size());
}

}  // namespace

void measure_studio_rules(Scoreboard& scores) {
  TimedWorld plain(compile(battle_with_officers()), 2);
  TimedWorld ruled(compile(battle_with_officers() + studio_rules()), 2);
  plain.run(kBattleWarmUpTicks).forget_times();
  ruled.run(kBattleWarmUpTicks).forget_times();
  // In turns, so that a disturbance of the machine falls on both.
  for (int tick = 0; tick < kBattleTicks; ++tick) {
    plain.step();
    ruled.step();
  }
  std::printf("\nThe battle without and with a studio's rules, on two threads\n");
  std::printf("  %.0f%% are in an aura, and %.0f%% have the other status\n",
              percent_with_status(ruled.world(), 0), percent_with_status(ruled.world(), 1));
  print_phases({{"without", &plain.times()}, {"with", &ruled.times()}});
  scores.at_most("morale, auras and a status over none",
                 ruled.times().mean_ms() / plain.times().mean_ms(), 1.15);
}

}  // namespace phalanx::bench
