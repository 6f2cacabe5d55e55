#pragma once

#include <cstdlib>

#include "sim/combat/engagement.h"
#include "sim/kernels/lanes.h"
#include "sim/math/stagger.h"
#include "sim/state/tables.h"
#include "sim/version1/stall.h"

// What every unit decides on every tick, in the style of kernels/lanes.h.
namespace phalanx::sim::version1 {

// At most kBatchSize units of one type.
struct UnitRun {
  Units& units;
  const Engagements& engagements;
  const UnitType& type;
  const Scenario& scenario;
  SlotRange slots;
};

static_assert(kStallDivisor * 2.0 * bounds::kVelocity.max * 2 * bounds::kPositionSubcm.max <
              0x1p53);

// Within half a degree, which spares most units the cost of turning on most ticks.
inline bool is_aligned(Vec2 facing, Vec2 look) {
  return std::abs(wide_dot(left_of(facing), look)) * 128 <= wide_dot(facing, look);
}

// What the unit's order says of its way: Units::is_under_way and next_point, with no branch.
struct Way {
  Way(const Units& units, std::size_t row)
      : task(at(units.order.task, row)),
        leg(at(units.leg, row)),
        under_way(flag(at(units.arrived, row) == 0) &
                  flag((task | at(units.order.in_formation, row)) != 0)),
        remaining(pick(flag(leg == raw(Leg::kDirect)) | flag(leg == raw(Leg::kUnplanned)),
                       at(units.order.goal, row), at(units.waypoint, row)) -
                  at(units.position, row)) {}

  std::int32_t has(Task other) const { return flag(task == raw(other)); }
  std::int32_t is_on(Leg other) const { return flag(leg == raw(other)); }

  std::int32_t task;
  std::int32_t leg;
  std::int32_t under_way;
  Vec2 remaining;
};

// The marks of track_progress.
inline constexpr std::int32_t kFollowsQuarry = 1;
inline constexpr std::int32_t kLeaves = 2;
inline constexpr std::int32_t kArrives = 4;
inline constexpr std::int32_t kIsBlocked = 8;  // and it is its turn to look for a remedy

// Counts the ticks that each unit has been stalled. Returns whether it marked any.
inline bool track_progress(const UnitRun& run, Stagger look_around, std::int32_t patience_ticks,
                           std::int32_t* needs) {
  constexpr std::int32_t kArrivalSubcm = kSubcmPerCm;
  constexpr std::int32_t kCreepSubcmPerTick = 16;
  const double arrival_speed_squared =
      wide_square(run.type.acceleration_subcm_per_tick2 / 2 + kCreepSubcmPerTick);
  const double shoved_off_squared = wide_square(run.type.radius_subcm / 2 + kArrivalSubcm);
  const double top_speed = run.type.speed_subcm_per_tick;
  const std::int32_t most_ticks = 2 * run.scenario.tick_rate_hz;
  const std::int32_t most_chasing_ticks = ticks_until_chaser_waits(run.scenario) + 4;
  Units& units = run.units;
  const SlotRange slots = run.slots;

  std::int32_t any = 0;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const Way way(units, row);
    const Vec2 velocity = at(units.velocity, row);
    const std::int32_t free = flag(run.engagements.stance[row] == Engaged::kFree);
    const std::int32_t chasing = flag(run.engagements.stance[row] == Engaged::kChasing);
    const std::int32_t pursues = way.has(Task::kAttackUnit) | way.has(Task::kAttackObstacle);
    const std::int32_t rests = unless(pursues) & flag(at(units.arrived, row) != 0);
    const std::int32_t approaches =
        unless(pursues) & way.under_way & free & unless(way.is_on(Leg::kWaiting));

    const Vec2 to_goal = at(units.order.goal, row) - at(units.position, row);
    const std::int32_t returns = (way.has(Task::kHold) | flag(at(units.returns_left, row) > 0)) &
                                 free & unless(way.is_on(Leg::kFinal)) &
                                 flag(wide_dot(to_goal, to_goal) > shoved_off_squared);
    const std::int32_t leaves = rests & (chasing | way.has(Task::kPatrol) | returns);
    const std::int32_t distance = std::max(std::abs(way.remaining.x), std::abs(way.remaining.y));
    const std::int32_t arrives = approaches & flag(distance <= kArrivalSubcm) &
                                 unless(way.is_on(Leg::kVia)) &
                                 flag(wide_dot(velocity, velocity) <= arrival_speed_squared);

    // The test is that of is_stalled. Counting down, not resetting, sees through the jostling.
    const std::int32_t slow =
        flag(kStallDivisor * wide_dot(velocity, way.remaining) < distance * top_speed);
    const std::int32_t stalled = pick(approaches, slow, run.engagements.held_up[row]);
    const std::int32_t before = at(units.stalled_ticks, row);
    const std::int32_t counted = std::max(0, before + pick(stalled, 1, -2));
    const std::int32_t limit = pick(approaches, most_ticks, pick(chasing, most_chasing_ticks, 0));
    const std::int32_t after = pick(pursues | rests, before, std::min(counted, limit));
    units.stalled_ticks.values()[row] = after;

    const std::int32_t blocked =
        free & flag(after >= patience_ticks) & flag(look_around.is_due(Uid{at(units.key(), row)}));
    const std::int32_t need =
        pursues * kFollowsQuarry | leaves * kLeaves | arrives * kArrives | blocked * kIsBlocked;
    needs[lane] = need;
    any |= need;
  }
  return any != 0;
}

