#include "sim/combat/combat.h"

#include <algorithm>

#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

// Of one tick. Further hits do their damage all the same.
constexpr std::size_t kMostHitEvents = 1'000'000;

Event event_of(const Impact& impact, const Units& units) {
  const EventKind kind = impact.projectile != 0 ? EventKind::kImpact : EventKind::kStrike;
  Event event =
      impact.source.caused(impact.unit ? event_about(kind, units, *impact.unit) : Event{kind});
  event.at_subcm = impact.at;
  event.from_subcm = impact.from;
  event.object = impact.projectile;
  return event;
}

}  // namespace

Combat::Combat(const Scenario& scenario, const BodyRules& bodies, State& state)
    : scenario_(scenario), bodies_(bodies), ballistics_(scenario, state.projectiles) {
  const auto note = [&](const Weapon& weapon) {
    has_lasting_effects_ = has_lasting_effects_ || weapon.burn_ticks > 0 || weapon.slow_ticks > 0;
  };
  for (const UnitType& type : scenario.types) {
    for (std::int32_t index = 0; index < type.weapon_count(); ++index) note(type.weapon_at(index));
  }
  for (const Ability& ability : scenario.abilities) note(ability.effect);
}

void Combat::resolve(const ChunkLists<Attack>& attacks, std::span<const Attack> casts,
                     const Grid& grid, const Sight& sight,
                     const std::function<Vec2(Slot)>& front_of, HitRules* rules,
                     Landscape& landscape, State& state, std::vector<Event>& events,
                     Workers& workers) {
  Units& units = state.units;
  if (has_lasting_effects_) run_lasting_effects(state.tick(), units, workers);

  impacts_.clear();
  shots_.clear();
  ballistics_.fly(grid, sight, state, impacts_, workers);
  const auto deliver = [&](const Attack& attack) {
    if (Source::of(units, attack).weapon(scenario_).delivery == Delivery::kInstant ||
        attack.unit == attack.attacker) {
      impacts_.push_back(instant_impact(attack, sight, units));
    } else {
      shots_.push_back(attack);
    }
  };
  attacks.for_each(deliver);
  std::ranges::for_each(casts, deliver);
  ballistics_.launch(shots_, sight, state, events, workers);

  for (const Impact& impact : impacts_) {
    events.push_back(event_of(impact, units));
    damage_obstacle(impact, landscape, state, events);
  }
  const std::size_t most_events = events.size() + kMostHitEvents;
  for (std::span<const Impact> left = impacts_; !left.empty();) {
    const std::span<const Impact> batch = left.first(batch_size(left));
    left = left.subspan(batch.size());
    hits_.fill(workers, batch.size(), [&](Slot impact, std::vector<Hit>& hits) {
      find_hits(batch[raw(impact)], grid, sight, units, hits);
    });
    hits_.for_each([&](const Hit& hit) {
      land(hit, front_of(hit.unit), sight, rules, state, events);
      if (events.size() > most_events) events.resize(most_events);
    });
  }
}

// Wide blasts are taken a few at a time, since each may have a hit for every unit.
std::size_t Combat::batch_size(std::span<const Impact> impacts) const {
  constexpr std::int64_t kMostSquareMetres = 100'000;
  std::int64_t square_metres = 0;
  std::size_t count = 0;
  for (; count < impacts.size() && square_metres < kMostSquareMetres; ++count) {
    const Weapon& weapon = impacts[count].source.weapon(scenario_);
    const std::int64_t width = 2 * weapon.area_radius_subcm / bounds::cm(100) + 1;
    const std::int64_t beam =
        weapon.area == DamageArea::kBeam ? weapon.range_subcm / bounds::cm(100) : 0;
    square_metres += width * (width + beam);
  }
  return count;
}

void Combat::land(const Hit& hit, Vec2 front, const Sight& sight, HitRules* rules, State& state,
                  std::vector<Event>& events) const {
  Units& units = state.units;
  if (hit.source.helps(scenario_, units, hit.unit)) {
    apply_healing(hit, scenario_, units, events);
  } else {
    const Ground* ground = sight.terrain().tiles.ground_at(units.position[hit.unit]);
    const bool covered =
        ground != nullptr && !flies(scenario_.type(units.type_of(hit.unit)).layers);
    apply_hit(hit, {front, covered ? ground->cover_milli : 0}, scenario_, bodies_, rules,
              state.tick(), units, events);
  }
  if (rules != nullptr) rules->after_hit(hit, front);
}

