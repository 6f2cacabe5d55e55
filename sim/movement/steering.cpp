#include "sim/movement/steering.h"

#include <cstdlib>
#include <utility>

#include "sim/math/turning.h"
#include "sim/movement/crowd_look.h"
#include "sim/movement/navigator.h"
#include "sim/movement/pace.h"
#include "sim/physics/body_rules.h"

namespace phalanx::sim {
namespace {

// Efforts, as parts or multiples of a type's acceleration.
constexpr std::int32_t kLeanDivisor = 12;
constexpr std::int32_t kDigInFactor = 4;
constexpr std::int32_t kWaitingSpeedDivisor = 4;
// A body that cannot walk still has friction, or one shove would send it off for good.
constexpr std::int32_t kFrictionRadii = 32;
// A unit in formation makes up the distance to its place in about this long.
constexpr std::int32_t kCatchUpMs = 400;
constexpr std::int32_t kInStepSubcm = bounds::cm(250);

// Within half a degree, which spares most units the cost of turning on most ticks.
bool faces(Vec2 facing, Vec2 look) {
  return std::abs(cross(facing, look)) * 128 <= dot(facing, look);
}

}  // namespace

Steering::Steering(const Army& army, const Blockers& blockers, const Marching& marching,
                   const Kernels& kernels)
    : army_(army), blockers_(blockers), marching_(marching), kernels_(kernels) {
  for (const UnitType& type : army.scenario.types) {
    const bool has_legs = !type.immovable && type.acceleration_subcm_per_tick2 > 0;
    const std::int32_t acceleration =
        has_legs ? type.acceleration_subcm_per_tick2 : type.radius_subcm / kFrictionRadii;
    handling_.push_back({acceleration, static_cast<std::int32_t>(square_root(acceleration)),
                         direction_at(type.turn_q16_per_tick), can_walk(type), shoots(type)});
  }
}

void Steering::steer(const Engagements& engagements, Workers& workers) {
  const std::size_t units = army_.state.units.size();
  kinds_.resize(units);
  batches_.resize(workers.count());
  unsettled_.fill_by_chunk_and_worker(
      workers, units, [&](SlotRange slots, std::size_t worker, std::vector<Vec2>& unsettled) {
        for (std::size_t first = slots.first; first < slots.last; first += kBatchSize)
          steer_batch({first, std::min(slots.last, first + kBatchSize)}, engagements,
                      batches_[worker], unsettled);
      });
}

void Steering::steer_batch(SlotRange slots, const Engagements& engagements, DriveBatch& batch,
                           std::vector<Vec2>& unsettled) {
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  bool any_moves = false;
  for (const Slot unit : slots) {
    const UnitType& type = army_.type_of(unit);
    Intent intent = intent_of(unit, type, engagements);
    if (type.half_length_subcm > 0 && intent.aim != Vec2{}) handle_capsule(unit, type, intent);
    const bool has_turned =
        !faces(units.facing[unit], intent.look) && turn(unit, type, intent.look);
    if (conduct.slip_end_tick[unit] > army_.now() && intent.footing == Footing::kWalking)
      intent.footing = Footing::kSlipping;
    if (type.immovable) intent.footing = Footing::kPlain;
    if (std::exchange(conduct.footing[unit], raw(intent.footing)) != raw(intent.footing) ||
        (has_turned && type.half_length_subcm > 0)) {
      unsettled.push_back(units.position[unit]);
    }
    kinds_[raw(unit)] = body_kind(units.type_of(unit), army_.alliance_of(unit), intent.footing);

    const std::size_t lane = raw(unit) - slots.first;
    const Vec2 velocity = units.velocity[unit];
    batch.aim_x[lane] = intent.aim.x;
    batch.aim_y[lane] = intent.aim.y;
    batch.least_distance[lane] = intent.brakes ? 0 : kFarAim;
    batch.top_speed[lane] = intent.speed;
    batch.acceleration[lane] = effort_of(unit, intent);
    batch.acceleration_root[lane] = handling_[units.type[unit]].acceleration_root;
    batch.velocity_x[lane] = velocity.x;
    batch.velocity_y[lane] = velocity.y;
    any_moves = any_moves || intent.aim != Vec2{} || velocity != Vec2{};
  }
  if (!any_moves) return;
  kernels_.drive(batch, slots.size());
  // Rounding could otherwise take a unit at the very limit a step past it.
  const Rect allowed = Rect::around({}, bounds::kVelocity.max);
  for (const Slot unit : slots) {
    const std::size_t lane = raw(unit) - slots.first;
    units.velocity.set(unit, allowed.nearest_to({batch.velocity_x[lane], batch.velocity_y[lane]}));
  }
}

Vec2 Steering::resting_look(Slot unit) const {
  // A regiment shares one angle, and its sine is slow.
  if (const std::optional<Slot> regiment = army_.formation_of(unit))
    return army_.troops.anchors.facing[*regiment];
  const std::int32_t angle_plus_one = army_.state.units.order.goal_angle[unit];
  return angle_plus_one != 0 ? direction_at(angle_plus_one - 1) : Vec2{};
}

Steering::Intent Steering::keeping_place(Slot unit, const UnitType& type) const {
  const Vec2 to_place = army_.troops.conduct.post[unit] - army_.state.units.position[unit];
  const Vec2 wanted =
      marching_.place_velocity(unit) + scale(to_place, 1, army_.ticks_in_ms(kCatchUpMs));
  const bool is_in_step = length_squared(to_place) <= square(kInStepSubcm + type.bound_subcm());
  // No faster than it could stop on its place, were that to stand still.
  const std::int64_t stoppable =
      length(marching_.place_velocity(unit)) +
      (is_in_step
           ? kFarAim
           : square_root(std::int64_t{type.acceleration_subcm_per_tick2} * length(to_place)));
  return {.aim = Rect::around({}, kFarAim).nearest_to(wanted),
          .look = is_in_step ? resting_look(unit) : to_place,
          .brakes = false,
          .speed = static_cast<std::int32_t>(
              std::min<std::int64_t>({length(wanted), stoppable, top_speed_of(army_, unit, type)})),
          .footing = Footing::kWalking,
          .keeps_step = is_in_step};
}

Steering::Intent Steering::intent_of(Slot unit, const UnitType& type,
                                     const Engagements& engagements) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const Handling& handling = handling_[units.type[unit]];
  const Engaged engaged = engagements.stance_of(unit);
  const bool keeps_place =
      conduct.course_of(unit) == Course::kPlace && handling.walks && units.arrived[unit] == 0;
  if (engaged == Engaged::kInReach) {
    // Shooters in formation keep their places, and loose ones make room for those behind them.
    Intent intent = keeps_place && handling.shoots ? keeping_place(unit, type) : Intent{};
    if (!handling.shoots) intent.footing = Footing::kFighting;
    if (units.order.task_of(unit) == Task::kHold) intent.footing = Footing::kHolding;
    intent.look = engagements.to_target(unit);
    return intent;
  }
  if (units.arrived[unit] != 0 || !handling.walks) {
    const bool holds = units.order.task_of(unit) == Task::kHold;
    return {.look = resting_look(unit), .footing = holds ? Footing::kHolding : Footing::kResting};
  }
  if (keeps_place && engaged == Engaged::kFree) return keeping_place(unit, type);
  return walking(unit, type, engagements);
}

