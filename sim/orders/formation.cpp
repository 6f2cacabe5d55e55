#include "sim/orders/formation.h"

#include <algorithm>
#include <numeric>

namespace phalanx::sim {
namespace {

// A line is about ten times as wide as it is deep, and a column the reverse.
std::int64_t short_side(std::int64_t units) { return square_root(units / 10) + 1; }

std::int64_t rank_width(Formation formation, std::int64_t units, std::int64_t rank) {
  switch (formation) {
    case Formation::kLine:
      return (units + short_side(units) - 1) / short_side(units);
    case Formation::kColumn:
      return short_side(units);
    case Formation::kWedge:
      return 2 * rank + 1;
    case Formation::kNone:
    case Formation::kBox:
      break;
  }
  return square_root(units - 1) + 1;
}

// No formation is wider than the world, whatever its spacing.
std::int32_t within_half_world(std::int64_t length_subcm) {
  constexpr std::int64_t kLimit = bounds::kPositionSubcm.max / 2;
  return static_cast<std::int32_t>(std::clamp(length_subcm, -kLimit, kLimit));
}

void sort_along(Vec2 direction, std::span<const Vec2> positions, std::span<std::uint32_t> order) {
  std::ranges::sort(order, {}, [&](std::uint32_t unit) {
    return std::pair(dot(positions[unit], direction), unit);
  });
}

}  // namespace

Vec2 centroid(std::span<const Vec2> points) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (const Vec2 point : points) {
    x += point.x;
    y += point.y;
  }
  const auto count = std::max<std::int64_t>(1, static_cast<std::int64_t>(points.size()));
  return {static_cast<std::int32_t>(x / count), static_cast<std::int32_t>(y / count)};
}

std::vector<Vec2> formation_places(const FormationPlan& plan, const UnitType& type,
                                   std::span<const Vec2> positions) {
  const Vec2 forward = direction_at(plan.facing_q16);
  const std::int64_t file_spacing = plan.spacing_subcm == 0
                                        ? default_spacing_subcm(type)
                                        : std::max(plan.spacing_subcm, 2 * type.radius_subcm);
  const std::int64_t rank_spacing = file_spacing + 2 * std::int64_t{type.half_length_subcm};
  const auto units = static_cast<std::int64_t>(positions.size());

  std::vector<std::uint32_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0);
  sort_along(-forward, positions, order);

  std::vector<Vec2> places(positions.size());
  for (std::int64_t rank = 0, placed = 0; placed < units; ++rank) {
    const std::int64_t width = std::min(rank_width(plan.formation, units, rank), units - placed);
    sort_along(left_of(forward), positions, std::span(order).subspan(placed, width));
    for (std::int64_t file = 0; file < width; ++file) {
      places[order[placed++]] = {within_half_world(-rank * rank_spacing),
                                 within_half_world((2 * file + 1 - width) * file_spacing / 2)};
    }
  }
  const Vec2 middle = centroid(places);
  for (Vec2& place : places) {
    place = bounds::kWorld.nearest_to(plan.centre + rotate(place - middle, forward));
  }
  return places;
}

}  // namespace phalanx::sim
