#include "sim/combat/projectiles.h"

#include <utility>

#include "sim/math/random.h"
#include "sim/physics/body_rules.h"

namespace phalanx::sim {
namespace {

std::int32_t ticks_to_fly(std::int32_t distance_subcm, const Weapon& weapon) {
  return distance_subcm / weapon.projectile_speed_subcm_per_tick + 1;
}

// Leads a moving target, by no more than its distance. The lead changes the time of flight, and so
// itself; a few rounds settle it.
Vec2 meeting_point(Vec2 from, Vec2 target, Vec2 velocity, const Weapon& weapon) {
  const std::int32_t most_ticks = length(target - from) / (length(velocity) + 1);
  Vec2 point = target;
  for (int round = 0; round < 3; ++round) {
    const std::int32_t ticks = std::min(ticks_to_fly(length(point - from), weapon), most_ticks);
    point = bounds::kWorld.nearest_to(target + scale(velocity, ticks, 1));
  }
  return point;
}

// A parabola that leaves and lands at 45 degrees.
std::int32_t arc_height(const Projectiles& projectiles, Slot projectile, Tick tick) {
  const std::int64_t flown = std::max(0, raw(tick) - projectiles.launch_tick[projectile]);
  const std::int64_t left = std::max(0, projectiles.end_tick[projectile] - raw(tick));
  const std::int64_t ticks_q8 = (std::min<std::int64_t>(flown * left, std::int64_t{1} << 50) << 8) /
                                std::max<std::int64_t>(1, flown + left);
  const std::int64_t height = ticks_q8 * length(projectiles.velocity[projectile]) >> 8;
  return static_cast<std::int32_t>(std::min<std::int64_t>(height, projectiles.height.bounds().max));
}

// Cuts the way short at the first barrier that stands taller than the projectile flies there.
void meet_first_barrier(Impact& way, const Trajectory& step, std::int32_t layers,
                        ObstacleId aimed_at, const Sight& sight) {
  const Vec2 from = step.from;
  const Vec2 to = step.to;
  sight.obstacles().for_each_along(from, to, 0, [&](const Barrier& barrier) {
    const bool aimed = barrier.id == aimed_at;
    if (!aimed && (!barrier.blocks_missiles || (barrier.layers & layers) == 0)) return;
    const auto is_under_its_top = [&](Vec2 point) {
      return step.height_subcm_at(length(point - from), length(to - from) + 1) <=
             sight.terrain().height_subcm_at(point) + barrier.height_subcm;
    };
    std::optional<Vec2> stop = barrier.shape.last_clear_point(from, to, 0);
    if (!stop) return;
    if (!is_under_its_top(*stop)) {
      // It may yet come down on top of it.
      if (!sight.bodies_have_height()) return;
      stop = barrier.shape.last_clear_point(to, from, 0);
      if (!stop || !is_under_its_top(*stop)) return;
    }
    if (way.obstacle == ObstacleId{} ||
        std::pair(length_squared(*stop - from), barrier.id) <
            std::pair(length_squared(way.at - from), way.obstacle)) {
      way.at = *stop;
      way.obstacle = barrier.id;
    }
  });
}

// Cuts the way short at a hill or a rock, if no barrier has done so earlier. Returns whether it
// did.
bool meet_ground(Impact& way, const Trajectory& step, std::int32_t layers, const Sight& sight) {
  const std::optional<Vec2> stop = where_ground_stops(sight.terrain().tiles, step, layers);
  if (!stop || length_squared(*stop - way.from) > length_squared(way.at - way.from)) return false;
  way.at = *stop;
  way.obstacle = {};
  return true;
}

// So that rounding does not stop a shot that its shooter judged to pass.
constexpr std::int32_t kGrazeSubcm = bounds::cm(3);

// The step's part of the true parabola, where bodies have height. Otherwise it is a chord.
Trajectory with_curve(Trajectory step, bool lobbed, const Projectiles& projectiles, Slot projectile,
                      Tick tick) {
  const std::int64_t stride = length(projectiles.velocity[projectile]);
  const std::int32_t launch_tick = projectiles.launch_tick[projectile];
  step.from_height_subcm += kGrazeSubcm;
  step.to_height_subcm += kGrazeSubcm;
  if (lobbed)
    step.bulge_subcm = static_cast<std::int32_t>(
        stride / std::max(1, projectiles.end_tick[projectile] - launch_tick));
  step.flown_subcm = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(stride * (raw(tick) - launch_tick - 1), 0, bounds::kAny.max));
  return step;
}

constexpr Range kAltitudeSubcm{-(1 << 28), 1 << 28};

std::int32_t held_in_the_sky(std::int32_t altitude_subcm) {
  return std::clamp(altitude_subcm, kAltitudeSubcm.min, kAltitudeSubcm.max);
}

std::int32_t climb_toward(std::int32_t rise_subcm, std::int32_t distance_subcm,
                          const Weapon& weapon) {
  const std::int64_t climb = std::int64_t{rise_subcm} * weapon.projectile_speed_subcm_per_tick /
                             std::max(1, distance_subcm);
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(climb, kAltitudeSubcm.min, kAltitudeSubcm.max));
}

