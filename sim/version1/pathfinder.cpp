#include "sim/version1/pathfinder.h"

#include <array>

namespace phalanx::sim::version1 {

bool Pathfinder::can_see(Vec2 point) const {
  return !obstacles_.blocks_walk(position_, point, sight_radius_subcm(), walker_.layers);
}

bool Pathfinder::can_go_straight_to(Vec2 point) const {
  return can_see(point) && !terrain_.slows(position_, point, walker_.layers);
}

Vec2 Pathfinder::as_far_as_possible(Vec2 from, Vec2 to) const {
  return obstacles_.last_clear_point(from, to, walker_.radius_subcm, [&](const Barrier& barrier) {
    return (barrier.layers & walker_.layers) != 0;
  });
}

Course Pathfinder::course_on(const FlowField& field, Vec2 goal, Vec2 rally) const {
  const std::optional<FlowField::Entry> here = field.entry_from(position_, obstacles_);
  if (!here) return {};
  const auto region_of = [&](Vec2 cell) {
    return field.map().region(field.map().lattice().index_of(cell));
  };

  Course arrival;
  Vec2 destination = goal;
  std::optional<FlowField::Entry> there;
  if (!obstacles_.blocks_walk(goal, goal, sight_radius_subcm(), walker_.layers)) {
    there = field.entry_from(goal, obstacles_);
  }
  if (!there || region_of(there->cell) != region_of(here->cell)) {
    // Out of reach. The group gathers as near as it can, keeping its shape where there is room.
    const Vec2 start = field.end_for(here->cell);
    const Vec2 centre = as_far_as_possible(start, rally);
    destination = as_far_as_possible(start, bounds::kWorld.nearest_to(centre + (goal - rally)));
    arrival = {Leg::kFinal, destination};
    if (can_go_straight_to(destination)) return arrival;
    there = field.entry_from(destination, obstacles_);
  }

  // Between two points outside the lattice, the field knows only the way through it.
  const Lattice& lattice = field.map().lattice();
  if (there && !lattice.covers(destination) && !lattice.covers(rally) &&
      Pathfinder(obstacles_, terrain_, walker_, destination).can_go_straight_to(rally)) {
    there->cost = field.open_ground_cost(destination - rally);
  }
  // From about as near to the rally point as the destination is, the field has no more to tell.
  if (there &&
      here->cost <= there->cost + there->cost / 4 + 4 * std::int64_t{FlowField::kCellCost}) {
    if (can_see(destination)) return arrival;
    if (const auto waypoint = way_back_from(field, there->cell)) return {Leg::kVia, *waypoint};
  }
  return {Leg::kVia, look_ahead(field, here->cell)};
}

// The field's way from the destination to the rally point, walked backwards: the point of it
// nearest to the destination that can be seen from here.
std::optional<Vec2> Pathfinder::way_back_from(const FlowField& field, Vec2 destination_cell) const {
  const Lattice& lattice = field.map().lattice();
  std::array<Vec2, 1024> way;
  std::size_t count = 0;
  std::size_t seen = 0;
  for (std::optional<Vec2> cell = destination_cell; cell && count < way.size();
       cell = field.next_cell(*cell)) {
    way[count] = lattice.centre_of(*cell);
    if (length_squared(way[count] - position_) < length_squared(way[seen] - position_))
      seen = count;
    ++count;
  }
  if (!can_see(way[seen])) seen = count - 1;
  if (!can_see(way[seen])) return std::nullopt;
  for (std::size_t low = 0; low < seen;) {
    const std::size_t middle = (low + seen) / 2;
    can_see(way[middle]) ? seen = middle : low = middle + 1;
  }
  // The next cell is always a safe step, even where a corner hides it.
  const bool is_there = length_squared(way[seen] - position_) < square(lattice.cell_subcm());
  return way[is_there && seen > 0 ? seen - 1 : seen];
}

// The furthest of a few points down the field that can be made for in a straight line.
Vec2 Pathfinder::look_ahead(const FlowField& field, Vec2 cell) const {
  const Lattice& lattice = field.map().lattice();
  constexpr std::array<std::int32_t, 5> kDistancesCells{1, 3, 8, 20, 48};
  std::array<Vec2, kDistancesCells.size()> points;
  const Vec2 first_centre = lattice.centre_of(cell);
  std::int32_t walked = 0;
  bool way_ended = false;
  for (std::size_t index = 0; index < points.size(); ++index) {
    for (; walked < kDistancesCells[index] && !way_ended; ++walked) {
      const std::optional<Vec2> next = field.next_cell(cell);
      way_ended = !next;
      cell = next.value_or(cell);
    }
    points[index] = way_ended ? field.end_for(cell) : lattice.centre_of(cell);
  }
  for (std::size_t index = points.size(); index-- > 2;) {
    if (can_go_straight_to(points[index])) return points[index];
  }
  if (can_see(points[1])) return points[1];
  return obstacles_.blocks_walk(position_, points[0], 0, walker_.layers) ? first_centre : points[0];
}

}  // namespace phalanx::sim::version1
