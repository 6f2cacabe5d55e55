#include "sim/movement/wayfinder.h"

#include <array>
#include <cstdlib>

namespace phalanx::sim {
namespace {

// Without a path, a unit steps round things up to this size, and goes straight for up to this far.
constexpr std::int32_t kSmallThingSubcm = bounds::cm(800);
constexpr std::int32_t kLongestStraightSubcm = bounds::cm(6'400);
constexpr std::int32_t kLookAheadSubcm = bounds::cm(800);
constexpr std::int32_t kMiddleLaneMilli = 200;
constexpr std::int32_t kNearGoalSubcm = bounds::cm(1'200);
// A chaser's path is good while its quarry stays this near to the path's goal, and a quarter of
// the distance more.
constexpr std::int32_t kQuarryDriftSubcm = bounds::cm(750);
// For those who have no room for their places, and must share a spot.
constexpr std::int32_t kNearEnoughSubcm = bounds::cm(300);
// To either side, in body widths plus metres.
constexpr std::array<std::int32_t, 6> kSidestepsCm{40, 120, 240, 420, 700, 1'200};

Vec2 at_most(Vec2 from, Vec2 to, std::int32_t distance_subcm) {
  return from + limit_length(to - from, distance_subcm);
}

}  // namespace

Wayfinder::Wayfinder(const Army& army, const PathBook& paths, const Blockers& blockers, Slot unit,
                     PathWishes& wishes)
    : army_(army),
      units_(army.state.units),
      conduct_(army.troops.conduct),
      paths_(paths),
      blockers_(blockers),
      unit_(unit),
      type_(army.type_of(unit)),
      position_(units_.position[unit]),
      body_(Probe::of(Walker::of(type_))),
      wishes_(wishes) {}

bool Wayfinder::has_reached(Vec2 point) const {
  return length_squared(point - position_) <= square(waypoint_radius_subcm(type_));
}

void Wayfinder::head_for(Leg leg, Vec2 waypoint, Course course) const {
  units_.leg[unit_] = raw(leg);
  units_.waypoint.set(unit_, leg == Leg::kDirect ? Vec2{} : waypoint);
  conduct_.course[unit_] = raw(course);
}

// By a point beside the obstruction from which the way on is clear, so it never leads into a trap.
bool Wayfinder::step_round(Vec2 point, const Probe& probe) const {
  const Vec2 known = units_.waypoint[unit_];
  if (conduct_.course_of(unit_) == Course::kDetour && !has_reached(known) &&
      blockers_.is_clear(position_, known, probe)) {
    head_for(Leg::kVia, known, Course::kDetour);
    return true;
  }
  const Vec2 heading = direction_of(point - position_);
  const Vec2 beside = blockers_.last_clear_point(position_, point, probe);
  const Vec2 beyond = at_most(beside, point, 2 * kSmallThingSubcm);
  for (const std::int32_t sidestep_cm : kSidestepsCm) {
    for (const std::int32_t side : {-1, 1}) {
      const Vec2 aside =
          along(left_of(heading), side * (bounds::cm(sidestep_cm) + type_.radius_subcm));
      // Level with the obstruction's middle, if that is about as deep as it is wide, or with its
      // front.
      for (const Vec2 base : {at_most(beside, point, bounds::cm(sidestep_cm)), beside}) {
        const Vec2 via = bounds::kWorld.nearest_to(base + aside);
        if (has_reached(via) || !blockers_.is_clear(via, beyond, probe) ||
            !blockers_.is_clear(position_, via, probe))
          continue;
        head_for(Leg::kVia, via, Course::kDetour);
        return true;
      }
    }
  }
  return false;
}

bool Wayfinder::approach(Vec2 point, Leg leg, const Probe& probe, std::int32_t island_subcm) const {
  if (!blockers_.is_clear(position_, point, probe)) {
    if (island_subcm == 0 ||
        !blockers_.is_clear(position_, point, probe.past_islands(island_subcm)))
      return false;
    const std::int32_t look = kLookAheadSubcm + type_.bound_subcm();
    if (!blockers_.is_clear(position_, at_most(position_, point, look), probe))
      return step_round(point, probe);
  }
  head_for(leg, point);
  return true;
}

bool Wayfinder::break_through(Vec2 point) const {
  const AllianceId alliance = army_.alliance_of(unit_);
  if (!blockers_.is_clear(position_, point, body_.breaking_for(alliance).thin())) return false;
  const Blocker* wall = blockers_.first_breakable(position_, point, body_, alliance);
  if (wall == nullptr) return false;
  // An immovable unit needs no note: it is an enemy in reach like any other.
  conduct_.breach[unit_] = raw(wall->obstacle);
  head_for(Leg::kVia, point);
  return true;
}

// The centre line is known to have room, though it may graze a corner.
bool Wayfinder::follow_centre_line(const Path& path) const {
  std::int32_t& station = conduct_.station[unit_];
  const Vec2 to_station = path.centre(station) - position_;
  const bool is_past =
      has_reached(path.centre(station)) || dot(to_station, path.heading(station)) < 0;
  const std::int32_t first = is_past ? std::min(station + 1, path.last()) : station;
  for (std::int32_t tried = first; tried >= std::max(0, station - 2); --tried) {
    if (!blockers_.is_clear(position_, path.centre(tried), body_.thin())) continue;
    if (tried < first && has_reached(path.centre(tried))) return false;
    if (tried < station && path.half_width_subcm() > 0) {
      // Its lane has led it astray and may again, so it draws in, and in the end gives up the band.
      std::int32_t& lane_milli = conduct_.lane_milli[unit_];
      if (std::abs(lane_milli) < kMiddleLaneMilli) return false;
      lane_milli /= 2;
    }
    station = tried;
    head_for(Leg::kVia, path.centre(tried), Course::kCentreLine);
    return true;
  }
  return false;
}

// A lane may lead into a rock, and then it is the way beyond that counts.
std::int32_t Wayfinder::first_beyond_rocks(const Path& path, std::int32_t station,
                                           std::int32_t island_subcm) const {
  constexpr std::int32_t kMostSkipped = 4;
  for (const std::int32_t last = std::min(path.last(), station + kMostSkipped); station < last;
       ++station) {
    const Vec2 point = path.lane_point(station, conduct_.lane_milli[unit_]);
    if (blockers_.is_clear(point, point, body_) ||
        !blockers_.is_clear(point, point, body_.past_islands(island_subcm)))
      break;
  }
  return station;
}

bool Wayfinder::follow(const Path& path) const {
  std::int32_t& station = conduct_.station[unit_];
  station = std::min(station, path.last());
  if (path.needs_measuring_for(station)) wishes_.measures.emplace_back(path.id(), station);
  const std::int32_t lane_milli = conduct_.lane_milli[unit_];
  const std::int32_t step_subcm =
      type_.speed_subcm_per_tick * army_.scenario.navigation.replan_period_ticks;
  const std::int32_t look =
      step_subcm + type_.bound_subcm() + std::min(path.half_width_subcm(), kLookAheadSubcm / 2);
  // At a hairpin a lane folds back on itself, so one that has left it does not try that point
  // again.
  const bool has_left_lane =
      conduct_.course_of(unit_) == Course::kCentreLine && station < path.last();
  const Vec2 to_lane =
      (has_left_lane ? path.centre(station) : path.lane_point(station, lane_milli)) - position_;
  // Level with the station counts as being at it, unless it is far off to one side.
  const std::int64_t to_station =
      std::max(extent_along(to_lane, path.heading(station)),
               length(to_lane) - 2 * path.half_width_subcm() - 2 * look);
  std::int32_t furthest = station;
  while (furthest < path.last() &&
         to_station + path.distance_subcm(furthest) - path.distance_subcm(station) <= look) {
    ++furthest;
  }
  const std::int32_t island = Path::island_subcm(path.half_width_subcm());
  if (island > 0) furthest = first_beyond_rocks(path, furthest, island);
  for (std::int32_t tried = furthest;; tried = station + (tried - station) / 2) {
    if (tried == station && has_left_lane) break;
    const Vec2 point = path.lane_point(tried, lane_milli);
    if ((tried == path.last() || !has_reached(point)) &&
        (approach(point, Leg::kVia, body_, tried == furthest ? island : 0) ||
         (path.crosses_walls() && break_through(point)))) {
      // One that is stopped by a wall must not take the path for walked.
      if (conduct_.breach[unit_] == 0) station = tried;
      return true;
    }
    if (tried == station) break;
  }
  return follow_centre_line(path) || (path.crosses_walls() && break_through(path.centre(station)));
}

// Its own goal, if that is on the same side of every wall as the path's end. Otherwise as near to
// it as it can get from there.
Vec2 Wayfinder::destination_beyond(const Path& path) const {
  const Vec2 end = path.centre(path.last());
  const Vec2 goal = units_.order.goal[unit_];
  const Vec2 offset = Rect::around({}, bounds::kOffsetSubcm.max).nearest_to(goal - path.key().goal);
  const Vec2 wanted =
      path.ending() == PathEnding::kAtGoal ? goal : bounds::kWorld.nearest_to(end + offset);
  Vec2 reached = blockers_.last_clear_point(end, wanted, body_.past_islands(kSmallThingSubcm));
  // Out of a rock, by the side that faces the path's end.
  for (std::int32_t steps = 0;
       steps < 16 && reached != end && !blockers_.is_clear(reached, reached, body_); ++steps)
    reached = at_most(reached, end, kSmallThingSubcm / 16 + type_.radius_subcm / 2);
  return reached;
}

// The old path serves until there is a better one.
std::optional<Path> Wayfinder::path_for(const PathKey& key, std::optional<Path> old) {
  std::int32_t& since = conduct_.waiting_since_tick[unit_];
  if (const auto joined = paths_.join(key, position_)) {
    conduct_.path[unit_] = joined->path.id();
    conduct_.station[unit_] = joined->place.station;
    conduct_.lane_milli[unit_] = joined->place.lane_milli;
    conduct_.lost[unit_] = since = 0;
    return joined->path;
  }
  if (since == 0) since = army_.now();
  wishes_.requests.push_back({key, position_, 0, Tick{since}, unit_});
  return old;
}

void Wayfinder::wait_for_path(Vec2 goal) const {
  const Vec2 old = units_.waypoint[unit_];
  const bool has_old_way = units_.leg_of(unit_) != Leg::kDirect && !has_reached(old);
  head_for(Leg::kWaiting, has_old_way ? old : goal);
}

bool Wayfinder::is_on_last_leg(const Path& path) const {
  const std::int32_t station = std::min(conduct_.station[unit_], path.last());
  return path.distance_subcm(path.last()) - path.distance_subcm(station) <=
         length(units_.order.goal[unit_] - path.key().goal);
}

// Not to a goal that a wall parts from the group's.
bool Wayfinder::go_straight_to_near_goal() const {
  const Vec2 goal = units_.order.goal[unit_];
  const Vec2 rally = units_.order.rally[unit_];
  return length_squared(goal - position_) <=
             square(std::int64_t{length(goal - rally)} + kNearGoalSubcm) &&
         blockers_.is_clear(rally, goal, body_.past_islands(kSmallThingSubcm)) &&
         approach(goal, Leg::kDirect, body_, kSmallThingSubcm);
}

bool Wayfinder::leave_path_for_goal(const Path& path) const {
  const Vec2 end = path.centre(path.last());
  const Vec2 destination = destination_beyond(path);
  const Leg leg = destination == units_.order.goal[unit_] ? Leg::kDirect : Leg::kFinal;
  if (approach(destination, leg, body_, kSmallThingSubcm)) return true;
  if (destination == end && conduct_.station[unit_] >= path.last() &&
      approach(destination, leg, body_.thin(), 0))
    return true;
  // Back in its lane, one that has lost the straight way would only come to the same spot again.
  const bool had_left_band = path.half_width_subcm() > 0 && units_.leg_of(unit_) == leg;
  if (had_left_band || has_reached(end) ||
      has_reached(path.lane_point(path.last(), conduct_.lane_milli[unit_])))
    conduct_.lost[unit_] = 1;
  return false;
}

// Near the end, a straggler's path leads to its own place.
Vec2 Wayfinder::goal_of_straggler(const Path& lost_path) const {
  const PathKey key = lost_path.key();
  const bool is_shared = !key.exact || key.goal == units_.order.rally[unit_];
  return is_shared && is_on_last_leg(lost_path) ? destination_beyond(lost_path) : key.goal;
}

void Wayfinder::march(bool looks_around) {
  std::optional<Path> path = Path::find(army_.troops, conduct_.path[unit_]);
  if (path && path->key().chases) path.reset();
  const bool is_lost = conduct_.lost[unit_] != 0;
  if (!path && !is_lost && looks_around && go_straight_to_near_goal()) {
    conduct_.waiting_since_tick[unit_] = 0;
    return;
  }
  const bool is_spent = !path || path->is_outdated() ||
                        (path->ending() == PathEnding::kCutShort && is_on_last_leg(*path));
  if (is_spent || is_lost) {
    PathKey key = path_key_of_march(army_, unit_);
    key.exact = is_lost;
    if (!is_spent) key.goal = goal_of_straggler(*path);
    path = path_for(key, path);
    if (!path) return wait_for_path(units_.order.goal[unit_]);
    if (conduct_.waiting_since_tick[unit_] != 0 && !looks_around) return;
  }
  conduct_.breach[unit_] = 0;
  if (is_on_last_leg(*path) && path->ending() != PathEnding::kCutShort &&
      leave_path_for_goal(*path))
    return;
  if (follow(*path)) return;
  conduct_.lost[unit_] = 1;
  wait_for_path(path->centre(conduct_.station[unit_]));
}

// It looks a little way ahead of its place, so that a line parts round a rock before it gets there.
void Wayfinder::keep_place(Vec2 place_velocity, bool looks_around) {
  const Vec2 place = conduct_.post[unit_];
  if (looks_around && length_squared(place - position_) <= square(kLongestStraightSubcm)) {
    const Vec2 heading = direction_of(place_velocity);
    const auto ahead_by = [&](std::int32_t distance) {
      return bounds::kWorld.nearest_to(place + along(heading, distance));
    };
    const std::int32_t look =
        kLookAheadSubcm / 4 + type_.bound_subcm() +
        length(place_velocity) * kTurnsOnAClearWay * army_.scenario.navigation.replan_period_ticks;
    conduct_.breach[unit_] = 0;
    if (blockers_.is_clear(position_, ahead_by(look), body_) &&
        (has_reached(place) || blockers_.is_clear(position_, place, body_))) {
      conduct_.path[unit_] = conduct_.lost[unit_] = conduct_.waiting_since_tick[unit_] = 0;
      return head_for(Leg::kDirect, {}, Course::kPlace);
    }
    for (const std::int32_t distance :
         {look, look + kSmallThingSubcm / 2, look + kSmallThingSubcm}) {
      const Vec2 point = ahead_by(distance);
      if (conduct_.lost[unit_] == 0 && !has_reached(point) &&
          blockers_.is_clear(point, point, body_) &&
          approach(point, Leg::kVia, body_, 2 * kSmallThingSubcm)) {
        conduct_.path[unit_] = conduct_.waiting_since_tick[unit_] = 0;
        return;
      }
    }
    if (blockers_.is_clear(position_, place, body_))
      return head_for(Leg::kDirect, {}, Course::kPlace);
    if (stay_with_the_fight()) return;
  }
  march(looks_around);
}

// On the march, one who is cut off from its place meets the others again at the goal. In a fight it
// draws in as far as the wall makes it.
bool Wayfinder::stay_with_the_fight() const {
  const Anchors& anchors = army_.troops.anchors;
  const std::optional<Slot> regiment = army_.formation_of(unit_);
  if (!regiment || anchors.march_of(*regiment) != March::kClosing) return false;
  const Vec2 spot =
      blockers_.last_clear_point(anchors.position[*regiment], conduct_.post[unit_], body_);
  const bool is_there = length_squared(spot - position_) <= square(kNearEnoughSubcm);
  if (!approach(is_there ? position_ : spot, Leg::kVia, body_.thin(), kSmallThingSubcm))
    return false;
  conduct_.path[unit_] = conduct_.lost[unit_] = conduct_.waiting_since_tick[unit_] = 0;
  return true;
}

void Wayfinder::chase(Vec2 quarry, std::int32_t stop_short_subcm, Probe except, bool looks_around) {
  Probe probe = body_;
  probe.unit = except.unit;
  probe.obstacle = except.obstacle;
  const std::int32_t distance = length(quarry - position_);
  const Vec2 point = at_most(position_, quarry, std::max(0, distance - stop_short_subcm));
  std::optional<Path> path = Path::find(army_.troops, conduct_.path[unit_]);
  const bool is_lost = conduct_.lost[unit_] != 0;
  if (looks_around && !is_lost && distance - stop_short_subcm <= kLongestStraightSubcm &&
      approach(point, Leg::kDirect, probe, kSmallThingSubcm)) {
    conduct_.path[unit_] = conduct_.breach[unit_] = conduct_.waiting_since_tick[unit_] = 0;
    return;
  }
  if (path && !path->key().chases) path.reset();
  const bool has_drifted =
      path && length_squared(path->key().goal - quarry) >
                  square(std::int64_t{path->key().exact ? 0 : kQuarryDriftSubcm} + distance / 4 +
                         type_.bound_subcm());
  const bool runs_out =
      path && path->ending() == PathEnding::kCutShort && conduct_.station[unit_] >= path->last();
  if (!path || is_lost || has_drifted || runs_out || path->is_outdated()) {
    PathKey key = path_key_of_march(army_, unit_);
    key.goal = quarry;
    key.chases = true;
    key.exact = is_lost;
    key.breaches = key.breaches && has_quarry(units_.order.task_of(unit_));
    path = path_for(key, path);
    if (!path) return wait_for_path(quarry);
    if (conduct_.waiting_since_tick[unit_] != 0 && !looks_around) return;
  }
  conduct_.breach[unit_] = 0;
  const Vec2 end = path->centre(path->last());
  if (conduct_.station[unit_] >= path->last() && has_reached(end)) {
    // Another who shared this path had its quarry on the other side of something.
    if (!path->key().exact) conduct_.lost[unit_] = 1;
    return head_for(Leg::kFinal, end);
  }
  if (follow(*path)) return;
  conduct_.lost[unit_] = 1;
  wait_for_path(quarry);
}

}  // namespace phalanx::sim