Mark mark_of_shot(const Attack& attack, Vec2 aim, const Scenario& scenario, const Sight& sight,
                  const Units& units) {
  if (attack.unit) return sight.mark_of(scenario.type(units.type_of(*attack.unit)), aim);
  Mark mark = sight.mark_at(aim, 0, attack.obstacle);
  if (const Barrier* barrier = sight.obstacles().find(attack.obstacle))
    mark.height_subcm = std::min(mark.height_subcm, barrier->height_subcm);
  return mark;
}

}  // namespace

Ballistics::Ballistics(const Scenario& scenario, Projectiles& projectiles)
    : scenario_(scenario),
      projectiles_(projectiles),
      altitude_(projectiles, "base_altitude", kAltitudeSubcm),
      climb_(projectiles, "base_climb", kAltitudeSubcm),
      weapon_(projectiles, "weapon_index",
              bounds::index_below(bounds::kMaxWeapons + scenario.abilities.size())),
      boost_milli_(projectiles, "damage_boost", {-kMilli, bounds::kFactorMilli.max - kMilli}) {
  for (const UnitType& type : scenario.types) {
    fastest_body_subcm_per_tick_ =
        std::max(fastest_body_subcm_per_tick_, type.speed_subcm_per_tick);
  }
}

Source Ballistics::source_of(Slot projectile) const {
  return {Uid{projectiles_.source[projectile]}, TypeId{projectiles_.type[projectile]},
          TeamId{projectiles_.team[projectile]}, weapon_[projectile], boost_milli_[projectile]};
}

void Ballistics::launch(std::span<const Attack> shots, const Sight& sight, State& state,
                        std::vector<Event>& events, Workers& workers) {
  Projectiles& projectiles = state.projectiles;
  std::int32_t& last_id = state.globals.last_projectile[Globals::kRow];
  if (last_id == bounds::kId.max && projectiles.size() == 0) last_id = 0;
  const std::size_t count = std::min({shots.size(), projectiles.max_rows() - projectiles.size(),
                                      static_cast<std::size_t>(bounds::kId.max - last_id)});
  if (count == 0) return;

  const SlotRange rows = projectiles.append_rows(last_id + 1, count);
  last_id = projectiles.last_key();
  const std::size_t first_event = events.size();
  events.resize(first_event + count);
  for_each_chunk(workers, count, [&](SlotRange part, std::size_t /*worker*/) {
    for (std::size_t shot = part.first; shot < part.last; ++shot) {
      events[first_event + shot] =
          launch_one(shots[shot], slot_at(rows.first + shot), sight, state);
    }
  });
}

