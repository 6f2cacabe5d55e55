#include "sim/physics/fast_bodies.h"

#include <algorithm>

#include "sim/rules/status_limits.h"

namespace phalanx::sim {
namespace {

// The shortest stride along the way, as a part of the distance at rest.
constexpr std::int32_t kStrideDivisor = 16;

}  // namespace

bool can_be_fast(const Scenario& scenario, TypeId type, std::int32_t substeps) {
  std::int32_t least_cost_milli = kMilli;
  if (scenario.map) {
    for (const Ground& ground : scenario.map->grounds) {
      for (const std::int32_t cost_milli : ground.cost_milli) {
        if (cost_milli > 0) least_cost_milli = std::min(least_cost_milli, cost_milli);
      }
    }
  }
  const UnitType& body = scenario.type(type);
  const std::int64_t top_speed =
      std::int64_t{body.speed_subcm_per_tick} *
      greatest_factor_milli(scenario, type, &Status::speed_milli, bounds::kSpeedFactorMilli) /
      least_cost_milli;
  return !body.immovable && kSafeStepDivisor * top_speed > body.radius_subcm * substeps;
}

// Conservative advancement: no stride is longer than the room that is left. The distance between
// two shafts is convex along a straight way, so once it grows it never shrinks again.
std::int32_t share_of_step(const Approach& approach, const Bodies& bodies) {
  const Vec2 start = bodies.position[approach.body];
  const Vec2 other_start = bodies.position[approach.other];
  const Vec2 step = bodies.predicted[approach.body] - start;
  const Vec2 way = step - (bodies.predicted[approach.other] - other_start);
  const std::int32_t safe_step = approach.rest_subcm / kSafeStepDivisor;
  if (length_squared(way) <= square(safe_step)) return kWholeStep;

  const std::int32_t whole = length(way);
  const Segment other = Segment::around(other_start - start, approach.other_half_shaft);
  const auto offset_after = [&](std::int32_t covered) {
    return offset_between(Segment::around(scale(way, covered, whole), approach.half_shaft), other);
  };
  const Vec2 offset = offset_after(0);
  // It is the other that closes in, and stopping would not help.
  if (dot(step, offset) >= 0) return kWholeStep;

  const std::int32_t nearest = approach.rest_subcm - safe_step;
  const std::int32_t stride = approach.rest_subcm / kStrideDivisor;
  for (std::int32_t covered = 0, distance = length(offset);;) {
    const std::int32_t room = distance - nearest;
    if (covered == whole || room >= whole - covered) return kWholeStep;
    const std::int32_t next = std::min(whole, covered + std::max(room, stride));
    const std::int32_t next_distance = length(offset_after(next));
    if (next_distance >= distance) return kWholeStep;
    if (room < stride && next_distance < nearest) return scale(kWholeStep, covered, whole);
    covered = next;
    distance = next_distance;
  }
}

}  // namespace phalanx::sim
