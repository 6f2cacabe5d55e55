#include "sim/game/morale.h"

#include <algorithm>

#include "sim/math/stagger.h"
#include "sim/math/turning.h"
#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kReckoningMs = 250;
// A routing regiment looks round this often, and so runs for at least this long.
constexpr std::int32_t kFlightMs = 3'000;
constexpr std::int32_t kShortestFlightSubcm = bounds::cm(2'000);

}  // namespace

Morale::Fields::Fields(Regiments& regiments)
    : morale(regiments, "regiment_morale", bounds::kMoraleMilli),
      shock(regiments, "morale_shock", bounds::kMoraleMilli),
      routing(regiments, "is_routing", bounds::kFlag),
      flight_tick(regiments, "flight_tick", bounds::kTick),
      formation_before_rout(regiments, "formation_before_rout", regiments.formation.bounds()),
      spacing_before_rout(regiments, "spacing_before_rout", bounds::kSpacingSubcm) {}

Morale::Morale(const GameParts& parts)
    : parts_(parts), period_ticks_(parts.ticks_in_ms(kReckoningMs)) {
  if (std::ranges::any_of(parts.scenario.types,
                          [](const UnitType& type) { return type.morale.has_value(); }))
    fields_ = std::make_unique<Fields>(parts.state.regiments);
}

void Morale::muster(SlotRange units) {
  if (!fields_ || units.size() == 0) return;
  const Slot regiment =
      parts_.state.regiments.find_key(parts_.state.units.regiment[*units.begin()]).value();
  if (const auto& rules = rules_of(regiment)) fields_->morale[regiment] = rules->level_milli;
}

std::optional<RegimentMorale> Morale::of(Slot regiment) const {
  if (!rules_of(regiment)) return std::nullopt;
  return RegimentMorale{fields_->morale[regiment], fields_->routing[regiment] != 0};
}

bool Morale::is_routing(Slot unit) const {
  if (!fields_) return false;
  const auto regiment = parts_.state.regiments.find_key(parts_.state.units.regiment[unit]);
  return regiment && fields_->routing[*regiment] != 0;
}

std::int32_t Morale::first_size(Slot regiment) const {
  const Regiments& regiments = parts_.state.regiments;
  return std::max(0, regiments.last_uid[regiment] - regiments.first_uid[regiment]) + 1;
}

void Morale::add_shock(Slot regiment, std::int64_t shock_milli) {
  if (!rules_of(regiment)) return;
  fields_->shock[regiment] =
      bounds::kMoraleMilli.nearest_to(fields_->shock[regiment] + shock_milli);
}

void Morale::note_blow(Slot unit, std::int32_t frontal) {
  const std::optional<MoraleRules>& rules = parts_.type_of(unit).morale;
  if (!rules || frontal >= kCosine60) return;
  const auto regiment = parts_.state.regiments.find_key(parts_.state.units.regiment[unit]);
  if (!regiment) return;
  const std::int32_t shock = frontal <= kCosine120 ? rules->rear_milli : rules->flank_milli;
  add_shock(*regiment, (shock + first_size(*regiment) - 1) / first_size(*regiment));
}

void Morale::update() {
  if (!fields_) return;
  const Regiments& regiments = parts_.state.regiments;
  const Stagger turns(parts_.state.tick(), period_ticks_);
  for (const Slot regiment : regiments.slots()) {
    const std::optional<MoraleRules>& rules = rules_of(regiment);
    if (!rules || !turns.is_due(Uid{regiments.key()[regiment]})) continue;
    const SlotRange members = regiments.members(regiment, parts_.state.units);
    if (members.size() == 0) continue;
    reckon(regiment, *rules, members);
    if (fields_->routing[regiment] != 0) {
      go_on_routing(regiment, *rules, members);
    } else if (fields_->morale[regiment] == 0) {
      rout(regiment, *rules, members);
    }
  }
}

void Morale::reckon(Slot regiment, const MoraleRules& rules, SlotRange members) {
  std::int64_t from_statuses = 0;
  for (const Slot unit : members) from_statuses += parts_.stats.of(unit).morale_milli;
  const auto living = static_cast<std::int64_t>(members.size());
  const std::int64_t at_ease =
      rules.level_milli + from_statuses / living -
      rules.losses_milli * (first_size(regiment) - living) / first_size(regiment);
  // Shock beyond what breaks it is not kept, or a regiment that has been chased would never rally.
  const std::int64_t shock = std::min<std::int64_t>(fields_->shock[regiment], at_ease);
  fields_->morale[regiment] = bounds::kMoraleMilli.nearest_to(at_ease - shock);
  fields_->shock[regiment] = bounds::kMoraleMilli.nearest_to(
      shock - std::int64_t{rules.recovery_milli_per_tick} * period_ticks_);
}

