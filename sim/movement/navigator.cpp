#include "sim/movement/navigator.h"

#include <cstdlib>
#include <utility>

#include "sim/combat/striking.h"
#include "sim/combat/target_search.h"
#include "sim/math/stagger.h"
#include "sim/movement/crowd_look.h"
#include "sim/movement/pace.h"
#include "sim/movement/wayfinder.h"
#include "sim/physics/body_kind.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kArrivalSubcm = kSubcmPerCm;
constexpr std::int32_t kCreepSubcmPerTick = 16;
// A unit is stalled while it gains ground at less than this part of the speed that it wants.
constexpr std::int32_t kStallDivisor = 5;
constexpr std::int32_t kLongestStallMs = 4'000;
constexpr std::int32_t kGroundPeriodTicks = 4;
// A loose unit that has arrived lets friends push it this many radii aside before it goes back.
constexpr std::int32_t kLooseRadii = 4;
constexpr std::int32_t kLeashMemoryMs = 15'000;
constexpr std::int32_t kPostCarrySubcm = bounds::cm(100);
constexpr std::int32_t kSlopeSampleSubcm = bounds::cm(100);

}  // namespace

void arrive(const Army& army, Slot unit) {
  Units& units = army.state.units;
  UnitConduct& conduct = army.troops.conduct;
  const std::optional<Path> path = Path::find(army.troops, conduct.path[unit]);
  // A move that stopped short of its goal stays in force, in case a way opens.
  const bool awaits_a_way = path && path->ending() == PathEnding::kAsNearAsCanBe;
  if (units.order.task_of(unit) == Task::kMove && !awaits_a_way)
    units.order.task[unit] = raw(Task::kIdle);
  const bool is_there = length_squared(units.order.goal[unit] - units.position[unit]) <=
                        square(army.type_of(unit).radius_subcm / 2);
  units.leg[unit] = raw(is_there ? Leg::kDirect : Leg::kFinal);
  units.waypoint.set(unit, is_there ? Vec2{} : units.position[unit]);
  units.arrived[unit] = 1;
  units.stalled_ticks[unit] = 0;
  conduct.post.set(unit, units.position[unit]);
  if (!awaits_a_way) conduct.path[unit] = 0;
  for (Column* column : {&conduct.course, &conduct.lost, &conduct.breach, &conduct.veer,
                         &conduct.barred, &conduct.near_goal_ticks, &conduct.waiting_since_tick}) {
    (*column)[unit] = 0;
  }
}

Vec2 aim_of(const Army& army, Slot unit, const Engagements& engagements) {
  const Units& units = army.state.units;
  const Leg leg = units.leg_of(unit);
  const Engaged engaged = engagements.stance_of(unit);
  if (engaged == Engaged::kFleeing) return -engagements.to_target(unit);
  if (leg != Leg::kDirect && leg != Leg::kUnplanned)
    return units.waypoint[unit] - units.position[unit];
  if (engaged == Engaged::kChasing) return engagements.to_target(unit);
  const bool keeps_place = army.troops.conduct.course_of(unit) == Course::kPlace;
  return (keeps_place ? army.troops.conduct.post[unit] : units.order.goal[unit]) -
         units.position[unit];
}

