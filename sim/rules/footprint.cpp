#include "sim/rules/footprint.h"

namespace phalanx::sim {

Regiment regiment_for_spawn(const Scenario& scenario, const TeamOrder& order) {
  const UnitType& type = scenario.type(order.order.type);
  const auto side = static_cast<std::int32_t>(square_root(order.order.count - 1) + 1);
  return {.team = order.team,
          .type = order.order.type,
          .at_subcm = order.order.to_subcm,
          .size_x = side,
          .size_y = (order.order.count + side - 1) / side,
          .spacing_subcm = spawn_spacing_subcm(type),
          .facing_q16 = order.order.facing_q16};
}

Regiment regiment_for_wave(const Spawner& spawner, std::int32_t wave) {
  Regiment regiment = spawner.wave;
  regiment.size_x = static_cast<std::int32_t>(std::min<std::int64_t>(
      regiment.size_x + std::int64_t{spawner.growth_x} * wave, bounds::kMaxUnits + 1));
  return regiment;
}

Rect extent_of(const Regiment& regiment) {
  if (!regiment.places_subcm.empty()) {
    Rect extent;
    for (const Vec2 place : regiment.places_subcm) extent = extent.joined({place, place});
    return Rect{regiment.at_subcm + extent.min, regiment.at_subcm + extent.max}.grown(
        regiment.jitter_subcm);
  }
  const auto half_side = [&](std::int64_t units) {
    const std::int64_t half =
        ((units - 1) * regiment.spacing_subcm + 1) / 2 + regiment.jitter_subcm;
    return static_cast<std::int32_t>(
        std::min<std::int64_t>(half, 2 * std::int64_t{bounds::kPositionSubcm.max}));
  };
  const Vec2 half{half_side(regiment.size_x), half_side(regiment.size_y)};
  return {regiment.at_subcm - half, regiment.at_subcm + half};
}

std::int64_t cells_per_body(const UnitType& type, const GridRules& grid) {
  const std::int32_t cell_subcm = bounds::cm(grid.cell_size_cm);
  if (type.bound_subcm() <= cell_subcm) return 1;
  return square((2 * type.bound_subcm() + cell_subcm - 1) / cell_subcm + 1);
}

}  // namespace phalanx::sim
