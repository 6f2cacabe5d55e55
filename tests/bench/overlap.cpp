#include "tests/bench/overlap.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

namespace phalanx::bench {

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

Overlap measure_overlap(const sim::World& world) {
  const sim::Units& units = world.state().units;
  std::vector<sim::Vec2> positions;
  for (const sim::Slot unit : units.slots()) positions.push_back(units.position[unit]);
  return measure_overlap(positions, world.scenario().types[0].radius_subcm);
}

void score_overlap(Overlap overlap, Scoreboard& scores) {
  if (overlap.mean <= 0) throw std::runtime_error("nobody touches in the press");
  scores.at_most("press: mean overlap, % of the diameter", overlap.mean, 1.2);
  scores.at_most("press: p99 overlap, % of the diameter", overlap.p99, 4.5);
}

}  // namespace phalanx::bench
