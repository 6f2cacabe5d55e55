#include "server/render/audience/known_obstacles.h"

#include <algorithm>
#include <utility>

#include "server/render/styles/footprints.h"
#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

// That all polygons and lines share.
constexpr std::size_t kMaxBoxes = 65'536;

// All but its place.
frames::Obstacle describe(const ObstacleRow& row, const sim::Obstacle& pattern) {
  const bool destructible = pattern.health_milli > 0;
  return {.id = row.id,
          .height_cm = to_cm(pattern.height_subcm),
          .health_ratio = destructible ? static_cast<float>(row.health) /
                                             static_cast<float>(pattern.health_milli)
                                       : 1,
          .owner = static_cast<std::int8_t>(row.owner ? raw(*row.owner) : -1),
          .open = row.open,
          .destructible = destructible,
          .style = static_cast<std::uint32_t>(row.pattern)};
}

}  // namespace

KnownObstacles::KnownObstacles(const StyleBook& book) : book_(book) {
  std::int32_t pattern = 0;
  for (const sim::Obstacle& obstacle : book.scenario.obstacles) {
    if (obstacle.present) {
      known_.push_back({.id = pattern + 1,
                        .pattern = pattern,
                        .position = obstacle.shape.at_subcm,
                        .angle_q16 = obstacle.shape.angle_q16,
                        .health = obstacle.health_milli,
                        .owner = obstacle.owner,
                        .open = obstacle.open});
    }
    ++pattern;
  }
}

bool KnownObstacles::update(const RenderView& view, AllianceSight& sight) {
  if (view.obstacles == known_) return false;
  std::vector<ObstacleRow> next;
  auto known = known_.begin();
  const auto pass_the_fallen = [&](std::int64_t below_id) {
    for (; known != known_.end() && known->id < below_id; ++known) {
      if (!notices(*known, sight)) next.push_back(*known);
    }
  };
  for (const ObstacleRow& actual : view.obstacles) {
    pass_the_fallen(actual.id);
    const bool was_known = known != known_.end() && known->id == actual.id;
    if ((was_known && *known == actual) || notices(actual, sight)) {
      next.push_back(actual);
    } else if (was_known) {
      next.push_back(*known);
    }
    if (was_known) ++known;
  }
  pass_the_fallen(std::int64_t{sim::bounds::kId.max} + 1);
  return std::exchange(known_, next) != next;
}

bool KnownObstacles::notices(const ObstacleRow& obstacle, AllianceSight& sight) const {
  return (obstacle.owner && sight.is_friend(*obstacle.owner)) ||
         sight.sees(obstacle.position,
                    reach_subcm(book_.scenario.obstacles[obstacle.pattern].shape),
                    sim::ObstacleId{obstacle.id});
}

std::vector<frames::Obstacle> KnownObstacles::report(bool outlines) const {
  const auto outlined = std::ranges::count_if(known_, [&](const ObstacleRow& row) {
    return !book_.scenario.obstacles[row.pattern].shape.points_subcm.empty();
  });
  const std::size_t max_boxes = kMaxBoxes / std::max<std::size_t>(outlined, 1);
  std::vector<frames::Obstacle> obstacles;
  for (const ObstacleRow& row : known_) {
    const sim::Obstacle& pattern = book_.scenario.obstacles[row.pattern];
    sim::Shape shape = pattern.shape;
    shape.at_subcm = row.position;
    shape.angle_q16 = row.angle_q16;
    frames::Obstacle obstacle = describe(row, pattern);
    const auto add = [&](const frames::Footprint& footprint) {
      obstacle.footprint = footprint;
      obstacle.ground_cm =
          static_cast<float>(frames::ground_cm_at(book_.map.get(), footprint.x_cm, footprint.y_cm));
      obstacles.push_back(obstacle);
    };
    if (outlines) {
      add(footprint_of(shape));
    } else {
      std::ranges::for_each(boxes_covering(shape, max_boxes), add);
    }
  }
  return obstacles;
}

}  // namespace phalanx::render
