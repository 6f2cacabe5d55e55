#include "server/render/styles/catalogue.h"

#include <algorithm>
#include <functional>
#include <set>

#include "server/render/styles/footprints.h"
#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

static_assert(sim::raw(sim::Affects::kAll) == sim::raw(frames::Affects::kAll));
static_assert(sim::raw(sim::AbilityTarget::kPoint) == sim::raw(frames::AbilityTarget::kPlace));

float shown_milli(std::int64_t milli) { return static_cast<float>(from_milli(milli)); }

template <class Id>
frames::Ids raw_ids(const std::vector<Id>& ids) {
  frames::Ids numbers;
  numbers.reserve(ids.size());
  for (const Id id : ids) numbers.push_back(sim::raw(id));
  return numbers;
}

frames::Area area_in_cm(const sim::Rect& rect) {
  return {precise_cm(rect.min.x), precise_cm(rect.min.y), precise_cm(rect.max.x),
          precise_cm(rect.max.y)};
}

// Turns each of a scenario's rules into its entry, in a player's units.
class Cataloguer {
 public:
  explicit Cataloguer(const sim::Scenario& scenario) : scenario_(scenario) {}

  template <class Rule>
  auto entries(const std::vector<Rule>& rules) const {
    std::vector<decltype(entry(rules.front()))> made;
    made.reserve(rules.size());
    for (const Rule& rule : rules) made.push_back(entry(rule));
    return made;
  }

  frames::WeaponInfo entry(const sim::Weapon& weapon) const {
    const double cooldown_ticks = weapon.cooldown_ticks + weapon.cooldown_remainder_q16 / 65'536.0;
    return {.name = weapon.name,
            .damage = shown_milli(weapon.damage_milli),
            .heal = shown_milli(weapon.heal_milli),
            .damage_type = weapon.damage_type,
            .range_cm = to_cm(weapon.range_subcm),
            .min_range_cm = to_cm(weapon.min_range_subcm),
            .arc_rad = static_cast<float>(weapon.arc_q16 * kTurnRad / sim::kFullTurnQ16),
            .area_radius_cm =
                weapon.area == sim::DamageArea::kPoint ? 0 : to_cm(weapon.area_radius_subcm),
            .cooldown_s = seconds(cooldown_ticks),
            .ammunition = static_cast<std::uint32_t>(weapon.ammunition),
            .is_missile = weapon.delivery != sim::Delivery::kInstant,
            .affects = static_cast<frames::Affects>(weapon.affects),
            .statuses = raw_ids(weapon.statuses)};
  }

  static frames::AuraInfo entry(const sim::Aura& aura) {
    return {raw(aura.status), to_cm(aura.radius_subcm), static_cast<frames::Affects>(aura.affects)};
  }

  frames::TypeInfo entry(const sim::UnitType& type) const {
    frames::TypeInfo info{.name = type.name,
                          .is_building = type.immovable,
                          .radius_cm = to_cm(type.radius_subcm),
                          .half_length_cm = to_cm(type.half_length_subcm),
                          .health = shown_milli(type.health_milli),
                          .speed_cm_s = to_cm(per_second(type.speed_subcm_per_tick)),
                          .sight_cm = to_cm(type.sight_subcm),
                          .shield = shown_milli(type.shield_milli),
                          .morale = type.morale ? shown_milli(type.morale->level_milli) : 0,
                          .cost = type.cost,
                          .price = amounts(type.price_milli),
                          .bounty = amounts(type.bounty_milli),
                          .income_per_s = amounts(type.income_milli_per_s),
                          .build_s = seconds(type.build_ticks),
                          .squad_size = static_cast<std::uint32_t>(type.squad_size),
                          .auras = entries(type.auras),
                          .abilities = raw_ids(type.abilities),
                          .trains = raw_ids(type.trains),
                          .researches = raw_ids(type.researches)};
    for (const std::int32_t milli : type.armour_milli) info.armour.push_back(shown_milli(milli));
    info.armour.resize(scenario_.damage_types.size());
    for (std::int32_t weapon = 0; weapon < type.weapon_count(); ++weapon) {
      info.weapons.push_back(entry(type.weapon_at(weapon)));
    }
    return info;
  }

  static frames::ResourceInfo entry(const sim::Resource& resource) {
    return {resource.name, from_milli(resource.max_milli)};
  }

