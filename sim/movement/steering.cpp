#include "sim/movement/steering.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "sim/movement/avoidance.h"
#include "sim/movement/stall.h"
#include "sim/physics/body_rules.h"

namespace phalanx::sim {
namespace {

// The same heading, too far off to brake for.
Vec2 without_braking(Vec2 aim) {
  const auto largest = static_cast<std::uint32_t>(std::max(std::abs(aim.x), std::abs(aim.y)));
  const std::int32_t gain = 1 << std::max(0, 28 - static_cast<int>(std::bit_width(largest)));
  return {aim.x * gain, aim.y * gain};
}

// Within half a degree, which spares most units the cost of turning on most ticks.
bool is_aligned(Vec2 facing, Vec2 look) {
  return std::abs(cross(facing, look)) * 128 <= dot(facing, look);
}

Vec2 turned_toward(Vec2 facing, Vec2 wanted, Vec2 turn) {
  const std::int64_t side = cross(facing, wanted);
  const std::int64_t ahead = dot(facing, wanted);
  // Sines tell small angles apart, and cosines large ones.
  const bool within_turn = turn.x > turn.y
                               ? ahead > 0 && std::abs(side) <= std::int64_t{turn.y} * kUnitLength
                               : ahead >= std::int64_t{turn.x} * kUnitLength;
  if (within_turn || facing == Vec2{}) return wanted;
  return direction_of(rotate(scale(facing, 256, 1), {turn.x, side < 0 ? -turn.y : turn.y}));
}

}  // namespace

Steering::Steering(const Scenario& scenario, const Landscape& landscape, const Kernels& kernels)
    : scenario_(scenario), landscape_(landscape), kernels_(kernels) {
  for (const UnitType& type : scenario.types) {
    const bool walks = !type.immovable && type.acceleration_subcm_per_tick2 > 0;
    // A body that cannot walk still has friction, or one shove would send it off for good.
    const std::int32_t acceleration =
        walks ? type.acceleration_subcm_per_tick2 : type.radius_subcm / 32;
    handling_.push_back({walks ? type.speed_subcm_per_tick : 0, acceleration,
                         static_cast<std::int32_t>(square_root(acceleration)),
                         direction_at(type.turn_q16_per_tick)});
    has_avoidance_ = has_avoidance_ || type.avoidance;
  }
}

void Steering::steer(std::span<const Engagement> engagements, const Grid& grid, Units& units,
                     Workers& workers) {
  if (has_avoidance_) {
    old_velocities_.resize(units.size());
    for (const Slot unit : units.slots()) old_velocities_[raw(unit)] = units.velocity[unit];
  }
  batches_.resize(workers.count());
  for_each_chunk(workers, units.size(), [&](SlotRange slots, std::size_t worker) {
    for (std::size_t first = slots.first; first < slots.last; first += kBatchSize) {
      steer_batch({first, std::min(slots.last, first + kBatchSize)}, engagements, grid, units,
                  batches_[worker]);
    }
  });
}

inline Steering::Intent Steering::intent_of(Slot unit, const Engagement& engagement,
                                            const Units& units) const {
  if (engagement.stance == Stance::kInReach) return {{}, engagement.to_target};
  if (engagement.stance == Stance::kChasing)
    return {without_braking(engagement.to_target), engagement.to_target};

  const Vec2 aim =
      units.is_under_way(unit) ? units.next_point(unit) - units.position[unit] : Vec2{};
  if (units.leg_of(unit) == Leg::kVia) return {without_braking(aim), aim};
  // The last short stretch is shuffled, so that nobody spins around to correct a hand's breadth.
  if (length_squared(aim) > square(scenario_.type(units.type_of(unit)).bound_subcm()))
    return {aim, aim};
  const std::int32_t angle_plus_one = units.order.goal_angle[unit];
  return {aim, angle_plus_one == 0 ? Vec2{} : direction_at(angle_plus_one - 1)};
}

inline std::int32_t Steering::speed_of(Slot unit, const Units& units) const {
  std::int32_t speed = handling_[units.type[unit]].top_speed;
  if (units.slow_milli[unit] != 0) speed = scale(speed, kMilli - units.slow_milli[unit], kMilli);
  if (!landscape_.terrain().empty()) {
    const std::int32_t layers = scenario_.type(units.type_of(unit)).layers;
    speed = scale(speed, kMilli, landscape_.terrain().cost_milli_at(units.position[unit], layers));
  }
  return speed;
}

inline Steering::Effort Steering::effort_of(Slot unit, Stance stance, Effort full,
                                            const Units& units) const {
  if (stance == Stance::kChasing &&
      units.stalled_ticks[unit] >= ticks_until_chaser_waits(scenario_)) {
    const bool must_brake = length_squared(units.velocity[unit]) > square(full.speed / 4);
    return {full.speed / 4, must_brake ? full.acceleration : full.acceleration / 16 + 1};
  }
  // One that fights or holds digs in against a slow push; a charge or a blow still carries it off.
  if (stance == Stance::kInReach || units.order.task_of(unit) == Task::kHold) {
    const bool digs_in = length_squared(units.velocity[unit]) < square(full.speed / 2);
    return {full.speed, std::min(full.acceleration * (digs_in ? 4 : 1),
                                 bounds::kAccelerationSubcmPerTick2.max)};
  }
  // A unit at ease gives way to a slow push, so that one can shoulder through its idle friends.
  const bool at_ease = stance == Stance::kFree && !units.is_under_way(unit);
  if (at_ease && length_squared(units.velocity[unit]) < square(full.speed / 8))
    return {full.speed, full.acceleration / 3 + 1};
  return full;
}

void Steering::turn(Slot unit, Vec2 look, Units& units) const {
  const UnitType& type = scenario_.type(units.type_of(unit));
  const Vec2 facing = units.facing[unit];
  Vec2 turned = turned_toward(facing, direction_of(look), handling_[units.type[unit]].turn);
  if (type.half_length_subcm > 0 && !landscape_.obstacles().empty()) {
    // A capsule may lean its ends into a wall, which then moves it off, but never through one.
    const auto sinks_in = [&](Vec2 direction) {
      const Segment shaft = Segment::around(units.position[unit], half_shaft(type, direction));
      return landscape_.obstacles().blocks_walk(shaft.from, shaft.to, type.radius_subcm / 2,
                                                type.layers);
    };
    if (sinks_in(turned) && !sinks_in(facing)) {
      const Vec2 small_turn = direction_of({4 * type.half_length_subcm, type.radius_subcm});
      turned = turned_toward(facing, turned, small_turn);
      if (sinks_in(turned)) return;
    }
  }
  units.facing.set(unit, turned);
}

void Steering::steer_batch(SlotRange slots, std::span<const Engagement> engagements,
                           const Grid& grid, Units& units, DriveBatch& batch) const {
  std::size_t lane = 0;
  for (const Slot unit : slots) {
    const UnitType& type = scenario_.type(units.type_of(unit));
    const Handling& handling = handling_[units.type[unit]];
    const Engagement engagement = engagement_of(engagements, unit);
    auto [aim, look] = intent_of(unit, engagement, units);
    std::int32_t speed = speed_of(unit, units);

    if (type.avoidance && engagement.stance == Stance::kFree && aim != Vec2{} && speed > 0) {
      aim = steer_around(unit, aim, speed, scenario_, grid, units, old_velocities_);
    }
    // An immovable capsule would sweep its neighbours aside with nothing to push back.
    const bool can_turn = !type.immovable || type.half_length_subcm == 0;
    if (can_turn && !is_aligned(units.facing[unit], look)) turn(unit, look, units);
    if (type.half_length_subcm > 0) {
      // Full speed is for straight ahead; sideways and backwards a capsule makes a quarter of it.
      const std::int32_t alignment = extent_along(units.facing[unit], direction_of(aim));
      speed = scale(speed, std::clamp(alignment, kUnitLength / 4, kUnitLength), kUnitLength);
    }

    batch.aim_x[lane] = aim.x;
    batch.aim_y[lane] = aim.y;
    const Effort effort = effort_of(unit, engagement.stance, {speed, handling.acceleration}, units);
    batch.top_speed[lane] = effort.speed;
    batch.acceleration[lane] = effort.acceleration;
    batch.acceleration_root[lane++] = handling.acceleration_root;
  }
  const std::span<std::int32_t> velocity_x = units.velocity.x.values().subspan(slots.first, lane);
  const std::span<std::int32_t> velocity_y = units.velocity.y.values().subspan(slots.first, lane);
  std::ranges::copy(velocity_x, batch.velocity_x.begin());
  std::ranges::copy(velocity_y, batch.velocity_y.begin());
  kernels_.drive(batch, lane);
  // Rounding could otherwise take a unit at the very limit a step past it.
  const auto bounded = [](std::int32_t speed) {
    return std::clamp(speed, bounds::kVelocity.min, bounds::kVelocity.max);
  };
  std::transform(batch.velocity_x.begin(), batch.velocity_x.begin() + lane, velocity_x.begin(),
                 bounded);
  std::transform(batch.velocity_y.begin(), batch.velocity_y.begin() + lane, velocity_y.begin(),
                 bounded);
}

}  // namespace phalanx::sim
