#include "server/render/audience/known_obstacles.h"

#include <utility>

#include "server/render/styles/lengths.h"

namespace phalanx::render {

KnownObstacles::KnownObstacles(const sim::Scenario& scenario) : scenario_(scenario) {
  std::int32_t pattern = 0;
  for (const sim::Obstacle& obstacle : scenario.obstacles) {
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

bool KnownObstacles::update(const RenderView& view, Sight& sight) {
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

bool KnownObstacles::notices(const ObstacleRow& obstacle, Sight& sight) const {
  return (obstacle.owner && sight.is_friend(*obstacle.owner)) ||
         sight.sees(obstacle.position, reach_subcm(scenario_.obstacles[obstacle.pattern].shape),
                    sim::ObstacleId{obstacle.id});
}

std::vector<frames::Obstacle> KnownObstacles::report() const {
  std::vector<frames::Obstacle> obstacles;
  for (const ObstacleRow& row : known_) {
    const sim::Obstacle& pattern = scenario_.obstacles[row.pattern];
    sim::Shape shape = pattern.shape;
    shape.at_subcm = row.position;
    shape.angle_q16 = row.angle_q16;
    const bool destructible = pattern.health_milli > 0;
    obstacles.push_back({.id = row.id,
                         .footprint = footprint_of(shape),
                         .height_cm = to_cm(pattern.height_subcm),
                         .health_ratio = destructible ? static_cast<float>(row.health) /
                                                            static_cast<float>(pattern.health_milli)
                                                      : 1,
                         .owner = static_cast<std::int8_t>(row.owner ? raw(*row.owner) : -1),
                         .open = row.open,
                         .destructible = destructible});
  }
  return obstacles;
}

}  // namespace phalanx::render
