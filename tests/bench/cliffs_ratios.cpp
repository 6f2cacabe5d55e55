#include "tests/bench/cliffs_ratios.h"

#include <malloc.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "sim/lifecycle/spawning.h"
#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

using sim::bounds::cm;

constexpr double kMostTimesPlain = 2;
constexpr int kCliffTicks = 120;

constexpr const char* kDart = R"(
[types.dart]
radius_cm = 5
mass = 0.1
speed_cm_s = 3000
acceleration_cm_s2 = 9000
)";

constexpr const char* kHorse = R"(
[types.horse]
radius_cm = 50
half_length_cm = 60
mass = 6
speed_cm_s = 1000
avoidance = true
)";

sim::Scenario under_version_2(const std::string& text) {
  return compile("rules_version = 2\n" + text);
}

std::string regiment_of(const std::string& type, const std::string& keys) {
  return "\n[[regiments]]\nteam = \"red\"\ntype = \"" + type + "\"\n" + keys + "\n";
}

// Across the first row of fronts.
std::string crossing(const std::string& type, const std::string& size) {
  return regiment_of(type, "at_cm = [-3000, 0]\nsize = " + size +
                               "\norder = { kind = \"move\", to_cm = [120000, 0] }");
}

// Deals the men of each line out to 16 types, which differ in size and mass.
sim::Scenario with_interleaved_types(sim::Scenario scenario) {
  constexpr std::int32_t kTypes = 16;
  const auto first_type = static_cast<std::int32_t>(scenario.types.size());
  for (std::int32_t index = 0; index < kTypes; ++index) {
    sim::UnitType type = scenario.type(scenario.regiments[index % 5 == 0 ? 0 : 4].type);
    type.name = "variant_" + std::to_string(index);
    type.radius_subcm -= cm(index) / 2;
    type.mass_milli += 50 * index;
    scenario.types.push_back(type);
  }
  for (const sim::Regiment& whole : std::exchange(scenario.regiments, {})) {
    if (whole.size_x == 1) {
      scenario.regiments.push_back(whole);
      continue;
    }
    for (std::int32_t index = 0; index < kTypes; ++index) {
      sim::Regiment& part = scenario.regiments.emplace_back(whole);
      part.type = sim::TypeId{first_type + index};
      for (std::int32_t man = index; man < whole.size_x * whole.size_y; man += kTypes)
        part.places_subcm.push_back(place_in_regiment(whole, man) - whole.at_subcm);
      part.size_x = static_cast<std::int32_t>(part.places_subcm.size());
      part.size_y = 1;
    }
  }
  return scenario;
}