Event Ballistics::launch_one(const Attack& attack, Slot projectile, const Sight& sight,
                             State& state) {
  Projectiles& projectiles = state.projectiles;
  const Units& units = state.units;
  const Source source = Source::of(units, attack);
  const Weapon& weapon = source.weapon(scenario_);
  const Vec2 from = units.position[attack.attacker];
  Vec2 aim = attack.at;
  const bool is_at_a_point = !attack.unit && attack.obstacle == ObstacleId{};
  if (attack.obstacle != ObstacleId{}) {
    aim = aim + along(direction_of(aim - from), 4 * kSubcmPerCm);  // into the obstacle's face
  } else if (attack.unit && weapon.delivery != Delivery::kHoming) {
    aim = meeting_point(from, aim, units.velocity[*attack.unit], weapon);
  }
  const Random random(scenario_.seed, state.tick());
  aim = bounds::kWorld.nearest_to(
      aim + random.offset_within(weapon.scatter_subcm, source.uid, Purpose("scatter")));

  std::int32_t flight_ticks = ticks_to_fly(length(aim - from), weapon);
  const Trajectory line = sight.shot_at(scenario_.type(source.type), &weapon, from,
                                        mark_of_shot(attack, aim, scenario_, sight, units));
  altitude_[projectile] = held_in_the_sky(line.from_height_subcm);
  const std::int32_t rise = line.to_height_subcm - line.from_height_subcm;
  climb_[projectile] = held_in_the_sky(weapon.delivery == Delivery::kBallistic
                                           ? rise / flight_ticks
                                           : climb_toward(rise, length(aim - from), weapon));
  Vec2 velocity = scale(aim - from, 1, flight_ticks);
  if (weapon.delivery != Delivery::kBallistic && !is_at_a_point) {
    velocity = along(direction_of(aim - from), weapon.projectile_speed_subcm_per_tick);
    const std::int32_t whole_range = std::max(
        length(aim - from), weapon.range_subcm + scenario_.type(source.type).bound_subcm());
    flight_ticks =
        ticks_to_fly(whole_range, weapon) * (weapon.delivery == Delivery::kHoming ? 4 : 1);
  }

  projectiles.source[projectile] = raw(source.uid);
  projectiles.type[projectile] = raw(source.type);
  projectiles.team[projectile] = raw(source.team);
  weapon_[projectile] = source.weapon_index;
  boost_milli_[projectile] = source.boost_milli;
  projectiles.target[projectile] = attack.unit ? units.key()[*attack.unit] : 0;
  projectiles.target_obstacle[projectile] = raw(attack.obstacle);
  projectiles.position.set(projectile, from);
  projectiles.velocity.set(projectile, velocity);
  projectiles.launch_tick[projectile] = raw(state.tick());
  projectiles.end_tick[projectile] = raw(state.tick()) + flight_ticks;
  return source.caused({.kind = EventKind::kLaunch,
                        .at_subcm = aim,
                        .from_subcm = from,
                        .object = projectiles.key()[projectile]});
}

void Ballistics::fly(const Grid& grid, const Sight& sight, State& state,
                     std::vector<Impact>& impacts, Workers& workers) {
  endings_.fill(workers, state.projectiles.size(),
                [&](Slot projectile, std::vector<FlightEnd>& endings) {
                  if (const auto impact = fly_one(projectile, grid, sight, state))
                    endings.push_back({projectile, *impact});
                });
  ended_.clear();
  endings_.for_each([&](const FlightEnd& ending) {
    ended_.push_back(ending.projectile);
    impacts.push_back(ending.impact);
  });
  state.projectiles.remove_rows(ended_, workers);
}

