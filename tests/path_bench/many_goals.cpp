#include <malloc.h>

#include <algorithm>
#include <random>

#include "sim/state/troop_state.h"
#include "sim/terrain/terrain.h"
#include "tests/bench/country.h"
#include "tests/bench/timed_world.h"
#include "tests/path_bench/sections.h"

namespace phalanx::bench {
namespace {

using sim::Vec2;
using sim::bounds::cm;

constexpr int kRegiments = 500;
constexpr Vec2 kRegimentSize{20, 10};

// With room for a regiment.
Vec2 open_place(std::mt19937& random, const sim::TileMap& tiles) {
  for (;;) {
    const Vec2 place{static_cast<std::int32_t>(random() % cm(100 * kCountrySideTiles)),
                     static_cast<std::int32_t>(random() % cm(100 * kCountrySideTiles))};
    if (!tiles.may_block(sim::Rect::around(place, cm(1'200)), sim::kGroundLayer)) return place;
  }
}

// A regiment in formation has its path when its anchor has, and a loose one when all its units
// have.
int regiments_without_a_path(const sim::World& world) {
  const sim::State& state = world.state();
  const sim::TroopState& troops = *world.troop_state();
  int count = 0;
  for (const sim::Slot regiment : state.regiments.slots()) {
    bool waits = troops.anchors.march_of(regiment) == sim::March::kMarching &&
                 troops.anchors.path[regiment] == 0;
    for (const sim::Slot unit : state.regiments.members(regiment, state.units))
      waits = waits ||
              (state.units.leg_of(unit) == sim::Leg::kWaiting && troops.conduct.path[unit] == 0);
    count += waits ? 1 : 0;
  }
  return count;
}

double heap_mib() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

}  // namespace

void measure_goals(Scoreboard& scores) {
  std::mt19937 random(1);
  sim::Scenario scenario{.rules_version = 2, .alliances = {"red"}, .teams = {{"red"}}};
  scenario.types = {{.name = "footman",
                     .radius_subcm = cm(40),
                     .speed_subcm_per_tick = cm(400) / 30,
                     .acceleration_subcm_per_tick2 = cm(1'200) / 900,
                     .sight_subcm = cm(2'500)}};
  scenario.map = wide_country(random);
  const sim::TileMap tiles(scenario.map);
  std::vector<sim::TeamOrder> orders;
  while (std::ssize(scenario.regiments) < kRegiments) {
    const Vec2 place = open_place(random, tiles);
    if (std::ranges::any_of(scenario.regiments, [&](const sim::Regiment& other) {
          return length(other.at_subcm - place) < cm(3'000);
        }))
      continue;
    const int id = static_cast<int>(scenario.regiments.size()) + 1;
    scenario.regiments.push_back(
        {.at_subcm = place,
         .size_x = kRegimentSize.y,
         .size_y = kRegimentSize.x,
         .spacing_subcm = cm(100),
         .formation = id % 2 == 0 ? sim::Formation::kBox : sim::Formation::kNone});
    orders.push_back(
        {{},
         {.kind = sim::OrderKind::kMove,
          .units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{id}},
          .to_subcm = open_place(random, tiles)}});
  }

  // Each tick's time is the least of three runs, so that a hiccup of the machine is not the worst
  // tick.
  constexpr int kTicks = 150;
  constexpr int kUsualFromTick = 60;
  std::vector<double> tick_ms(kTicks, 1e9);
  int last_waiting_tick = 0;
  double grown_mib = 0;
  for (int run = 0; run < 3; ++run) {
    TimedWorld timed(scenario, 2);
    timed.run(10).forget_times();
    const double before_mib = heap_mib();
    for (int tick = 1; tick <= kTicks; ++tick) {
      timed.step(tick == 1 ? orders : std::vector<sim::TeamOrder>{});
      if (last_waiting_tick >= tick - 1 && regiments_without_a_path(timed.world()) > 0)
        last_waiting_tick = std::max(last_waiting_tick, tick);
      grown_mib = std::max(grown_mib, heap_mib() - before_mib);
      tick_ms[tick - 1] = std::min(tick_ms[tick - 1], timed.times().tick_ms.back());
    }
  }
  Times usual{.tick_ms = {tick_ms.begin() + kUsualFromTick, tick_ms.end()}};
  std::printf(
      "%d regiments of %d on two threads; the usual tick on the march is %.1f ms. From the order "
      "on:\n ",
      kRegiments, kRegimentSize.x * kRegimentSize.y, usual.quantile_ms(0.5));
  for (const double ms : std::span(tick_ms).first(20)) std::printf(" %.0f", ms);
  std::printf(" ms\n");
  scores.at_most("seconds until every regiment has its path", (last_waiting_tick + 1) / 30.0, 0.5);
  scores.at_most("the worst tick over the usual one",
                 std::ranges::max(tick_ms) / usual.quantile_ms(0.5), 2);
  scores.at_most("MiB that the heap grew by, paths included", grown_mib, 200);
}

}  // namespace phalanx::bench
