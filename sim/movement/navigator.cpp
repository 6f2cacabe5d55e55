#include "sim/movement/navigator.h"

#include <utility>

#include "sim/combat/striking.h"
#include "sim/combat/target_search.h"
#include "sim/kernels/lanes.h"
#include "sim/kernels/per_level.h"
#include "sim/math/stagger.h"
#include "sim/movement/wayfinder.h"

namespace phalanx::sim {

struct Navigator::Batch {
  const Army& army;
  const Engagements& engagements;
  SlotRange slots;
  bool is_uneven;
  Lanes waypoint_radius;
};

namespace {

constexpr std::int32_t kGroundPeriodTicks = 8;
// One who waits its turn in a melee is going nowhere, and seldom needs a new way. A power of two.
constexpr std::int32_t kTurnsWhileStuck = 8;
// A loose unit that has arrived lets friends push it this many radii aside before it goes back,
// but no further than its width and this much.
constexpr std::int32_t kLooseRadii = 4;
constexpr std::int32_t kLooseSubcm = bounds::cm(100);
// One in a formation does not wait for the pushing to end once it is this far from its place.
constexpr std::int32_t kSweptAlongSubcm = bounds::cm(300);
constexpr std::int32_t kSettledMs = 3'000;
constexpr std::int32_t kLeashMemoryMs = 15'000;
constexpr std::int32_t kPostCarrySubcm = bounds::cm(100);
constexpr std::int32_t kSlopeSampleSubcm = bounds::cm(100);

// The marks of mark_walkers.
constexpr std::int32_t kHasTurnToPlan = 1;
constexpr std::int32_t kHasNewsOfItsWay = 2;
constexpr std::int32_t kFeelsTheGround = 4;

void mark_walkers(const Navigator::Batch& batch, Lanes& marks) {
  const Units& units = batch.army.state.units;
  const UnitConduct& conduct = batch.army.troops.conduct;
  const Engaged* stances = batch.engagements.stance.data();
  const SlotRange slots = batch.slots;
  const Stagger turns(batch.army.state.tick(), batch.army.scenario.navigation.replan_period_ticks);
  const Stagger ground_turns(batch.army.state.tick(), kGroundPeriodTicks);
  const std::int32_t is_uneven = flag(batch.is_uneven);
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const Uid uid{at(units.key(), row)};
    const std::int32_t leg = at(units.leg, row);
    const std::int32_t engaged = raw(stances[row]);
    const std::int32_t is_under_way = flag(at(units.arrived, row) == 0);
    const std::int32_t is_planted = flag(engaged == raw(Engaged::kInReach)) &
                                    flag(at(conduct.breach, row) == 0) &
                                    flag(at(conduct.course, row) != raw(Course::kPlace));
    const Vec2 to_waypoint = at(units.waypoint, row) - at(units.position, row);
    const std::int32_t has_reached =
        flag(leg == raw(Leg::kVia)) &
        flag(wide_dot(to_waypoint, to_waypoint) <= wide_square(batch.waypoint_radius[lane]));
    const std::int32_t needs_a_way = flag(leg >= raw(Leg::kWaiting)) | has_reached;
    const std::int32_t has_news = flag(engaged != at(conduct.engaged, row)) |
                                  (is_under_way & unless(is_planted) & needs_a_way);
    const std::int32_t feels =
        is_uneven & is_under_way & unless(is_planted) & flag(ground_turns.is_due(uid));
    marks[lane] = flag(turns.is_due(uid)) * kHasTurnToPlan | has_news * kHasNewsOfItsWay |
                  feels * kFeelsTheGround;
  }
}

}  // namespace

Navigator::Navigator(const Army& army, PathBook& paths, PathScheduler& scheduler,
                     const Blockers& blockers, const Marching& marching, const Paces& paces,
                     SimdLevel simd)
    : army_(army),
      paths_(paths),
      scheduler_(scheduler),
      blockers_(blockers),
      marching_(marching),
      progress_(army, paces, simd),
      mark_(PerLevel<mark_walkers>::at(simd)) {}

void Navigator::update_batch(SlotRange slots, const Scene& scene, PathWishes& wishes) const {
  const Terrain& terrain = blockers_.terrain();
  Batch batch{
      army_, scene.engagements, slots, !terrain.tiles.empty() || !terrain.patches.empty(), {}};
  army_.for_each_alike(slots, [&](SlotRange run, const UnitType& type) {
    fill_lanes(batch.waypoint_radius, slots, run, waypoint_radius_subcm(type));
  });
  Lanes marks;
  mark_(batch, marks);
  for_each_marked(slots, marks, [&](Slot unit, std::int32_t mark) {
    if (mark != kFeelsTheGround) update_unit(unit, (mark & kHasTurnToPlan) != 0, scene, wishes);
    if ((mark & kFeelsTheGround) != 0) feel_the_ground(unit);
  });
  progress_.track(slots, scene.engagements);
}

