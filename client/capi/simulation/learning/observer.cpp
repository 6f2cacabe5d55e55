#include "client/capi/simulation/learning/observer.h"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "client/capi/core/boundary.h"
#include "client/capi/simulation/learning/visibility.h"
#include "sim/physics/body_rules.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::capi {
namespace {

constexpr std::size_t kMaxObservedOfAKind = 256;
constexpr double kLeastScaleCm = 1;

// As the simulation measures it: between the bodies' shafts, and for a minimum range their bounds.
bool is_in_range(const sim::Scenario& scenario, const sim::Units& units, sim::Slot unit,
                 const NearestIndex::Neighbour& enemy) {
  const sim::UnitType& attacker = scenario.type(units.type_of(unit));
  const sim::UnitType& victim = scenario.type(units.type_of(enemy.unit));
  const std::int64_t gap_squared =
      attacker.half_length_subcm + victim.half_length_subcm == 0
          ? enemy.distance_squared
          : length_squared(offset_between(shaft_of(scenario, units, unit),
                                          shaft_of(scenario, units, enemy.unit)));
  for (std::int32_t index = 0; index < attacker.weapon_count(); ++index) {
    const sim::Weapon& weapon = attacker.weapon_at(index);
    const std::int32_t reach = attacker.radius_subcm + victim.radius_subcm + weapon.range_subcm;
    if ((weapon.target_layers & victim.layers) == 0 || gap_squared > sim::square(reach)) continue;
    const auto distance = static_cast<std::int32_t>(sim::square_root(enemy.distance_squared));
    if (!is_too_near(weapon, distance - attacker.bound_subcm() - victim.bound_subcm())) return true;
  }
  return false;
}

}  // namespace

ObservationShape ObservationShape::read(const phalanx_observation_options* options,
                                        const WorldContext& context) {
  ObservationShape shape{.has_fog = context.presentation.fog_of_war};
  if (options == nullptr) return shape;
  const phalanx_observation_options& given = struct_to_read(options, "the observation's options");
  check_flags(given.flags, PHALANX_OBSERVE_THROUGH_FOG, "the observation's flags");
  check_count(given.friends, kMaxObservedOfAKind, "friends");
  check_count(given.enemies, kMaxObservedOfAKind, "enemies");
  shape.friends = given.friends;
  shape.enemies = given.enemies;
  if (given.scale_cm != 0) shape.scale_cm = given.scale_cm;
  if (!std::isfinite(shape.scale_cm) || shape.scale_cm < kLeastScaleCm) {
    throw Failure(PHALANX_ERROR_ARGUMENT, "scale_cm must be a number of 1 or more");
  }
  if ((given.flags & PHALANX_OBSERVE_THROUGH_FOG) != 0) shape.has_fog = false;
  return shape;
}

Observer::Observer(const ObservationShape& shape)
    : shape_(shape),
      per_subcm_(static_cast<float>(1 / (shape.scale_cm * sim::kSubcmPerCm))),
      nearest_(std::max(shape.friends, shape.enemies)) {}

void Observer::observe(const sim::World& world, std::span<const sim::Slot> observers,
                       float* features, std::int32_t* uids) {
  const std::size_t rows = shape_.rows();
  std::fill_n(features, observers.size() * rows * PHALANX_FEATURE_COUNT, 0.0F);
  std::fill_n(uids, observers.size() * rows, 0);
  const auto alliance_of = [&scenario = world.scenario(),
                            &units = world.state().units](sim::Slot unit) {
    return scenario.alliance_of(units.team_of(unit));
  };
  std::bitset<sim::bounds::kMaxTeams> observing;
  for (const sim::Slot unit : observers) {
    if (unit != kNobody) observing.set(raw(alliance_of(unit)));
  }

  describe_units(world);
  for (sim::AllianceId alliance{}; observing.any(); alliance = sim::AllianceId{raw(alliance) + 1}) {
    if (!observing[raw(alliance)]) continue;
    observing.reset(raw(alliance));
    sort_out(world, alliance);
    for (std::size_t index = 0; index < observers.size(); ++index) {
      if (observers[index] == kNobody || alliance_of(observers[index]) != alliance) continue;
      observe_from(world, observers[index], features + index * rows * PHALANX_FEATURE_COUNT,
                   uids + index * rows);
    }
  }
}