Steering::Intent Steering::walking(Slot unit, const UnitType& type,
                                   const Engagements& engagements) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const Handling& handling = handling_[units.type[unit]];
  const Engaged engaged = engagements.stance_of(unit);
  const Leg leg = units.leg_of(unit);
  Intent intent{.aim = aim_of(army_, unit, engagements),
                .brakes = leg == Leg::kFinal || (engaged == Engaged::kFree && leg != Leg::kVia),
                .speed = engaged == Engaged::kFree ? marching_speed_of(army_, unit, type)
                                                   : top_speed_of(army_, unit, type),
                .footing = Footing::kWalking};
  if (conduct.veer[unit] != 0)
    intent.aim = Rect::around({}, 2 * kFarAim)
                     .nearest_to(rotate(intent.aim, veer_direction(conduct.veer[unit])));
  const bool waits_its_turn = engaged == Engaged::kChasing && !handling.shoots &&
                              units.stalled_ticks[unit] >= army_.ticks_in_ms(kPatienceMs);
  intent.waits = (waits_its_turn || conduct.barred[unit] != 0) && conduct.veer[unit] == 0 &&
                 conduct.slip_end_tick[unit] <= army_.now();
  if (intent.waits) intent.speed /= kWaitingSpeedDivisor;
  // The last short stretch is shuffled, so that nobody spins around to correct a hand's breadth.
  intent.keeps_step = intent.brakes && length_squared(intent.aim) <= square(type.bound_subcm());
  intent.look = intent.keeps_step ? resting_look(unit) : intent.aim;
  if (engaged == Engaged::kFree && units.order.task_of(unit) == Task::kHold)
    intent.footing = Footing::kHolding;
  return intent;
}

