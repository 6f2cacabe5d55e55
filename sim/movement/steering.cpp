#include "sim/movement/steering.h"

#include <cstdlib>
#include <utility>

#include "sim/kernels/lanes.h"
#include "sim/math/turning.h"
#include "sim/movement/crowd_look.h"
#include "sim/physics/body_rules.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {
namespace {

// A body that cannot walk still has friction, or one shove would send it off for good.
constexpr std::int32_t kFrictionRadii = 32;

bool has_narrow_arc(const UnitType& type) {
  for (std::int32_t weapon = 0; weapon < type.weapon_count(); ++weapon) {
    if (type.weapon_at(weapon).arc_q16 < kFullTurnQ16 / 16) return true;
  }
  return false;
}

}  // namespace

Steering::Steering(const Army& army, const Blockers& blockers, const Marching& marching,
                   const Paces& paces, const Kernels& kernels, SimdLevel simd)
    : army_(army),
      blockers_(blockers),
      marching_(marching),
      paces_(paces),
      kernels_(kernels),
      loops_(simd) {
  for (const UnitType& type : army.scenario.types) {
    const bool has_legs = !type.immovable && type.acceleration_subcm_per_tick2 > 0;
    const std::int32_t acceleration =
        has_legs ? type.acceleration_subcm_per_tick2 : type.radius_subcm / kFrictionRadii;
    const std::int32_t traits = flag(can_walk(type)) * trait::kWalks |
                                flag(type.immovable) * trait::kImmovable |
                                flag(type.half_length_subcm > 0) * trait::kCapsule |
                                flag(has_narrow_arc(type)) * trait::kAimsFinely;
    handling_.push_back({acceleration, static_cast<std::int32_t>(square_root(acceleration)),
                         direction_at(type.turn_q16_per_tick), traits});
  }
}

void Steering::steer(const Engagements& engagements, Workers& workers) {
  const std::size_t units = army_.state.units.size();
  kinds_.resize(units);
  batches_.resize(workers.count());
  unsettled_.fill_by_chunk_and_worker(
      workers, units, [&](SlotRange slots, std::size_t worker, std::vector<Vec2>& unsettled) {
        for_each_batch(slots, [&](SlotRange part) {
          steer_batch({army_, engagements, paces_, marching_.place_velocities(), kinds_, part},
                      batches_[worker], unsettled);
        });
      });
}

void Steering::steer_batch(const IntentScene& scene, IntentBatch& batch,
                           std::vector<Vec2>& unsettled) {
  const SlotRange slots = scene.slots;
  describe_units(slots, batch);
  const bool any_moves = loops_.choose_aims(scene, batch);
  loops_.choose_efforts(scene, batch);
  for_each_marked(slots, batch.marks, [&](Slot unit, std::int32_t marks) {
    steer_closely(unit, raw(unit) - slots.first, marks, batch, unsettled);
  });
  if (!any_moves) return;
  kernels_.drive(batch.drive, slots.size());
  loops_.store_velocities(scene, batch);
}

void Steering::describe_units(SlotRange slots, IntentBatch& batch) const {
  const Units& units = army_.state.units;
  for_each_equal_run(units.regiment.values(), slots, [&](SlotRange run) {
    const Slot first = *run.begin();
    const UnitType& type = army_.body_of(first);
    const Handling& handling = handling_[units.type[first]];
    const auto fill_traits = [&](SlotRange part, const UnitType& held) {
      fill_lanes(batch.traits, slots, part, handling.traits | flag(shoots(held)) * trait::kShoots);
    };
    if (army_.stats == nullptr)
      fill_traits(run, type);
    else
      army_.for_each_alike(run, fill_traits);
    fill_lanes(batch.bound, slots, run, type.bound_subcm());
    fill_lanes(batch.own_speed, slots, run, type.speed_subcm_per_tick);
    fill_lanes(batch.alliance, slots, run, raw(army_.alliance_of(first)));
    fill_lanes(batch.drive.acceleration, slots, run, handling.acceleration);
    fill_lanes(batch.drive.acceleration_root, slots, run, handling.acceleration_root);
    for_each_equal_run(units.order.in_formation.values(), run, [&](SlotRange of_formation) {
      for_each_equal_run(units.order.goal_angle.values(), of_formation, [&](SlotRange part) {
        const Vec2 look = resting_look(*part.begin());
        fill_lanes(batch.drive.look_x, slots, part, look.x);
        fill_lanes(batch.drive.look_y, slots, part, look.y);
      });
    });
  });
}

