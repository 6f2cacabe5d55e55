#include "tests/bench/press.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <utility>

namespace phalanx::bench {

using sim::bounds::cm;

sim::Scenario press_scenario(int pairs) {
  sim::Scenario scenario;
  scenario.alliances = {"red", "blue"};
  scenario.teams = {{"red", sim::AllianceId{0}}, {"blue", sim::AllianceId{1}}};
  scenario.types = {{.name = "footman",
                     .radius_subcm = cm(40),
                     .speed_subcm_per_tick = cm(400) / 30,
                     .acceleration_subcm_per_tick2 = cm(1200) / (30 * 30),
                     .turn_q16_per_tick = 2 * sim::kFullTurnQ16 / 30}};
  const auto per_row = static_cast<int>(std::ceil(std::sqrt(pairs)));
  for (int pair = 0; pair < pairs; ++pair) {
    for (const int side : {-1, 1}) {
      const sim::Vec2 at{cm(pair % per_row * 9000 + side * 1100), cm(pair / per_row * 9000)};
      scenario.regiments.push_back(
          {.team = sim::TeamId{side < 0 ? 0 : 1},
           .at_subcm = at,
           .size_x = 20,
           .size_y = 50,
           .spacing_subcm = cm(100),
           .jitter_subcm = cm(8),
           .order = sim::Order{.kind = sim::OrderKind::kMove,
                               .to_subcm = at - sim::Vec2{cm(side * 4000), 0}}});
    }
  }
  return scenario;
}

// A sweep along x, which owes nothing to either engine.
Overlap measure_overlap(const std::vector<sim::Vec2>& positions_subcm, std::int32_t radius_subcm) {
  std::vector<sim::Vec2> by_x = positions_subcm;
  std::ranges::sort(by_x, {}, &sim::Vec2::x);
  const std::int32_t diameter = 2 * radius_subcm;
  std::vector<double> overlaps;
  for (auto first = by_x.begin(); first != by_x.end(); ++first) {
    for (auto second = first + 1; second != by_x.end() && second->x - first->x < diameter;
         ++second) {
      const double distance = std::sqrt(static_cast<double>(length_squared(*second - *first)));
      if (distance < diameter) overlaps.push_back(100 * (diameter - distance) / diameter);
    }
  }
  if (overlaps.empty()) return {};
  std::ranges::sort(overlaps);
  return {std::reduce(overlaps.begin(), overlaps.end()) / static_cast<double>(overlaps.size()),
          overlaps[overlaps.size() * 99 / 100]};
}

PressResult run_phalanx(const sim::Scenario& scenario, std::size_t threads, sim::SimdLevel simd) {
  using Clock = std::chrono::steady_clock;
  const auto ms_per_tick = [](Clock::duration time) {
    return std::chrono::duration<double, std::milli>(time).count() / kPressTicks;
  };
  PressResult result;
  Clock::time_point phase_start;
  const auto time_phase = [&](sim::Phase phase) {
    const Clock::time_point now = Clock::now();
    result.phase_ms[raw(phase)] += ms_per_tick(now - std::exchange(phase_start, now));
  };
  sim::World world =
      sim::World::create(scenario, {sim::make_thread_pool(threads), simd, {}, time_phase}).value();

  const Clock::time_point start = Clock::now();
  for (int tick = 0; tick < kPressTicks; ++tick) {
    phase_start = Clock::now();
    world.step();
    world.hashes();
  }
  result.tick_ms = ms_per_tick(Clock::now() - start);

  std::vector<sim::Vec2> positions;
  for (const sim::Slot unit : world.state().units.slots())
    positions.push_back(world.state().units.position[unit]);
  result.overlap = measure_overlap(positions, scenario.types[0].radius_subcm);
  return result;
}

}  // namespace phalanx::bench
