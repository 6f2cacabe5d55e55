#include "client/capi/core/game_lists.h"

#include "client/capi/core/boundary.h"
#include "client/capi/core/frame_lists.h"

namespace phalanx::capi {
namespace {

static_assert(static_cast<int>(frames::Affects::kAll) == PHALANX_AFFECTS_ALL);
static_assert(static_cast<int>(frames::AbilityTarget::kPlace) == PHALANX_TARGET_PLACE);
static_assert(static_cast<int>(frames::FieldScope::kMatch) == PHALANX_SCOPE_MATCH);
static_assert(static_cast<int>(frames::ObjectiveState::kFailed) == PHALANX_OBJECTIVE_FAILED);
static_assert(static_cast<int>(frames::GameEventKind::kResearched) == PHALANX_GAME_RESEARCHED);
static_assert(frames::kWeaponShift == PHALANX_STATUS_WEAPON_SHIFT);
static_assert(frames::kStatusSetShift == PHALANX_STATUS_SET_SHIFT);

phalanx_area c_area_of(const frames::Area& area) {
  return {area.min_x, area.min_y, area.max_x, area.max_y};
}

// Each call gives the C form of one entry of the catalogue.
struct CatalogueForms {
  ListStore& store;
  const double* zeros;  // one for each resource

  const double* amounts(const frames::Amounts& given) const {
    return given.empty() ? zeros : given.data();
  }

  const char* operator()(const std::string& text) const { return text.c_str(); }

  phalanx_weapon_info operator()(const frames::WeaponInfo& weapon) const {
    return {.name = weapon.name.c_str(),
            .statuses = weapon.statuses.data(),
            .status_count = count_of(weapon.statuses),
            .damage = weapon.damage,
            .heal = weapon.heal,
            .damage_type = weapon.damage_type,
            .range_cm = weapon.range_cm,
            .min_range_cm = weapon.min_range_cm,
            .arc_rad = weapon.arc_rad,
            .area_radius_cm = weapon.area_radius_cm,
            .cooldown_s = weapon.cooldown_s,
            .ammunition = weapon.ammunition,
            .is_missile = weapon.is_missile,
            .affects = static_cast<int>(weapon.affects)};
  }

  phalanx_aura_info operator()(const frames::AuraInfo& aura) const {
    return {aura.status, aura.radius_cm, static_cast<int>(aura.affects)};
  }

  phalanx_type_info operator()(const frames::TypeInfo& type) const {
    return {.name = type.name.c_str(),
            .is_building = type.is_building,
            .radius_cm = type.radius_cm,
            .half_length_cm = type.half_length_cm,
            .health = type.health,
            .speed_cm_s = type.speed_cm_s,
            .sight_cm = type.sight_cm,
            .shield = type.shield,
            .morale = type.morale,
            .cost = type.cost,
            .build_s = type.build_s,
            .armour = type.armour.data(),
            .price = amounts(type.price),
            .bounty = amounts(type.bounty),
            .income_per_s = amounts(type.income_per_s),
            .weapons = store.keep(type.weapons, *this),
            .auras = store.keep(type.auras, *this),
            .abilities = type.abilities.data(),
            .trains = type.trains.data(),
            .researches = type.researches.data(),
            .weapon_count = count_of(type.weapons),
            .aura_count = count_of(type.auras),
            .ability_count = count_of(type.abilities),
            .train_count = count_of(type.trains),
            .research_count = count_of(type.researches),
            .squad_size = type.squad_size};
  }

  phalanx_resource_info operator()(const frames::ResourceInfo& resource) const {
    return {resource.name.c_str(), resource.max};
  }

  phalanx_status_info operator()(const frames::StatusInfo& status) const {
    return {.name = status.name.c_str(),
            .income_per_s = amounts(status.income_per_s),
            .duration_s = status.duration_s,
            .max_stacks = status.max_stacks,
            .speed_factor = status.speed_factor,
            .damage_factor = status.damage_factor,
            .attack_rate_factor = status.attack_rate_factor,
            .range_factor = status.range_factor,
            .damage_taken_factor = status.damage_taken_factor,
            .health_per_s = status.health_per_s,
            .morale = status.morale};
  }

  phalanx_ability_info operator()(const frames::AbilityInfo& ability) const {
    return {.name = ability.name.c_str(),
            .price = amounts(ability.price),
            .effect = (*this)(ability.effect),
            .target = static_cast<int>(ability.target),
            .is_automatic = ability.is_automatic,
            .is_cast_together = ability.is_cast_together,
            .summon = ability.summon,
            .summon_count = ability.summon_count};
  }

  phalanx_upgrade_info operator()(const frames::UpgradeInfo& upgrade) const {
    return {upgrade.name.c_str(), amounts(upgrade.price), upgrade.status, upgrade.max_level,
            upgrade.build_s};
  }

  phalanx_placeable_info operator()(const frames::PlaceableInfo& placeable) const {
    return {.name = placeable.name.c_str(),
            .price = amounts(placeable.price),
            .obstacle = placeable.obstacle,
            .footprint = c_footprint_of(placeable.footprint),
            .height_cm = placeable.height_cm,
            .health = placeable.health,
            .cost = placeable.cost,
            .build_s = placeable.build_s};
  }

  phalanx_allowance operator()(const frames::Allowance& allowance) const {
    return {allowance.types.data(),    allowance.obstacles.data(),    c_area_of(allowance.area),
            count_of(allowance.types), count_of(allowance.obstacles), allowance.budget};
  }

  phalanx_named_area operator()(const frames::NamedArea& named) const {
    return {named.name.c_str(), c_area_of(named.area)};
  }

