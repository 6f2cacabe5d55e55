#include "sim/terrain/landscape.h"

#include <algorithm>
#include <utility>

#include "sim/terrain/shapes.h"

namespace phalanx::sim {

Slot Landscape::add_row(std::int32_t id, std::int32_t pattern) {
  const Obstacle& source = scenario_.obstacles[pattern];
  Obstacles& obstacles = state_.obstacles;
  const Slot slot = obstacles.append_row(id);
  obstacles.pattern[slot] = pattern;
  obstacles.position.set(slot, source.shape.at_subcm);
  obstacles.angle[slot] = source.shape.angle_q16;
  obstacles.open[slot] = source.open ? 1 : 0;
  obstacles.health[slot] = source.health_milli;
  obstacles.owner[slot] = source.owner ? raw(*source.owner) + 1 : 0;
  changed_ = true;
  return slot;
}

void Landscape::raise_initial_obstacles() {
  std::int32_t& last_id = state_.globals.last_obstacle[Globals::kRow];
  for (const Obstacle& obstacle : scenario_.obstacles) {
    ++last_id;
    if (obstacle.present) add_row(last_id, last_id - 1);
  }
}

bool Landscape::has_room() const {
  return state_.obstacles.has_room(1, state_.globals.last_obstacle[Globals::kRow]);
}

Slot Landscape::place(const TeamOrder& order) {
  Obstacles& obstacles = state_.obstacles;
  const Slot slot =
      add_row(++state_.globals.last_obstacle[Globals::kRow], raw(order.order.obstacle) - 1);
  obstacles.position.set(slot, order.order.to_subcm);
  obstacles.angle[slot] = order.order.facing_q16.value_or(obstacles.angle[slot]);
  obstacles.owner[slot] = raw(order.team) + 1;
  return slot;
}

void Landscape::set_open(ObstacleId id, bool open) {
  const auto slot = state_.obstacles.find_key(raw(id));
  if (!slot || (state_.obstacles.open[*slot] != 0) == open) return;
  state_.obstacles.open[*slot] = open ? 1 : 0;
  changed_ = true;
}

void Landscape::destroy(ObstacleId id) {
  if (const auto slot = state_.obstacles.find_key(raw(id))) fallen_.push_back(*slot);
}

void Landscape::damage(Slot obstacle, std::int32_t amount_milli) {
  std::int32_t& health = state_.obstacles.health[obstacle];
  if (health == 0) return;
  health = std::max(0, health - amount_milli);
  if (health == 0) fallen_.push_back(obstacle);
}

bool Landscape::commit(std::vector<Event>& events, Workers& workers) {
  std::ranges::sort(fallen_);
  fallen_.erase(std::unique(fallen_.begin(), fallen_.end()), fallen_.end());
  for (const Slot slot : fallen_) {
    events.push_back({.kind = EventKind::kObstacleDestroyed,
                      .at_subcm = centre_of(scenario_, state_.obstacles, slot),
                      .object = state_.obstacles.key()[slot]});
    changed_ = true;
  }
  state_.obstacles.remove_rows(fallen_, workers);
  fallen_.clear();
  if (changed_)
    obstacle_map_ =
        std::make_shared<const ObstacleMap>(scenario_, state_.obstacles, obstacle_map_.get());
  return std::exchange(changed_, false);
}

}  // namespace phalanx::sim
