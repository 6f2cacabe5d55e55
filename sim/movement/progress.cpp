#include "sim/movement/progress.h"

#include <cstdlib>
#include <utility>

#include "sim/kernels/lanes.h"
#include "sim/kernels/per_level.h"
#include "sim/movement/aim.h"
#include "sim/navigation/path.h"
#include "sim/physics/body_kind.h"

namespace phalanx::sim {

struct Progress::Batch {
  Batch(const Army& own_army, const Engagements& own_engagements, const std::int32_t* speeds,
        SlotRange own_slots)
      : army(own_army), engagements(own_engagements), marching_speeds(speeds), slots(own_slots) {}

  const Army& army;
  const Engagements& engagements;
  const std::int32_t* marching_speeds;
  SlotRange slots;
  Lanes radius;
  Lanes near_goal_subcm;
  Lanes arrival_speed;
};

namespace {

constexpr std::int32_t kCreepSubcmPerTick = 16;
// A unit is stalled while it gains ground at less than this part of the speed that it wants.
constexpr std::int32_t kStallDivisor = 5;
static_assert(kStallDivisor * 2.0 * bounds::kVelocity.max * 2 * bounds::kPositionSubcm.max <
              0x1p53);
// At more than so many of those parts, a chaser is running, and not being carried.
constexpr std::int32_t kRunningParts = 3;
constexpr std::int32_t kLongestStallMs = 4'000;
// For the group's wait at a waypoint. The count stops, so that a world at rest stays the same.
constexpr std::int32_t kLongestRestMs = 32'000;

// The marks of count_stalls.
constexpr std::int32_t kArrives = 1;
constexpr std::int32_t kMayBeCarried = 2;  // and its stall has not been counted

// Counting down, not resetting, sees through the jostling.
constexpr std::int32_t stall_after(std::int32_t ticks, std::int32_t is_stalled,
                                   std::int32_t most_ticks) {
  return std::min(std::max(ticks + pick(is_stalled, 1, -2), 0), most_ticks);
}

void count_stalls(const Progress::Batch& batch, Lanes& marks) {
  Units& units = batch.army.state.units;
  UnitConduct& conduct = batch.army.troops.conduct;
  const Engagements& engagements = batch.engagements;
  const SlotRange slots = batch.slots;
  const std::int32_t* marching_speeds = batch.marching_speeds;
  const std::int32_t most_ticks = batch.army.ticks_in_ms(kLongestStallMs);
  const std::int32_t most_resting_ticks = batch.army.ticks_in_ms(kLongestRestMs);
  const std::int32_t most_near_goal_ticks = conduct.near_goal_ticks.bounds().max;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const std::int32_t rests = flag(at(units.arrived, row) != 0);
    const std::int32_t marches = unless(rests) & flag(engagements.stance[row] == Engaged::kFree);
    const std::int32_t chases = unless(rests) & flag(engagements.stance[row] == Engaged::kChasing);
    const std::int32_t keeps_place = flag(at(conduct.course, row) == raw(Course::kPlace));
    const std::int32_t leg = at(units.leg, row);
    const std::int32_t task = at(units.order.task, row);
    const std::int32_t may_arrive =
        marches & unless(keeps_place) &
        (flag(leg == raw(Leg::kDirect)) | flag(leg == raw(Leg::kFinal))) &
        flag(task != raw(Task::kAttackUnit)) & flag(task != raw(Task::kAttackObstacle));
    const Vec2 aim = aim_of(units, conduct, engagements, row);
    const Vec2 velocity = at(units.velocity, row);
    const std::int32_t distance = std::max(std::abs(aim.x), std::abs(aim.y));
    const std::int32_t arrives =
        may_arrive & flag(distance <= kArrivalSubcm) &
        flag(wide_dot(velocity, velocity) <= wide_square(batch.arrival_speed[lane]));

    const std::int32_t before = at(units.stalled_ticks, row);
    const std::int32_t near_goal_ticks = at(conduct.near_goal_ticks, row);
    const std::int32_t lingers = may_arrive & flag(distance <= batch.near_goal_subcm[lane]) &
                                 flag((near_goal_ticks | at(conduct.veer, row) | before) != 0);
    conduct.near_goal_ticks.values()[row] =
        std::min(near_goal_ticks + lingers, most_near_goal_ticks);

    const double gained = kStallDivisor * wide_dot(velocity, aim);
    const double wanted = static_cast<double>(distance) * marching_speeds[row];
    const std::int32_t is_stalled =
        unless(keeps_place & flag(distance <= batch.radius[lane])) & flag(gained < wanted);
    const std::int32_t is_in_doubt =
        chases & unless(is_stalled) & flag(gained < kRunningParts * wanted);
    const std::int32_t waits =
        rests & flag((at(conduct.order.group, row) | at(units.order.in_formation, row)) != 0) &
        flag(before < most_resting_ticks);
    units.stalled_ticks.values()[row] =
        pick((marches | chases) & unless(is_in_doubt), stall_after(before, is_stalled, most_ticks),
             before + waits);
    marks[lane] = arrives * kArrives | is_in_doubt * kMayBeCarried;
  }
}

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

Progress::Progress(const Army& army, const Paces& paces, SimdLevel simd)
    : army_(army), paces_(paces), count_(PerLevel<count_stalls>::at(simd)) {}

void Progress::track(SlotRange slots, const Engagements& engagements) const {
  Batch batch(army_, engagements, paces_.marching_speeds().data(), slots);
  for_each_equal_run(std::as_const(army_.state.units.type).values(), slots, [&](SlotRange run) {
    const UnitType& type = army_.body_of(*run.begin());
    fill_lanes(batch.radius, slots, run, type.radius_subcm);
    fill_lanes(batch.near_goal_subcm, slots, run, kNearGoalBounds * type.bound_subcm());
    fill_lanes(batch.arrival_speed, slots, run,
               type.acceleration_subcm_per_tick2 / 2 + kCreepSubcmPerTick);
  });
  Lanes marks;
  count_(batch, marks);
  for_each_marked(slots, marks, [&](Slot unit, std::int32_t mark) {
    if (mark == kArrives) return arrive(army_, unit);
    std::int32_t& ticks = army_.state.units.stalled_ticks[unit];
    ticks = stall_after(ticks, flag(is_carried_along(unit, engagements)),
                        army_.ticks_in_ms(kLongestStallMs));
  });
}

// A target that flees excuses a chaser from gaining on it. One that is being carried along by the
// crowd does not.
bool Progress::is_carried_along(Slot unit, const Engagements& engagements) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const std::optional<Slot> target = units.find_key(units.target[unit]);
  const Vec2 to_target = engagements.to_target(unit);
  if (!target || dot(units.velocity[*target], to_target) <= 0) return false;
  if (conduct.footing[*target] == raw(Footing::kWalking) &&
      dot(units.facing[*target], to_target) > 0)
    return false;
  const Vec2 aim = aim_of(units, conduct, engagements, raw(unit));
  const std::int64_t distance = std::max(std::abs(aim.x), std::abs(aim.y));
  return kStallDivisor * dot(units.velocity[unit] - units.velocity[*target], aim) <
         distance * paces_.marching_speeds()[raw(unit)];
}

}  // namespace phalanx::sim