  frames::StatusInfo entry(const sim::Status& status) const {
    return {.name = status.name,
            .duration_s = seconds(status.duration_ticks),
            .max_stacks = static_cast<std::uint32_t>(status.max_stacks),
            .speed_factor = shown_milli(status.speed_milli),
            .damage_factor = shown_milli(status.damage_milli),
            .attack_rate_factor = shown_milli(status.attack_rate_milli),
            .range_factor = shown_milli(status.range_milli),
            .damage_taken_factor = shown_milli(status.damage_taken_milli),
            .health_per_s = shown_milli(per_second(status.health_milli_per_tick)),
            .morale = shown_milli(status.morale_milli),
            .income_per_s = amounts(status.income_milli_per_s)};
  }

  frames::AbilityInfo entry(const sim::Ability& ability) const {
    return {.name = ability.name,
            .target = static_cast<frames::AbilityTarget>(ability.target),
            .effect = entry(ability.effect),
            .price = amounts(ability.price_milli),
            .is_automatic = ability.automatic,
            .is_cast_together = ability.together,
            .summon = ability.summon ? raw(*ability.summon) : -1,
            .summon_count = static_cast<std::uint32_t>(ability.summon ? ability.summon_count : 0)};
  }

  frames::UpgradeInfo entry(const sim::Upgrade& upgrade) const {
    const sim::Status& status = scenario_.statuses[raw(upgrade.status)];
    return {upgrade.name, raw(upgrade.status), static_cast<std::uint32_t>(status.max_stacks),
            amounts(upgrade.price_milli), seconds(upgrade.build_ticks)};
  }

  frames::PlaceableInfo entry(sim::ObstacleId id) const {
    const sim::Obstacle& obstacle = scenario_.obstacles[raw(id) - 1];
    sim::Shape shape = obstacle.shape;
    shape.at_subcm = {};
    return {.obstacle = raw(id),
            .name = obstacle.name,
            .footprint = footprint_of(shape),
            .height_cm = to_cm(obstacle.height_subcm),
            .health = shown_milli(obstacle.health_milli),
            .cost = obstacle.cost,
            .price = amounts(obstacle.price_milli),
            .build_s = seconds(obstacle.build_ticks)};
  }

  static frames::Allowance entry(const sim::Team& team) {
    return {raw_ids(team.spawn.types), raw_ids(team.spawn.obstacles),
            area_in_cm(team.spawn.area_subcm), team.spawn.budget};
  }

  static frames::NamedArea entry(const sim::NamedArea& area) {
    return {area.name, area_in_cm(area.area_subcm)};
  }

 private:
  float seconds(double ticks) const { return static_cast<float>(ticks / scenario_.tick_rate_hz); }
  std::int64_t per_second(std::int64_t per_tick) const { return per_tick * scenario_.tick_rate_hz; }

  frames::Amounts amounts(const sim::Amounts& milli) const {
    frames::Amounts shown;
    if (std::ranges::none_of(milli, std::identity{})) return shown;
    for (const std::int32_t amount : milli) shown.push_back(from_milli(amount));
    shown.resize(scenario_.resources.size());
    return shown;
  }

  const sim::Scenario& scenario_;
};

std::vector<sim::ObstacleId> placeable_obstacles(const sim::Scenario& scenario) {
  std::set<sim::ObstacleId> ids;
  for (const sim::Team& team : scenario.teams) {
    ids.insert(team.spawn.obstacles.begin(), team.spawn.obstacles.end());
  }
  return {ids.begin(), ids.end()};
}

}  // namespace

frames::Catalogue make_catalogue(const sim::Scenario& scenario) {
  const Cataloguer cataloguer(scenario);
  return {.rules_version = static_cast<std::uint32_t>(scenario.rules_version),
          .time_limit_ticks = static_cast<std::uint32_t>(scenario.time_limit_ticks),
          .alliances = scenario.alliances,
          .damage_types = scenario.damage_types,
          .types = cataloguer.entries(scenario.types),
          .resources = cataloguer.entries(scenario.resources),
          .statuses = cataloguer.entries(scenario.statuses),
          .abilities = cataloguer.entries(scenario.abilities),
          .upgrades = cataloguer.entries(scenario.upgrades),
          .placeables = cataloguer.entries(placeable_obstacles(scenario)),
          .allowances = cataloguer.entries(scenario.teams),
          .areas = cataloguer.entries(scenario.areas)};
}

}  // namespace phalanx::render