void Navigator::update(const Engagements& engagements, const ObstacleMap& obstacles,
                       Workers& workers, PathWishes& wishes) {
  const Units& units = army_.state.units;
  const Scene scene{engagements, obstacles};
  const Stagger turns(army_.state.tick(), army_.scenario.navigation.replan_period_ticks);
  const Stagger ground_turns(army_.state.tick(), kGroundPeriodTicks);
  const bool is_even = blockers_.terrain().tiles.empty() && blockers_.terrain().patches.empty();
  const auto gather = [&](std::size_t chunks) {
    for (PathWishes& own : std::span(by_chunk_).first(chunks)) {
      wishes.requests.insert(wishes.requests.end(), own.requests.begin(), own.requests.end());
      wishes.measures.insert(wishes.measures.end(), own.measures.begin(), own.measures.end());
      own.clear();
    }
  };
  by_chunk_.resize(std::max(by_chunk_.size(), chunk_count(units.size())));
  for_each_chunk(workers, units.size(), [&](SlotRange slots, std::size_t /*worker*/) {
    PathWishes own = std::move(by_chunk_[chunk_of(slots)]);
    for (const Slot unit : slots) {
      update_unit(unit, turns.is_due(units.uid(unit)), scene, own);
      if (!is_even && units.arrived[unit] == 0 && ground_turns.is_due(units.uid(unit)))
        feel_the_ground(unit);
    }
    by_chunk_[chunk_of(slots)] = std::move(own);
  });
  gather(chunk_count(units.size()));

  // Those whose path has just been found take it in the same tick.
  const std::vector<Slot> served = paths_.serve(wishes.requests, workers);
  for_each_chunk(workers, served.size(), [&](SlotRange part, std::size_t /*worker*/) {
    for (const Slot unit : std::span(served).subspan(part.first, part.size()))
      if (units.arrived[unit] == 0) plan(unit, false, scene, by_chunk_[chunk_of(part)]);
  });
  gather(chunk_count(served.size()));
  paths_.measure_ahead(std::move(wishes.measures), workers);
  wishes.clear();
}

bool Navigator::is_led(Slot unit) const {
  const std::optional<Slot> regiment = army_.formation_of(unit);
  return regiment && leads_its_units(army_.troops.anchors.march_of(*regiment));
}

void Navigator::update_unit(Slot unit, bool is_due, const Scene& scene, PathWishes& wishes) const {
  Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const Engaged engaged = scene.engagements.stance_of(unit);
  if (raw(engaged) != conduct.engaged[unit]) note_engagement(unit, engaged);
  if (units.arrived[unit] != 0) return rest(unit, is_due);
  if (is_due) carry_post(unit, engaged);
  const bool is_planted = engaged == Engaged::kInReach && conduct.breach[unit] == 0 &&
                          conduct.course_of(unit) != Course::kPlace;
  if (is_planted || engaged == Engaged::kFleeing) return;

  const Leg leg = units.leg_of(unit);
  const UnitType& type = army_.type_of(unit);
  const bool has_reached =
      leg == Leg::kVia && length_squared(units.waypoint[unit] - units.position[unit]) <=
                              square(type.radius_subcm / 2 + 2 * type.speed_subcm_per_tick);
  const bool looks_around = is_due || leg == Leg::kUnplanned || has_reached;
  // Those who wait for a path ask on every other tick, a regiment all at once.
  const bool asks_again = leg == Leg::kWaiting && ((army_.now() ^ units.regiment[unit]) & 1) == 0;
  if (looks_around || asks_again) plan(unit, looks_around, scene, wishes);
  if (engaged != Engaged::kInReach) track(unit, scene.engagements);
}

void Navigator::note_engagement(Slot unit, Engaged engaged) const {
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  const auto before = static_cast<Engaged>(std::exchange(conduct.engaged[unit], raw(engaged)));
  conduct.veer[unit] = conduct.barred[unit] = 0;
  if (engaged == Engaged::kInReach) {
    units.stalled_ticks[unit] = 0;
    return;
  }
  if (units.arrived[unit] != 0) {
    if (engaged == Engaged::kFree) return;
    // It will come back to where it stands now.
    if (units.order.task_of(unit) == Task::kMove) units.order.task[unit] = raw(Task::kIdle);
    if (units.order.in_formation[unit] == 0) {
      units.order.goal.set(unit, units.position[unit]);
      if (units.order.task_of(unit) != Task::kPatrol)
        units.order.rally.set(unit, units.position[unit]);
    }
    conduct.post.set(unit, units.position[unit]);
    set_off(army_, unit);
  } else if (before == Engaged::kInReach && conduct.course_of(unit) != Course::kPlace) {
    units.leg[unit] = raw(Leg::kUnplanned);
  } else if (before != Engaged::kInReach || engaged != Engaged::kFree) {
    set_off(army_, unit);
  }
}