void Navigator::update(const Engagements& engagements, const ObstacleMap& obstacles,
                       Workers& workers, PathWishes& wishes) {
  const Units& units = army_.state.units;
  const Scene scene{engagements, obstacles};
  const auto gather = [&](std::size_t chunks) {
    for (PathWishes& own : std::span(by_chunk_).first(chunks)) wishes.take_from(own);
  };
  by_chunk_.resize(std::max(by_chunk_.size(), chunk_count(units.size())));
  for_each_chunk(workers, units.size(), [&](SlotRange slots, std::size_t /*worker*/) {
    PathWishes own = std::move(by_chunk_[chunk_of(slots)]);
    for_each_batch(slots, [&](SlotRange batch) { update_batch(batch, scene, own); });
    by_chunk_[chunk_of(slots)] = std::move(own);
  });
  gather(chunk_count(units.size()));

  // Those whose path has just been found take it in the same tick.
  const std::vector<Slot> served = scheduler_.serve(wishes.requests, workers);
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
                              square(waypoint_radius_subcm(type));
  const std::int64_t stride = std::int64_t{kTurnsOnAClearWay + 1} * type.speed_subcm_per_tick *
                              army_.scenario.navigation.replan_period_ticks;
  const bool has_far_waypoint =
      leg == Leg::kVia && engaged == Engaged::kFree && conduct.course_of(unit) == Course::kOwn &&
      units.stalled_ticks[unit] == 0 && !has_reached &&
      length_squared(units.waypoint[unit] - units.position[unit]) > square(stride);
  if ((leg == Leg::kDirect || has_far_waypoint) && conduct.lost[unit] == 0 &&
      conduct.breach[unit] == 0) {
    const bool is_stuck = (engaged == Engaged::kChasing || conduct.barred[unit] != 0) &&
                          units.stalled_ticks[unit] >= army_.ticks_in_ms(kPatienceMs);
    const std::int32_t turn = army_.now() / army_.scenario.navigation.replan_period_ticks;
    const std::int32_t turns = is_stuck ? kTurnsWhileStuck : kTurnsOnAClearWay;
    if (((turn ^ units.key()[unit]) & (turns - 1)) != 0) return;
  }
  const bool looks_around = is_due || leg == Leg::kUnplanned || has_reached;
  // Those who wait for a path ask on every other tick, a regiment all at once.
  const bool asks_again = leg == Leg::kWaiting && ((army_.now() ^ units.regiment[unit]) & 1) == 0;
  if (looks_around || asks_again) plan(unit, looks_around, scene, wishes);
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
    // It will come back to where it stands now, unless it is waiting for a way to its goal.
    if (units.order.task_of(unit) == Task::kMove) units.order.task[unit] = raw(Task::kIdle);
    if (units.order.in_formation[unit] == 0 && conduct.path[unit] == 0) {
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
  if (!is_due || conduct.engaged[unit] != raw(Engaged::kFree)) return;
  if (conduct.path[unit] != 0) {
    const std::optional<Path> path = Path::find(army_.troops, conduct.path[unit]);
    if (!path || path->is_outdated()) return set_off(army_, unit);
  }
  const bool in_formation = units.order.in_formation[unit] != 0;
  const std::int64_t off_squared = length_squared(units.position[unit] - conduct.post[unit]);
  // One who has had its place to itself for a while is not fighting over it with another.
  if (in_formation && units.leg_of(unit) == Leg::kDirect && off_squared <= square(kLooseSubcm) &&
      units.stalled_ticks[unit] >= army_.ticks_in_ms(kSettledMs))
    units.returns_left[unit] = kReturnsToFormation;
  const bool holds = units.order.task_of(unit) == Task::kHold;
  const bool waits_for_calm =
      units.velocity[unit] != Vec2{} && !(in_formation && off_squared > square(kSweptAlongSubcm));
  if ((!holds && units.returns_left[unit] == 0) || waits_for_calm) return;
  const std::int32_t radius = army_.type_of(unit).radius_subcm;
  const bool is_exact = holds || in_formation;
  const std::int32_t loose = std::min(kLooseRadii * radius, 2 * radius + kLooseSubcm);
  std::int32_t allowed = is_exact ? radius / 2 + kArrivalSubcm : loose;
  if (units.leg_of(unit) != Leg::kDirect) allowed = loose + 2 * radius;
  if (off_squared <= square(allowed)) return;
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
    wayfinder.keep_place(marching_.place_velocities()[raw(unit)], looks_around);
  } else {
    wayfinder.march(looks_around);
  }
}

}  // namespace phalanx::sim