Impact Combat::instant_impact(const Attack& attack, const Sight& sight, const Units& units) const {
  Impact impact{Source::of(units, attack),
                units.position[attack.attacker],
                attack.at,
                attack.unit,
                attack.obstacle,
                0,
                attack.charge_subcm_per_tick};
  const UnitType& type = scenario_.type(impact.source.type);
  const Weapon& weapon = impact.source.weapon(scenario_);
  if (weapon.area != DamageArea::kBeam || !attack.unit) return impact;

  // A beam goes on behind its target, to the end of its range or to the first wall.
  const Vec2 heading = attack.at - impact.from;
  const std::int32_t reach = std::max(length(heading), type.bound_subcm() + weapon.range_subcm);
  const Vec2 end = bounds::kWorld.nearest_to(impact.from + along(direction_of(heading), reach));
  impact.at = sight.obstacles().last_clear_point(attack.at, end, 0, [&](const Barrier& barrier) {
    return barrier.blocks_missiles && (barrier.layers & type.layers) != 0;
  });
  return impact;
}

void Combat::find_hits(const Impact& impact, const Grid& grid, const Sight& sight,
                       const Units& units, std::vector<Hit>& hits) const {
  const Weapon& weapon = impact.source.weapon(scenario_);
  if (impact.unit && impact.source.acts_on(scenario_, units, *impact.unit)) {
    // A slow missile may begin its last step on any side of the body's centre.
    const Vec2 dealt_from =
        impact.projectile != 0 ? units.position[*impact.unit] - impact.heading : impact.from;
    hits.push_back(
        {impact.source, *impact.unit, impact.from, dealt_from, impact.charge_subcm_per_tick});
  }
  if (weapon.area == DamageArea::kPoint) return;

  const Segment core{weapon.area == DamageArea::kBeam ? impact.from : impact.at, impact.at};
  // A blast on an obstacle's very face is judged from just before it.
  const Vec2 origin = weapon.area == DamageArea::kBeam
                          ? impact.from
                          : impact.at + along(direction_of(impact.from - impact.at), kSubcmPerCm);
  const auto first_other = std::ssize(hits);
  grid.for_each_unit_near(
      Rect::spanning(core.from, core.to).grown(weapon.area_radius_subcm), units, [&](Slot unit) {
        if (unit == impact.unit || !impact.source.acts_on(scenario_, units, unit)) return;
        const UnitType& type = scenario_.type(units.type_of(unit));
        const Vec2 offset = offset_between(shaft_of(scenario_, units, unit), core);
        if (length_squared(offset) > square(weapon.area_radius_subcm + type.radius_subcm)) return;
        if (!sight.is_sheltered(origin, sight.mark_of(type, units.position[unit]))) {
          hits.push_back(
              {impact.source, unit, origin, impact.projectile != 0 ? origin : impact.from});
        }
      });
  std::ranges::sort(hits.begin() + first_other, hits.end(), {}, &Hit::unit);
}

void Combat::damage_obstacle(const Impact& impact, Landscape& landscape, const State& state,
                             std::vector<Event>& events) const {
  const auto obstacle = state.obstacles.find_key(raw(impact.obstacle));
  if (!obstacle || state.obstacles.health[*obstacle] == 0) return;
  // Stray shots do not wear down their own side's walls.
  const std::int32_t owner = state.obstacles.owner[*obstacle];
  if (owner != 0 && !scenario_.combat.friendly_fire &&
      scenario_.alliance_of(TeamId{owner - 1}) == scenario_.alliance_of(impact.source.team)) {
    return;
  }
  const Blow blow = roll_blow(scenario_, impact.source, state.tick(), -raw(impact.obstacle));
  landscape.damage(*obstacle, blow.damage_milli);
  events.push_back(impact.source.caused({.kind = EventKind::kObstacleHit,
                                         .critical = blow.critical,
                                         .at_subcm = impact.at,
                                         .from_subcm = impact.from,
                                         .amount_milli = blow.damage_milli,
                                         .object = raw(impact.obstacle)}));
}

}  // namespace phalanx::sim