std::optional<Impact> Ballistics::fly_one(Slot projectile, const Grid& grid, const Sight& sight,
                                          State& state) {
  Projectiles& projectiles = state.projectiles;
  const Units& units = state.units;
  const Source source = source_of(projectile);
  const Weapon& weapon = source.weapon(scenario_);
  const Vec2 from = projectiles.position[projectile];
  const std::optional<Slot> target = units.find_key(projectiles.target[projectile]);
  if (weapon.delivery == Delivery::kHoming && target && units.position[*target] != from) {
    projectiles.velocity.set(projectile, along(direction_of(units.position[*target] - from),
                                               weapon.projectile_speed_subcm_per_tick));
    const Mark mark =
        sight.mark_of(scenario_.type(units.type_of(*target)), units.position[*target]);
    const std::int32_t rise =
        sight.shot_at(scenario_.type(source.type), &weapon, from, mark).to_height_subcm -
        altitude_[projectile];
    climb_[projectile] = climb_toward(rise, length(mark.position - from), weapon);
  }

  const bool lobbed = weapon.delivery == Delivery::kBallistic;
  const std::int32_t arc = lobbed ? arc_height(projectiles, projectile, state.tick()) : 0;
  const std::int32_t altitude = held_in_the_sky(altitude_[projectile] + climb_[projectile]);
  Impact way{.source = source,
             .from = from,
             .at = bounds::kWorld.nearest_to(from + projectiles.velocity[projectile]),
             .projectile = projectiles.key()[projectile],
             .heading = projectiles.velocity[projectile]};
  Trajectory step{from, way.at, altitude_[projectile] + projectiles.height[projectile],
                  altitude + arc};
  if (sight.bodies_have_height())
    step = with_curve(step, lobbed, projectiles, projectile, state.tick());
  // Barriers stop a projectile only if they stand on the layers of both its ends.
  const std::int32_t own_layers = scenario_.type(source.type).layers;
  const std::int32_t target_layers =
      target ? scenario_.type(units.type_of(*target)).layers : own_layers;
  meet_first_barrier(way, step, own_layers & target_layers,
                     ObstacleId{projectiles.target_obstacle[projectile]}, sight);
  const bool grounded =
      !flies(own_layers | target_layers) && meet_ground(way, step, own_layers, sight);
  if (!lobbed) meet_first_unit(way, grid, units);
  if (way.unit || way.obstacle != ObstacleId{} || grounded) return way;

  if (raw(state.tick()) >= projectiles.end_tick[projectile]) {
    if (lobbed) way.unit = unit_under(way, grid, units);
    return way;
  }
  projectiles.position.set(projectile, way.at);
  projectiles.height[projectile] = arc;
  altitude_[projectile] = altitude;
  return std::nullopt;
}

// Swept as each unit sees it, since the unit moves in the same tick.
void Ballistics::meet_first_unit(Impact& way, const Grid& grid, const Units& units) const {
  const Vec2 heading = direction_of(way.at - way.from);
  const std::int32_t distance = length(way.at - way.from);
  std::int32_t first_entry = 0;
  const Rect area = Rect::spanning(way.from, way.at).grown(fastest_body_subcm_per_tick_);
  grid.for_each_unit_near(area, units, [&](Slot unit) {
    if (units.uid(unit) == way.source.uid || !way.source.acts_on(scenario_, units, unit)) return;
    const Vec2 drift = limit_length(units.velocity[unit], fastest_body_subcm_per_tick_);
    // A barrier has ended the way, and a unit behind it cannot lean into it.
    const Segment relative_way{way.from, way.obstacle == ObstacleId{} ? way.at - drift : way.at};
    const Segment shaft = shaft_of(scenario_, units, unit);
    const std::int32_t radius = scenario_.type(units.type_of(unit)).radius_subcm;
    const std::int64_t miss_squared = length_squared(offset_between(relative_way, shaft));
    if (miss_squared > square(radius)) return;
    const std::int32_t entry =
        extent_along(nearest_point(shaft, way.from) - way.from, heading) -
        static_cast<std::int32_t>(square_root(square(radius) - miss_squared));
    if (!way.unit || std::pair(entry, unit) < std::pair(first_entry, *way.unit)) {
      way.unit = unit;
      first_entry = entry;
    }
  });
  if (!way.unit) return;
  way.at = way.from + along(heading, std::clamp(first_entry, 0, distance));
  way.obstacle = {};
}

std::optional<Slot> Ballistics::unit_under(const Impact& landing, const Grid& grid,
                                           const Units& units) const {
  std::optional<Slot> nearest;
  std::int64_t nearest_squared = 0;
  grid.for_each_unit_near({landing.at, landing.at}, units, [&](Slot unit) {
    if (!landing.source.acts_on(scenario_, units, unit)) return;
    const std::int64_t miss_squared =
        length_squared(nearest_point(shaft_of(scenario_, units, unit), landing.at) - landing.at);
    if (miss_squared > square(scenario_.type(units.type_of(unit)).radius_subcm)) return;
    if (!nearest || std::pair(miss_squared, unit) < std::pair(nearest_squared, *nearest)) {
      nearest = unit;
      nearest_squared = miss_squared;
    }
  });
  return nearest;
}

}  // namespace phalanx::sim