Morale::Surroundings Morale::look_around(const MoraleRules& rules, SlotRange members) const {
  const Units& units = parts_.state.units;
  std::int64_t x = 0;
  std::int64_t y = 0;
  Rect extent = Rect::around(units.position[*members.begin()], 0);
  for (const Slot unit : members) {
    x += units.position.x[unit];
    y += units.position.y[unit];
    extent = extent.joined(Rect::around(units.position[unit], 0));
  }
  const auto count = static_cast<std::int64_t>(members.size());
  const Vec2 size = extent.max - extent.min;
  Surroundings around{{static_cast<std::int32_t>(x / count), static_cast<std::int32_t>(y / count)},
                      rules.safe_subcm + std::min(rules.safe_subcm, std::max(size.x, size.y) / 2)};

  const AllianceId own = parts_.alliance_of(*members.begin());
  std::int64_t enemies = x = y = 0;
  parts_.for_each_unit_within(around.centre, around.radius_subcm, [&](Slot unit) {
    if (parts_.alliance_of(unit) == own || !parts_.stats.of(unit).type.weapon || is_routing(unit))
      return;
    x += units.position.x[unit] - around.centre.x;
    y += units.position.y[unit] - around.centre.y;
    ++enemies;
  });
  if (enemies > 0) {
    around.danger = direction_of(
        {static_cast<std::int32_t>(x / enemies), static_cast<std::int32_t>(y / enemies)});
  }
  return around;
}

void Morale::rout(Slot regiment, const MoraleRules& rules, SlotRange members) {
  const Regiments& regiments = parts_.state.regiments;
  Surroundings around = look_around(rules, members);
  if (around.danger.value_or(Vec2{}) == Vec2{})
    around.danger = parts_.troops.front_of(*members.begin());
  fields_->routing[regiment] = 1;
  fields_->formation_before_rout[regiment] = regiments.formation[regiment];
  fields_->spacing_before_rout[regiment] = regiments.spacing[regiment];
  parts_.troops.give({.kind = OrderKind::kSetFormation}, list_slots(members));
  flee(regiment, around, members);
  spread_panic(regiment, around);
  report(EventKind::kRout, regiment, around.centre, members);
}

void Morale::spread_panic(Slot regiment, const Surroundings& around) {
  const Regiments& regiments = parts_.state.regiments;
  const AllianceId own = parts_.scenario.alliance_of(TeamId{regiments.team[regiment]});
  std::vector<std::int32_t> witnesses;
  parts_.for_each_unit_within(around.centre, around.radius_subcm, [&](Slot unit) {
    if (parts_.alliance_of(unit) == own) witnesses.push_back(parts_.state.units.regiment[unit]);
  });
  std::ranges::sort(witnesses);
  witnesses.erase(std::unique(witnesses.begin(), witnesses.end()), witnesses.end());
  for (const std::int32_t id : witnesses) {
    const std::optional<Slot> witness = regiments.find_key(id);
    if (!witness || *witness == regiment) continue;
    // A handful of runaways does not shake a multitude.
    const std::int32_t size = first_size(*witness);
    add_shock(*witness, scale(rules_of(*witness).value_or(MoraleRules{}).panic_milli,
                              std::min(first_size(regiment), size), size));
  }
}

void Morale::flee(Slot regiment, const Surroundings& around, SlotRange members) {
  const Vec2 refuge =
      around.centre - along(around.danger.value_or(Vec2{}),
                            std::max(kShortestFlightSubcm, 2 * around.radius_subcm));
  parts_.troops.give({.kind = OrderKind::kMove,
                      .to_subcm = parts_.landscape.terrain().tiles.nearest_on_map(
                          bounds::kWorld.nearest_to(refuge))},
                     list_slots(members));
  fields_->flight_tick[regiment] = parts_.now();
}

void Morale::go_on_routing(Slot regiment, const MoraleRules& rules, SlotRange members) {
  if (parts_.now() - fields_->flight_tick[regiment] < parts_.ticks_in_ms(kFlightMs)) return;
  fields_->flight_tick[regiment] = parts_.now();
  const Surroundings around = look_around(rules, members);
  if (around.danger) return flee(regiment, around, members);
  if (fields_->morale[regiment] < rules.rally_milli) return;

  const std::vector<Slot> units = list_slots(members);
  parts_.troops.give({.kind = OrderKind::kStop}, units);
  // It turns to face what it ran from.
  parts_.troops.give({.kind = OrderKind::kSetFormation,
                      .facing_q16 = angle_q16_of(-parts_.state.units.facing[units.front()]),
                      .formation = static_cast<Formation>(fields_->formation_before_rout[regiment]),
                      .spacing_subcm = fields_->spacing_before_rout[regiment]},
                     units);
  for (Column* column : {&fields_->routing, &fields_->flight_tick, &fields_->formation_before_rout,
                         &fields_->spacing_before_rout}) {
    (*column)[regiment] = 0;
  }
  report(EventKind::kRally, regiment, around.centre, members);
}

void Morale::report(EventKind kind, Slot regiment, Vec2 centre, SlotRange members) {
  Event event = event_about(kind, parts_.state.units, *members.begin());
  event.at_subcm = centre;
  event.object = parts_.state.regiments.key()[regiment];
  parts_.events.push_back(event);
}

}  // namespace phalanx::sim