// Full speed is for straight ahead, and sideways a capsule makes a quarter of it. Where it has no
// room to swing round, it backs out at half speed.
void Steering::handle_capsule(Slot unit, const UnitType& type, Intent& intent) const {
  if (intent.keeps_step) return;
  const Units& units = army_.state.units;
  const Vec2 position = units.position[unit];
  const std::int32_t alignment = extent_along(units.facing[unit], direction_of(intent.aim));
  const Probe swing{type.bound_subcm() - type.radius_subcm / 4, type.layers};
  if (alignment < 0 && !blockers_.is_clear(position, position, swing)) {
    intent.look = -intent.aim;
    intent.speed = scale(intent.speed, std::max(-alignment, kUnitLength / 2), 2 * kUnitLength);
  } else {
    intent.speed =
        scale(intent.speed, std::clamp(alignment, kUnitLength / 4, kUnitLength), kUnitLength);
  }
}

// Returns whether it turned.
bool Steering::turn(Slot unit, const UnitType& type, Vec2 look) const {
  Units& units = army_.state.units;
  // An immovable capsule would sweep its neighbours aside with nothing to push back.
  if (!can_turn(type)) return false;
  const Vec2 facing = units.facing[unit];
  Vec2 turned = turned_toward(facing, direction_of(look), handling_[units.type[unit]].turn);
  if (type.half_length_subcm > 0 && !blockers_.is_bare()) {
    // A capsule may lean its ends into a wall, which then moves it off, but never through one.
    const auto sinks_in = [&](Vec2 direction) {
      const Segment shaft = Segment::around(units.position[unit], half_shaft(type, direction));
      return !blockers_.is_clear(shaft.from, shaft.to, {type.radius_subcm / 4 * 3, type.layers});
    };
    if (sinks_in(turned) && !sinks_in(facing)) {
      turned = turned_toward(facing, turned,
                             direction_of({8 * type.half_length_subcm, type.radius_subcm}));
      if (sinks_in(turned)) return false;
    }
  }
  units.facing.set(unit, turned);
  return turned != facing;
}

std::int32_t Steering::effort_of(Slot unit, const Intent& intent) const {
  const Units& units = army_.state.units;
  const std::int32_t acceleration = handling_[units.type[unit]].acceleration;
  const std::int32_t top_speed = army_.type_of(unit).speed_subcm_per_tick;
  const std::int64_t speed_squared = length_squared(units.velocity[unit]);
  // One that fights or holds digs in against a slow push; a charge or a blow still carries it off.
  if (intent.footing == Footing::kFighting || intent.footing == Footing::kHolding) {
    return speed_squared < square(top_speed / 2)
               ? std::min(kDigInFactor * acceleration, bounds::kAccelerationSubcmPerTick2.max)
               : acceleration;
  }
  return intent.waits && speed_squared < square(top_speed / kWaitingSpeedDivisor + 1)
             ? acceleration / kLeanDivisor + 1
             : acceleration;
}

}  // namespace phalanx::sim
