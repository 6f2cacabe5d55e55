#include "sim/version1/steering.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "sim/math/turning.h"
#include "sim/physics/body_rules.h"
#include "sim/version1/avoidance.h"
#include "sim/version1/unit_loops.h"
#include "sim/version1/unit_runs.h"

namespace phalanx::sim::version1 {
namespace {

// The same heading, far beyond any look ahead.
Vec2 lengthened(Vec2 aim) {
  const auto largest = static_cast<std::uint32_t>(std::max(std::abs(aim.x), std::abs(aim.y)));
  const std::int32_t gain = 1 << std::max(0, 28 - static_cast<int>(std::bit_width(largest)));
  return {aim.x * gain, aim.y * gain};
}

}  // namespace

Steering::Steering(const Scenario& scenario, const Landscape& landscape, const UnitKernels& kernels)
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

void Steering::steer(const Engagements& engagements, const Grid& grid, Units& units,
                     Workers& workers) {
  if (has_avoidance_) {
    old_velocities_.resize(units.size());
    for_each_chunk(workers, units.size(), [&](SlotRange slots, std::size_t /*worker*/) {
      for (const Slot unit : slots) old_velocities_[raw(unit)] = units.velocity[unit];
    });
  }
  batches_.resize(workers.count());
  turned_capsules_.resize(workers.count());
  for (std::vector<Vec2>& places : turned_capsules_) places.clear();
  for_each_chunk(workers, units.size(), [&](SlotRange slots, std::size_t worker) {
    for_each_run(units, slots, [&](SlotRange run) {
      steer_run({units, engagements, scenario_.type(units.type_of(*run.begin())), scenario_, run},
                grid, worker);
    });
  });
}

void Steering::steer_run(const UnitRun& run, const Grid& grid, std::size_t worker) {
  DriveBatch& batch = batches_[worker];
  const Handling& handling = handling_[run.units.type[*run.slots.begin()]];
  const std::int32_t needs = kernels_.choose_aims(run, batch);
  // An immovable capsule would sweep its neighbours aside with nothing to push back.
  const bool can_turn = !run.type.immovable || run.type.half_length_subcm == 0;
  if ((needs & kTurns) != 0 && can_turn) turn_units(run, batch, turned_capsules_[worker]);
  if ((needs & kMoves) == 0) return;

  std::fill_n(batch.top_speed.begin(), run.slots.size(), handling.top_speed);
  std::fill_n(batch.acceleration_root.begin(), run.slots.size(), handling.acceleration_root);
  if ((needs & kIsSlowed) != 0 || !landscape_.terrain().patches.empty() || run.type.avoidance ||
      run.type.half_length_subcm > 0) {
    for (const Slot unit : run.slots) adapt_course(unit, run, grid, batch);
  }
  kernels_.choose_efforts(run, handling.acceleration, batch);
  kernels_.drive(batch, run.slots.size());

  // Rounding could otherwise take a unit at the very limit a step past it.
  const auto store = [&](const BatchArray<std::int32_t>& speeds, Column& column) {
    std::transform(speeds.begin(), speeds.begin() + run.slots.size(), &column[*run.slots.begin()],
                   [](std::int32_t speed) {
                     return std::clamp(speed, bounds::kVelocity.min, bounds::kVelocity.max);
                   });
  };
  store(batch.velocity_x, run.units.velocity.x);
  store(batch.velocity_y, run.units.velocity.y);
}

// For slow ground, a slowing hit, bodies in the way, and a capsule that faces elsewhere.
void Steering::adapt_course(Slot unit, const UnitRun& run, const Grid& grid,
                            DriveBatch& batch) const {
  const Units& units = run.units;
  const std::size_t lane = raw(unit) - run.slots.first;
  Vec2 aim{batch.aim_x[lane], batch.aim_y[lane]};
  std::int32_t& speed = batch.top_speed[lane];
  speed = scale(speed, kMilli - units.slow_milli[unit], kMilli);
  if (!landscape_.terrain().patches.empty()) {
    speed =
        scale(speed, kMilli,
              landscape_.terrain().patches.cost_milli_at(units.position[unit], run.type.layers));
  }
  if (run.type.avoidance && run.engagements.stance_of(unit) == Engaged::kFree && aim != Vec2{} &&
      speed > 0) {
    aim = steer_around(unit, batch.least_distance[lane] > 0 ? lengthened(aim) : aim, speed,
                       scenario_, grid, units, old_velocities_);
    batch.aim_x[lane] = aim.x;
    batch.aim_y[lane] = aim.y;
  }
  if (run.type.half_length_subcm > 0) {
    // Full speed is for straight ahead; sideways and backwards a capsule makes a quarter of it.
    const std::int32_t alignment = extent_along(units.facing[unit], direction_of(aim));
    speed = scale(speed, std::clamp(alignment, kUnitLength / 4, kUnitLength), kUnitLength);
  }
}

void Steering::turn_units(const UnitRun& run, const DriveBatch& batch,
                          std::vector<Vec2>& turned_capsules) const {
  Units& units = run.units;
  std::int32_t known_angle_plus_one = 0;  // a regiment shares one, and its sine is slow
  Vec2 known_direction;
  for_each_marked(run.slots, batch.turns, [&](Slot unit, std::int32_t mark) {
    const std::size_t lane = raw(unit) - run.slots.first;
    const Vec2 facing = units.facing[unit];
    Vec2 look{batch.look_x[lane], batch.look_y[lane]};
    if (mark == kTurnsToGoalAngle) {
      if (known_angle_plus_one != units.order.goal_angle[unit]) {
        known_angle_plus_one = units.order.goal_angle[unit];
        known_direction = direction_at(known_angle_plus_one - 1);
      }
      look = known_direction;
      if (is_aligned(facing, look)) return;
    }
    turn(unit, look, units);
    if (run.type.half_length_subcm > 0 && units.facing[unit] != facing)
      turned_capsules.push_back(units.position[unit]);
  });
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

}  // namespace phalanx::sim::version1