  phalanx_field_info operator()(const frames::FieldInfo& field) const {
    return {field.name.c_str(), static_cast<int>(field.scope), field.is_public};
  }
};

// And these of one row of the state of play.
struct GameForms {
  phalanx_stock operator()(const frames::Stock& stock) const {
    return {stock.team, stock.resource, stock.amount, stock.income_per_s};
  }
  phalanx_upgrade_level operator()(const frames::UpgradeLevel& level) const {
    return {level.team, level.upgrade, level.level};
  }
  phalanx_queue_entry operator()(const frames::QueueEntry& entry) const {
    return {entry.building, entry.team,       entry.type,
            entry.upgrade,  entry.start_tick, entry.finish_tick};
  }
  phalanx_rally_point operator()(const frames::RallyPoint& point) const {
    return {point.building, point.x_cm, point.y_cm};
  }
  phalanx_construction operator()(const frames::Construction& site) const {
    return {site.id, site.is_obstacle, site.start_tick, site.finish_tick};
  }
  phalanx_regiment_state operator()(const frames::RegimentState& state) const {
    return {state.statuses, state.id,     state.moving,    state.fighting,
            state.morale,   state.stance, state.is_routing};
  }
  phalanx_cooldown operator()(const frames::Cooldown& cooldown) const {
    return {cooldown.regiment, cooldown.ability, cooldown.ready_units, cooldown.ready_tick};
  }
  phalanx_ammunition operator()(const frames::Ammunition& left) const {
    return {left.regiment, left.weapon, left.shots};
  }
  phalanx_sighted_regiment operator()(const frames::SightedRegiment& enemy) const {
    return {enemy.id,   enemy.team, enemy.type, enemy.first_uid, enemy.last_uid,
            enemy.seen, enemy.x_cm, enemy.y_cm, enemy.is_routing};
  }
  phalanx_objective operator()(const frames::Objective& objective) const {
    return {objective.name.c_str(), objective.text.c_str(),
            objective.team,         static_cast<int>(objective.state),
            objective.progress,     objective.total};
  }
  phalanx_field_value operator()(const frames::FieldValue& value) const {
    return {value.field, value.key, value.value};
  }
  phalanx_game_event operator()(const frames::GameEvent& event) const {
    return {static_cast<int>(event.kind),
            event.tick,
            event.team,
            event.subject,
            event.x_cm,
            event.y_cm};
  }
};

}  // namespace

phalanx_catalogue c_catalogue_of(const frames::Setup& setup, ListStore& store) {
  if (!setup.catalogue) return {.struct_size = sizeof(phalanx_catalogue)};
  const frames::Catalogue& rules = *setup.catalogue;
  const CatalogueForms forms{
      store, store.keep(rules.resources, [](const auto& /*resource*/) { return 0.0; })};
  return {.struct_size = sizeof(phalanx_catalogue),
          .rules_version = rules.rules_version,
          .alliances = store.keep(rules.alliances, forms),
          .damage_types = store.keep(rules.damage_types, forms),
          .types = store.keep(rules.types, forms),
          .resources = store.keep(rules.resources, forms),
          .statuses = store.keep(rules.statuses, forms),
          .abilities = store.keep(rules.abilities, forms),
          .upgrades = store.keep(rules.upgrades, forms),
          .placeables = store.keep(rules.placeables, forms),
          .allowances = store.keep(rules.allowances, forms),
          .areas = store.keep(rules.areas, forms),
          .custom_orders = store.keep(rules.custom_orders, forms),
          .fields = store.keep(rules.fields, forms),
          .alliance_count = count_of(rules.alliances),
          .damage_type_count = count_of(rules.damage_types),
          .type_count = count_of(rules.types),
          .resource_count = count_of(rules.resources),
          .status_count = count_of(rules.statuses),
          .ability_count = count_of(rules.abilities),
          .upgrade_count = count_of(rules.upgrades),
          .placeable_count = count_of(rules.placeables),
          .allowance_count = count_of(rules.allowances),
          .area_count = count_of(rules.areas),
          .custom_order_count = count_of(rules.custom_orders),
          .field_count = count_of(rules.fields),
          .time_limit_ticks = rules.time_limit_ticks};
}

phalanx_game c_game_of(const frames::Picture& picture, ListStore& store) {
  const frames::Game& game = picture.game;
  const GameForms forms;
  return {.struct_size = sizeof(phalanx_game),
          .tick = game.tick,
          .stocks = store.keep(game.stocks, forms),
          .upgrades = store.keep(game.upgrades, forms),
          .queues = store.keep(game.queues, forms),
          .rally_points = store.keep(game.rally_points, forms),
          .construction = store.keep(game.construction, forms),
          .regiments = store.keep(game.regiments, forms),
          .cooldowns = store.keep(game.cooldowns, forms),
          .ammunition = store.keep(game.ammunition, forms),
          .sighted = store.keep(game.sighted, forms),
          .objectives = store.keep(game.objectives, forms),
          .fields = store.keep(game.fields, forms),
          .fallen = game.fallen.data(),
          .events = store.keep(game.events, forms),
          .status_sets = picture.status_sets.data(),
          .stock_count = count_of(game.stocks),
          .upgrade_count = count_of(game.upgrades),
          .queue_count = count_of(game.queues),
          .rally_point_count = count_of(game.rally_points),
          .construction_count = count_of(game.construction),
          .regiment_count = count_of(game.regiments),
          .cooldown_count = count_of(game.cooldowns),
          .ammunition_count = count_of(game.ammunition),
          .sighted_count = count_of(game.sighted),
          .objective_count = count_of(game.objectives),
          .field_count = count_of(game.fields),
          .fallen_count = count_of(game.fallen),
          .event_count = count_of(game.events),
          .status_set_count = count_of(picture.status_sets)};
}

}  // namespace phalanx::capi