// The marks in DriveBatch::turns.
inline constexpr std::int32_t kTurnsToLook = 1;
inline constexpr std::int32_t kTurnsToGoalAngle = 2;
// What choose_aims found in any unit.
inline constexpr std::int32_t kTurns = kTurnsToLook | kTurnsToGoalAngle;
inline constexpr std::int32_t kMoves = 4;
inline constexpr std::int32_t kIsSlowed = 8;

// Where each unit wants to go and to look, with its velocity.
inline std::int32_t choose_aims(const UnitRun& run, DriveBatch& batch) {
  const double bound_squared = wide_square(run.type.bound_subcm());
  const Units& units = run.units;
  const Engagements& engagements = run.engagements;
  const SlotRange slots = run.slots;

  std::int32_t found = 0;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const Way way(units, row);
    const std::int32_t free = flag(engagements.stance[row] == Engaged::kFree);
    const std::int32_t chasing = flag(engagements.stance[row] == Engaged::kChasing);
    const Vec2 to_target{engagements.to_target_x[row], engagements.to_target_y[row]};
    const Vec2 own_way = pick(free & way.under_way, way.remaining, Vec2{});
    const Vec2 aim = pick(chasing, to_target, own_way);
    // The last short stretch is shuffled, so that nobody spins around to correct a hand's breadth.
    const std::int32_t shuffles =
        free & unless(way.is_on(Leg::kVia)) & flag(wide_dot(own_way, own_way) <= bound_squared);
    const Vec2 look = pick(free, own_way, to_target);
    const std::int32_t turns =
        pick(shuffles, flag(at(units.order.goal_angle, row) != 0) * kTurnsToGoalAngle,
             unless(flag(is_aligned(at(units.facing, row), look))) * kTurnsToLook);
    const Vec2 velocity = at(units.velocity, row);

    batch.aim_x[lane] = aim.x;
    batch.aim_y[lane] = aim.y;
    batch.least_distance[lane] = pick(chasing | way.is_on(Leg::kVia), kFarAim, 0);
    batch.look_x[lane] = look.x;
    batch.look_y[lane] = look.y;
    batch.turns[lane] = turns;
    batch.velocity_x[lane] = velocity.x;
    batch.velocity_y[lane] = velocity.y;
    found |= turns | flag((aim.x | aim.y | velocity.x | velocity.y) != 0) * kMoves |
             flag(at(units.slow_milli, row) != 0) * kIsSlowed;
  }
  return found;
}

// Efforts, as parts or multiples of a type's acceleration.
inline constexpr std::int32_t kLeaningDivisor = 16;
inline constexpr std::int32_t kDiggingInFactor = 4;
inline constexpr std::int32_t kYieldingDivisor = 3;

// Lowers each top speed to the one that the unit will use, and gives it an acceleration.
inline void choose_efforts(const UnitRun& run, std::int32_t acceleration, DriveBatch& batch) {
  const std::int32_t waiting_ticks = ticks_until_chaser_waits(run.scenario);
  const std::int32_t leaning = acceleration / kLeaningDivisor + 1;
  const std::int32_t digging_in =
      std::min(kDiggingInFactor * acceleration, bounds::kAccelerationSubcmPerTick2.max);
  const std::int32_t yielding = acceleration / kYieldingDivisor + 1;
  const Units& units = run.units;
  const SlotRange slots = run.slots;

  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const Way way(units, row);
    const Engaged stance = run.engagements.stance[row];
    const std::int32_t waits =
        flag(stance == Engaged::kChasing) & flag(at(units.stalled_ticks, row) >= waiting_ticks);
    // One that fights or holds digs in against a slow push; a charge or a blow still carries it
    // off.
    const std::int32_t digs_in = flag(stance == Engaged::kInReach) | way.has(Task::kHold);
    // A unit at ease gives way to a slow push, so that one can shoulder through its idle friends.
    const std::int32_t at_ease = flag(stance == Engaged::kFree) & unless(way.under_way);

    const std::int32_t speed = batch.top_speed[lane];
    const std::int32_t slow_below =
        pick(waits, (speed >> 2) + 1, pick(digs_in, speed >> 1, speed >> 3));
    const Vec2 velocity{batch.velocity_x[lane], batch.velocity_y[lane]};
    const std::int32_t slow = flag(wide_dot(velocity, velocity) < wide_square(slow_below));
    const std::int32_t when_slow =
        pick(waits, leaning, pick(digs_in, digging_in, pick(at_ease, yielding, acceleration)));
    batch.top_speed[lane] = pick(waits, speed >> 2, speed);
    batch.acceleration[lane] = pick(slow, when_slow, acceleration);
  }
}

}  // namespace phalanx::sim::version1