// Horses on every tick, each spawn `apart_cm` from the one before.
sim::Scenario with_spawns(sim::Scenario scenario, std::int32_t count, std::int32_t apart_cm) {
  const auto horse = std::ranges::find(scenario.types, "horse", &sim::UnitType::name);
  const sim::TypeId type{static_cast<std::int32_t>(horse - scenario.types.begin())};
  for (std::int32_t tick = 1; tick <= kCliffTicks; ++tick) {
    const sim::Order order{.kind = sim::OrderKind::kSpawn,
                           .to_subcm = {cm(-30'000), cm(tick * apart_cm)},
                           .type = type,
                           .count = count};
    scenario.script.push_back({.tick = sim::Tick{tick}, .order = order});
  }
  return scenario;
}

sim::Scenario without_deaths(sim::Scenario scenario) {
  for (sim::UnitType& type : scenario.types) type.health_milli = sim::bounds::kHealthMilli.max;
  return scenario;
}

// The two take turns, so that a slow minute of the machine slows both.
void compare(const std::string& name, const sim::Scenario& awkward, const sim::Scenario& plain,
             Scoreboard& scores) {
  constexpr int kTicksInTurn = 10;
  TimedWorld first(awkward, 2);
  TimedWorld second(plain, 2);
  for (int ticks = 0; ticks < kCliffTicks; ticks += kTicksInTurn) {
    first.run(kTicksInTurn);
    second.run(kTicksInTurn);
  }
  std::printf("  %-46s %7.2f %7.2f %7.2f\n", name.c_str(), first.times().mean_ms(),
              first.times().quantile_ms(1), second.times().mean_ms());
  scores.at_most("cliff: " + name, first.times().mean_ms() / second.times().mean_ms(),
                 kMostTimesPlain);
}

double heap_mib() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

// Of a world in which so many blasts of 100 m land in a crowd of 40,000 at once.
double heap_mib_after_blasts(int blasts) {
  const std::string text = R"(
[types.victim]
radius_cm = 40
health = 1000000
[types.mage]
radius_cm = 40
sight_cm = 20000
weapon = { damage = 1, range_cm = 20000, cooldown_s = 10, area = "radial", area_radius_cm = 5000 }
[[regiments]]
team = "blue"
type = "victim"
at_cm = [11000, 0]
size = [200, 200]
)" + regiment_of("mage", "at_cm = [0, 0]\nsize = [10, " + std::to_string(blasts / 10) + "]");
  const double before = heap_mib();
  TimedWorld world(under_version_2(text), 2);
  world.run(30);
  if (std::ranges::min(world.world().state().units.health.values().first(40'000)) ==
      sim::bounds::kHealthMilli.max)
    throw std::runtime_error("no blast has landed");
  return heap_mib() - before;
}

}  // namespace

void compare_with_plain_battles(Scoreboard& scores) {
  std::printf("\n%-48s %7s %7s %7s\n", "Under rules version 2, on two threads, in ms", "mean",
              "worst", "plain");
  const std::string battle = battle_text(kUnits);
  const sim::Scenario plain = under_version_2(battle);
  const auto compare_text = [&](const std::string& name, const std::string& text) {
    compare(name, under_version_2(text), plain, scores);
  };
  compare_text("1,000 small, fast bodies", battle + kDart + crossing("dart", "[5, 200]"));
  compare_text("cells of 32 cm", "[grid]\ncell_size_cm = 32\n" + battle);
  compare("16 types interleaved", with_interleaved_types(plain), plain, scores);
  compare_text(
      "one large, one huge and one very fast body",
      battle + "[types.large]\nradius_cm = 250\n[types.huge]\nradius_cm = 1500\n" +
          "[types.bolt]\nradius_cm = 40\nspeed_cm_s = 30000\nacceleration_cm_s2 = 30000\n" +
          regiment_of("large", "at_cm = [6000, 0]\nsize = [1, 1]") +
          regiment_of("huge", "at_cm = [6000, 9000]\nsize = [1, 1]") + crossing("bolt", "[1, 1]"));
  compare("a giant among resting units",
          under_version_2(resting_text(kUnits) + "[types.giant]\nradius_cm = 1500\nmass = 5000\n" +
                          regiment_of("giant",
                                      "at_cm = [9000, 4500]\nsize = [1, 1]\n"
                                      "order = { kind = \"move\", to_cm = [9000, 20000] }")),
          under_version_2(resting_text(kUnits)), scores);
  compare("a spawn on every tick", with_spawns(under_version_2(battle + kHorse), 1, 300), plain,
          scores);
  compare("deaths on every tick", plain, without_deaths(plain), scores);

  const sim::Scenario skirmish = under_version_2(battle_text(4'000) + kHorse);
  compare("12,000 cavalry spawned on one point", with_spawns(skirmish, 100, 0),
          with_spawns(skirmish, 100, 3'000), scores);
  compare("10,000 capsules on one point",
          under_version_2(
              kHorse + regiment_of("horse", "at_cm = [0, 0]\nsize = [100, 100]\nspacing_cm = 0")),
          under_version_2(battle_text(8'000) + kHorse +
                          regiment_of("horse", "at_cm = [-30000, 0]\nsize = [40, 50]")),
          scores);

  const double few_mib = heap_mib_after_blasts(100);
  const double many_mib = heap_mib_after_blasts(1'000);
  std::printf("  blasts of 100 m at once: %.0f MiB of heap after 100, and %.0f after 1,000\n",
              few_mib, many_mib);
  scores.at_most("cliff: heap after 1,000 blasts of 100 m, over 100", many_mib / few_mib,
                 kMostTimesPlain);
}

}  // namespace phalanx::bench