void Observer::describe_units(const sim::World& world) {
  const sim::Scenario& scenario = world.scenario();
  const sim::Units& units = world.state().units;
  const auto real = [](std::int32_t number) { return static_cast<float>(number); };
  const float rate_hz = real(scenario.tick_rate_hz);
  const std::int32_t next_tick = raw(world.tick()) + 1;
  own_rows_.assign(units.size(), {});
  for (const sim::Slot unit : units.slots()) {
    Row& row = own_rows_[raw(unit)];
    row[PHALANX_FEATURE_PRESENT] = 1;
    row[PHALANX_FEATURE_X] = real(units.position.x[unit]) * per_subcm_;
    row[PHALANX_FEATURE_Y] = real(units.position.y[unit]) * per_subcm_;
    row[PHALANX_FEATURE_VELOCITY_X] = real(units.velocity.x[unit]) * rate_hz * per_subcm_;
    row[PHALANX_FEATURE_VELOCITY_Y] = real(units.velocity.y[unit]) * rate_hz * per_subcm_;
    row[PHALANX_FEATURE_FACING_X] = real(units.facing.x[unit]) / sim::kUnitLength;
    row[PHALANX_FEATURE_FACING_Y] = real(units.facing.y[unit]) / sim::kUnitLength;
    row[PHALANX_FEATURE_HEALTH] =
        real(units.health[unit]) / real(scenario.type(units.type_of(unit)).health_milli);
    row[PHALANX_FEATURE_RELOAD_S] = real(std::max(0, units.ready_tick[unit] - next_tick)) / rate_hz;
    row[PHALANX_FEATURE_TYPE] = real(units.type[unit]);
  }
}

void Observer::sort_out(const sim::World& world, sim::AllianceId alliance) {
  const sim::Units& units = world.state().units;
  Visibility visibility(world, alliance, shape_.has_fog);
  friends_.clear();
  enemies_.clear();
  for (const sim::Slot unit : units.slots()) {
    if (visibility.is_friend(unit)) {
      friends_.add(unit, units.position[unit]);
    } else if (visibility.sees(unit)) {
      enemies_.add(unit, units.position[unit]);
    }
  }
  friends_.build();
  enemies_.build();
}

void Observer::observe_from(const sim::World& world, sim::Slot observer, float* features,
                            std::int32_t* uids) {
  const sim::Scenario& scenario = world.scenario();
  const sim::Units& units = world.state().units;
  const sim::Vec2 position = units.position[observer];
  const auto write_own_row = [&](std::size_t row, sim::Slot unit) {
    float* const values = features + row * PHALANX_FEATURE_COUNT;
    std::ranges::copy(own_rows_[raw(unit)], values);
    uids[row] = raw(units.uid(unit));
    return values;
  };
  const auto write_row = [&](std::size_t row, const NearestIndex::Neighbour& other) {
    float* const values = write_own_row(row, other.unit);
    const sim::Vec2 offset = units.position[other.unit] - position;
    values[PHALANX_FEATURE_X] = static_cast<float>(offset.x) * per_subcm_;
    values[PHALANX_FEATURE_Y] = static_cast<float>(offset.y) * per_subcm_;
    values[PHALANX_FEATURE_DISTANCE] =
        std::sqrt(static_cast<float>(other.distance_squared)) * per_subcm_;
    return values;
  };

  write_own_row(0, observer);
  const std::span room(nearest_);
  std::size_t row = 1;
  for (const auto& other : friends_.find(position, observer, room.first(shape_.friends))) {
    write_row(row++, other);
  }
  row = shape_.first_enemy_row();
  for (const auto& other : enemies_.find(position, observer, room.first(shape_.enemies))) {
    write_row(row++, other)[PHALANX_FEATURE_IN_RANGE] =
        is_in_range(scenario, units, observer, other) ? 1 : 0;
  }
}

}  // namespace phalanx::capi