// It goes back when it has been pushed off its place, and on when a way may have opened.
void Navigator::rest(Slot unit, bool is_due) const {
  Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  // For the group's wait at a waypoint. It stops, so that a world at rest stays the same.
  const bool has_group = conduct.order.group[unit] != 0;
  if (has_group && units.stalled_ticks[unit] < army_.ticks_in_ms(32'000))
    ++units.stalled_ticks[unit];
  if (!is_due || conduct.engaged[unit] != raw(Engaged::kFree)) return;
  if (conduct.path[unit] != 0) {
    const std::optional<Path> path = Path::find(army_.troops, conduct.path[unit]);
    if (!path || path->is_outdated()) return set_off(army_, unit);
  }
  const bool holds = units.order.task_of(unit) == Task::kHold;
  if ((!holds && units.returns_left[unit] == 0) || units.velocity[unit] != Vec2{}) return;
  const std::int32_t radius = army_.type_of(unit).radius_subcm;
  const bool is_exact = holds || units.order.in_formation[unit] != 0;
  const std::int32_t allowed = is_exact && units.leg_of(unit) == Leg::kDirect
                                   ? radius / 2 + kArrivalSubcm
                                   : kLooseRadii * radius;
  if (length_squared(units.position[unit] - conduct.post[unit]) <= square(allowed)) return;
  units.returns_left[unit] = std::max(0, units.returns_left[unit] - 1);
  set_off(army_, unit);
}

// The post follows a unit on its own way, and is carried by whatever brings it nearer to its goal.
// So a leash limits how far an enemy can lure it aside, and never how far it advances.
void Navigator::carry_post(Slot unit, Engaged engaged) const {
  const Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  if (units.order.in_formation[unit] != 0) {
    const std::optional<Slot> regiment = army_.formation_of(unit);
    if (!regiment || army_.troops.anchors.march_of(*regiment) != March::kHalted) return;
  }
  if (engaged != Engaged::kFree) conduct.chased_tick[unit] = army_.now();
  const Vec2 position = units.position[unit];
  const Vec2 post = conduct.post[unit];
  const Vec2 goal = units.order.goal[unit];
  const std::int64_t stride = std::int64_t{2} * army_.type_of(unit).speed_subcm_per_tick *
                                  army_.scenario.navigation.replan_period_ticks +
                              kPostCarrySubcm;
  const bool is_on_its_way =
      engaged == Engaged::kFree &&
      (length_squared(position - post) <= square(stride) ||
       army_.now() - conduct.chased_tick[unit] > army_.ticks_in_ms(kLeashMemoryMs));
  if (is_on_its_way || length_squared(position - goal) < length_squared(post - goal))
    conduct.post.set(unit, position);
}

void Navigator::feel_the_ground(Slot unit) const {
  const Units& units = army_.state.units;
  const Terrain& terrain = blockers_.terrain();
  const std::int32_t layers = army_.type_of(unit).layers;
  const Vec2 position = units.position[unit];
  std::int64_t cost_milli = terrain.cost_milli_at(position, layers);
  if (!terrain.tiles.elevation().is_flat() && !flies(layers)) {
    const Vec2 ahead = position + along(direction_of(units.velocity[unit]), kSlopeSampleSubcm);
    const std::int64_t rise =
        std::clamp(terrain.height_subcm_at(ahead) - terrain.height_subcm_at(position), 0,
                   4 * kSlopeSampleSubcm);
    cost_milli +=
        cost_milli * rise * terrain.climb_cost_milli / (std::int64_t{kSlopeSampleSubcm} * kMilli);
  }
  const std::int64_t pace_milli = std::max<std::int64_t>(1, kMilli * kMilli / cost_milli);
  army_.troops.conduct.ground_drag_milli[unit] = kMilli - static_cast<std::int32_t>(pace_milli);
}

// A target that flees excuses a chaser from gaining on it. One that is being carried along by the
// crowd does not.
Vec2 Navigator::drift_of_target(Slot unit, const Engagements& engagements) const {
  const Units& units = army_.state.units;
  if (engagements.stance_of(unit) != Engaged::kChasing) return {};
  const std::optional<Slot> target = units.find_key(units.target[unit]);
  if (!target) return {};
  const Vec2 to_target = engagements.to_target(unit);
  const bool flees = army_.troops.conduct.footing[*target] == raw(Footing::kWalking) &&
                     dot(units.facing[*target], to_target) > 0;
  return flees || dot(units.velocity[*target], to_target) < 0 ? Vec2{} : units.velocity[*target];
}

void Navigator::track(Slot unit, const Engagements& engagements) const {
  Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const UnitType& type = army_.type_of(unit);
  const Leg leg = units.leg_of(unit);
  const bool is_free = engagements.stance_of(unit) == Engaged::kFree;
  const bool keeps_place = conduct.course_of(unit) == Course::kPlace;
  const Vec2 aim = aim_of(army_, unit, engagements);
  const Vec2 velocity = units.velocity[unit];
  const std::int64_t distance = std::max(std::abs(aim.x), std::abs(aim.y));
  const bool may_arrive = is_free && !keeps_place && (leg == Leg::kDirect || leg == Leg::kFinal) &&
                          !has_quarry(units.order.task_of(unit));
  if (may_arrive && distance <= kArrivalSubcm &&
      length_squared(velocity) <=
          square(type.acceleration_subcm_per_tick2 / 2 + kCreepSubcmPerTick)) {
    return arrive(army_, unit);
  }
  std::int32_t& near_goal_ticks = army_.troops.conduct.near_goal_ticks[unit];
  if (may_arrive && distance <= std::int64_t{kNearGoalBounds} * type.bound_subcm() &&
      (near_goal_ticks > 0 || conduct.veer[unit] != 0 || units.stalled_ticks[unit] > 0))
    near_goal_ticks = std::min(near_goal_ticks + 1, conduct.near_goal_ticks.bounds().max);
  const bool is_stalled = !(keeps_place && distance <= type.radius_subcm) &&
                          kStallDivisor * dot(velocity - drift_of_target(unit, engagements), aim) <
                              distance * marching_speed_of(army_, unit, type);
  // Counting down, not resetting, sees through the jostling.
  std::int32_t& stalled_ticks = units.stalled_ticks[unit];
  stalled_ticks =
      std::clamp(stalled_ticks + (is_stalled ? 1 : -2), 0, army_.ticks_in_ms(kLongestStallMs));
}

void Navigator::plan(Slot unit, bool looks_around, const Scene& scene, PathWishes& wishes) const {
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  const UnitType& type = army_.type_of(unit);
  const Task task = units.order.task_of(unit);
  const bool chases = scene.engagements.stance_of(unit) == Engaged::kChasing ||
                      (task == Task::kAttackUnit && conduct.breach[unit] != 0);
  const bool keeps_place = !chases && is_led(unit);
  if (!can_walk(type) && !has_quarry(task)) return arrive(army_, unit);
  if (!can_walk(type) || units.order.straight[unit] != 0 || blockers_.is_bare()) {
    units.leg[unit] = raw(Leg::kDirect);
    conduct.course[unit] = raw(keeps_place ? Course::kPlace : Course::kOwn);
    conduct.lost[unit] = conduct.breach[unit] = 0;
    return;
  }
  Wayfinder wayfinder(army_, paths_, blockers_, unit, wishes);
  const std::optional<Slot> target = chases ? units.find_key(units.target[unit]) : std::nullopt;
  if (target && type.weapon) {
    const std::int32_t reach = reach_subcm(type, army_.type_of(*target));
    wayfinder.chase(units.position[*target],
                    conduct.shot_blocked[unit] != 0 ? 0 : reach - reach / 16,
                    {.unit = units.uid(*target)}, looks_around);
  } else if (task == Task::kAttackObstacle) {
    const ObstacleId quarry{units.order.quarry[unit]};
    const auto face = nearest_face(scene.obstacles, quarry, units.position[unit]);
    if (!face) return;
    const Vec2 before_face =
        bounds::kWorld.nearest_to(face->point + along(face->offset.outward, type.radius_subcm));
    units.order.goal.set(unit, before_face);
    wayfinder.chase(before_face, 0, {.obstacle = quarry}, looks_around);
  } else if (keeps_place) {
    wayfinder.keep_place(marching_.place_velocity(unit), looks_around);
  } else {
    wayfinder.march(looks_around);
  }
}

}  // namespace phalanx::sim