void Steering::steer_closely(Slot unit, std::size_t lane, std::int32_t marks, IntentBatch& batch,
                             std::vector<Vec2>& unsettled) const {
  const Units& units = army_.state.units;
  DriveBatch& drive = batch.drive;
  if ((marks & mark::kVeers) != 0) {
    const Vec2 aim = Rect::around({}, 2 * kFarAim)
                         .nearest_to(rotate({drive.aim_x[lane], drive.aim_y[lane]},
                                            veer_direction(army_.troops.conduct.veer[unit])));
    drive.aim_x[lane] = aim.x;
    drive.aim_y[lane] = aim.y;
    if ((marks & mark::kLooksAhead) != 0) {
      drive.look_x[lane] = aim.x;
      drive.look_y[lane] = aim.y;
    }
  }
  if ((marks & mark::kIsOutOfStep) != 0) catch_up(unit, lane, drive);
  const bool is_capsule = (batch.traits[lane] & trait::kCapsule) != 0;
  if (is_capsule && (marks & mark::kLooksAhead) != 0) handle_capsule(unit, lane, drive);
  const Vec2 look{drive.look_x[lane], drive.look_y[lane]};
  const bool has_turned =
      !faces(units.facing[unit], look, batch.aim_cotangent[lane]) && turn(unit, look);
  if ((marks & mark::kHasNewFooting) != 0 || (has_turned && is_capsule))
    unsettled.push_back(units.position[unit]);
}

// A unit that is far from its place runs there, but no faster than it could stop on that place,
// were it to stand still.
void Steering::catch_up(Slot unit, std::size_t lane, DriveBatch& drive) const {
  const Vec2 to_place = army_.troops.conduct.post[unit] - army_.state.units.position[unit];
  const Vec2 place_velocity = marching_.place_velocities()[raw(unit)];
  const Vec2 aim =
      Rect::around({}, kFarAim)
          .nearest_to(place_velocity + scale(to_place, 1, army_.ticks_in_ms(kCatchUpMs)));
  const std::int64_t stoppable =
      length(place_velocity) +
      square_root(std::int64_t{army_.body_of(unit).acceleration_subcm_per_tick2} *
                  length(to_place));
  drive.aim_x[lane] = aim.x;
  drive.aim_y[lane] = aim.y;
  drive.top_speed[lane] =
      static_cast<std::int32_t>(std::min<std::int64_t>(drive.top_speed[lane], stoppable));
}

Vec2 Steering::resting_look(Slot unit) const {
  if (const std::optional<Slot> regiment = army_.formation_of(unit))
    return army_.troops.anchors.facing[*regiment];
  const std::int32_t angle_plus_one = army_.state.units.order.goal_angle[unit];
  return angle_plus_one != 0 ? direction_at(angle_plus_one - 1) : Vec2{};
}

// Full speed is for straight ahead, and sideways a capsule makes a quarter of it. Where it has no
// room to swing round, it backs out at half speed.
void Steering::handle_capsule(Slot unit, std::size_t lane, DriveBatch& drive) const {
  const Units& units = army_.state.units;
  const UnitType& type = army_.body_of(unit);
  const Vec2 position = units.position[unit];
  const Vec2 aim{drive.aim_x[lane], drive.aim_y[lane]};
  if (aim == Vec2{}) return;
  const std::int32_t alignment = extent_along(units.facing[unit], direction_of(aim));
  const Probe swing{type.bound_subcm() - type.radius_subcm / 4, type.layers};
  std::int32_t& speed = drive.top_speed[lane];
  if (alignment < 0 && !blockers_.is_clear(position, position, swing)) {
    drive.look_x[lane] = -aim.x;
    drive.look_y[lane] = -aim.y;
    speed = scale(speed, std::max(-alignment, kUnitLength / 2), 2 * kUnitLength);
  } else {
    speed = scale(speed, std::clamp(alignment, kUnitLength / 4, kUnitLength), kUnitLength);
  }
}

// Returns whether it turned.
bool Steering::turn(Slot unit, Vec2 look) const {
  const UnitType& type = army_.body_of(unit);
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

}  // namespace phalanx::sim
