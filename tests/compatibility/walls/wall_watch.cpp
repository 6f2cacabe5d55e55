#include "tests/compatibility/walls/wall_watch.h"

#include <algorithm>

namespace phalanx::compatibility {
namespace {

// A tick has several substeps, so a straight line between two ticks may cut a corner that the unit
// went round. This searches for a way by the corners near enough.
bool has_way(Point from, Point to, double longest_subcm, const std::vector<const Outline*>& walls) {
  const auto is_open = [&](Point start, Point end) {
    return std::ranges::none_of(
        walls, [&](const Outline* wall) { return wall->is_crossed_by(start, end); });
  };
  if (is_open(from, to)) return true;

  std::vector<Point> unreached;
  for (const Outline* wall : walls) {
    for (const Point corner : wall->corners) {
      if (std::abs(corner - from) + std::abs(to - corner) > longest_subcm) continue;
      for (const Point aside : {Point{7, 3}, {-3, 7}, {-7, -3}, {3, -7}})
        unreached.push_back(corner + aside);
    }
  }
  for (std::vector<Point> reached{from}; !reached.empty();) {
    const Point here = reached.back();
    reached.pop_back();
    if (is_open(here, to)) return true;
    const auto seen = std::partition(unreached.begin(), unreached.end(),
                                     [&](Point next) { return !is_open(here, next); });
    reached.insert(reached.end(), seen, unreached.end());
    unreached.erase(seen, unreached.end());
  }
  return false;
}

std::string describe_cm(Point point) {
  return "[" + std::to_string(point.real() / sim::kSubcmPerCm) + ", " +
         std::to_string(point.imag() / sim::kSubcmPerCm) + "]";
}

}  // namespace

WallWatch::WallWatch(const sim::Scenario& scenario) : scenario_(scenario) {
  if (scenario.map) walls_[0].outlines = outlines_of(*scenario.map);
}

std::optional<std::string> WallWatch::observe(const sim::State& state) {
  update_walls(state);
  for (const sim::Slot unit : state.units.slots()) {
    if (const auto offence = follow(state, unit)) {
      return "on tick " + std::to_string(raw(state.tick())) + ", unit " +
             std::to_string(raw(state.units.uid(unit))) + " " + *offence;
    }
  }
  return std::nullopt;
}

void WallWatch::update_walls(const sim::State& state) {
  const sim::Obstacles& obstacles = state.obstacles;
  std::erase_if(walls_, [&](const auto& wall) {
    const auto slot = obstacles.find_key(wall.first);
    return wall.first != 0 && (!slot || obstacles.open[*slot] != 0);
  });
  for (const sim::Slot slot : obstacles.slots()) {
    if (obstacles.open[slot] != 0 || walls_.contains(obstacles.key()[slot])) continue;
    sim::Obstacle placed = scenario_.obstacles[obstacles.pattern[slot]];
    placed.shape.at_subcm = obstacles.position[slot];
    placed.shape.angle_q16 = obstacles.angle[slot];
    walls_[obstacles.key()[slot]] = {outlines_of(placed.shape, placed.layers), state.tick()};
  }
}

std::optional<std::string> WallWatch::follow(const sim::State& state, sim::Slot unit) {
  const sim::UnitType& type = scenario_.type(state.units.type_of(unit));
  const sim::Uid uid = state.units.uid(unit);
  const sim::Vec2 position = state.units.position[unit];
  const Point here = point_at(position);
  const auto known = trails_.find(uid);
  bool watched = known != trails_.end();
  Trail trail = watched ? known->second : Trail{};
  trails_.erase(uid);

  Side side = Side::kClear;
  std::vector<const Outline*> older_walls;
  for (const auto& [id, wall] : walls_) {
    for (const Outline& outline : wall.outlines) {
      if ((outline.layers & type.layers) == 0) continue;
      side = std::max(side, outline.side_of(here));
      if (wall.since <= trail.start_tick) {
        older_walls.push_back(&outline);
      } else if (outline.side_of(trail.end) != Side::kClear) {
        watched = false;
      }
    }
  }

  trail.length_subcm += std::abs(here - trail.end);
  trail.end = here;
  if (watched && side != Side::kAtTheFace &&
      (side == Side::kInside || !has_way(trail.start, here, 2 * trail.length_subcm, older_walls))) {
    return (side == Side::kInside ? "entered a wall, from " : "crossed a wall, from ") +
           describe_cm(trail.start) + " to " + describe_cm(here);
  }
  if (side == Side::kClear) {
    trails_[uid] = {here, state.tick(), here};
  } else if (watched) {
    trails_[uid] = trail;
  }
  return std::nullopt;
}

}  // namespace phalanx::compatibility
