#include "sim/rules/validate.h"

#include <bit>
#include <set>

#include "sim/rules/footprint.h"
#include "sim/rules/rule_checker.h"

namespace phalanx::sim {
namespace {

// Stops at the first failure, since later checks may rely on earlier ones.
template <class Item, class CheckItem>
void check_list(const RuleChecker& check, const std::vector<Item>& list, std::string_view key,
                std::int64_t limit, const CheckItem& check_item) {
  check.list_fits(list, limit, key);
  std::set<std::string_view> names;
  for (std::size_t index = 0; index < list.size() && check.passed(); ++index) {
    const Item& item = list[index];
    if constexpr (std::is_same_v<Item, UnitType> || std::is_same_v<Item, Team> ||
                  std::is_same_v<Item, ExtensionSettings>) {
      check.under(key).require(names.insert(item.name).second, item.name, "comes twice");
      check_item(check.under(key).under(item.name), item);
    } else {
      check_item(check.under(key, index), item);
    }
  }
}

void check_settings(const RuleChecker& check, const Scenario& scenario) {
  check.name(scenario.name, "name");
  check.require(
      scenario.rules_version >= 1 && scenario.rules_version <= kRulesVersion, "rules_version",
      "is " + std::to_string(scenario.rules_version) +
          ", but this build knows the rules up to version " + std::to_string(kRulesVersion));
  check.within(scenario.tick_rate_hz, bounds::kTickRateHz, "tick_rate_hz");
  check.within(scenario.time_limit_ticks, {1, bounds::kTick.max}, "time_limit_s");
  check.within(scenario.grid.cell_size_cm, bounds::kCellSizeCm, "grid.cell_size_cm");
  check.within(scenario.grid.block_cells, bounds::kBlockCells, "grid.block_cells");
  check.require(std::has_single_bit(static_cast<std::uint32_t>(scenario.grid.block_cells)),
                "grid.block_cells", "is not a power of two");
  check.within(scenario.physics.substeps, bounds::kSubsteps, "physics.substeps");
  check.within(scenario.physics.relaxation_sixteenths, bounds::kRelaxationSixteenths,
               "physics.relaxation_sixteenths");
  const NavigationRules& navigation = scenario.navigation;
  check.within(navigation.cell_size_cm, bounds::kNavigationCellCm, "navigation.cell_size_cm");
  check.within(navigation.max_cells, bounds::kNavigationCells, "navigation.max_cells");
  check.within(navigation.work_cells_per_tick, bounds::kNavigationWorkCells,
               "navigation.work_cells_per_tick");
  check.within(navigation.replan_period_ticks, bounds::kStaggerTicks,
               "navigation.replan_period_ticks");
  check.within(scenario.combat.retarget_period_ticks, bounds::kStaggerTicks,
               "combat.retarget_period_ticks");
}

void check_victory(const RuleChecker& check, const Scenario& scenario) {
  const VictoryRules& victory = scenario.victory;
  if (victory.hold_area_subcm) check.in_world(*victory.hold_area_subcm, "hold_area_cm");
  check.within(victory.hold_ticks, bounds::kPeriodTicks, "hold_s");
  check.known(victory.at_time_limit, TimeLimitRule::kDefender, "at_time_limit");
  if (victory.defender) check.indexes(raw(*victory.defender), scenario.alliances, "defender");
  check.require(victory.defender || victory.at_time_limit != TimeLimitRule::kDefender,
                "at_time_limit", "needs victory.defender");
}

void check_team(const RuleChecker& check, const Scenario& scenario, const Team& team) {
  check.name(team.name, "");
  check.indexes(raw(team.alliance), scenario.alliances, "alliance");
  check.list_fits(team.spawn.types, bounds::kMaxTypes, "spawn.types");
  for (const TypeId type : team.spawn.types)
    check.indexes(raw(type), scenario.types, "spawn.types");
  check.list_fits(team.spawn.obstacles, bounds::kMaxObstacles, "spawn.obstacles");
  for (const ObstacleId obstacle : team.spawn.obstacles) {
    check.indexes(std::max(raw(obstacle), 0) - 1, scenario.obstacles, "spawn.obstacles");
  }
  check.in_world(team.spawn.area_subcm, "spawn.area_cm");
  check.within(team.spawn.budget, bounds::kCost, "spawn.budget");
}

void check_regiment(const RuleChecker& check, const Scenario& scenario, const Regiment& regiment) {
  check.name(regiment.name, "name");
  check.indexes(raw(regiment.team), scenario.teams, "team");
  check.indexes(raw(regiment.type), scenario.types, "type");
  check.in_world(regiment.at_subcm, "at_cm");
  check.within(regiment.size_x, bounds::kRegimentSide, "size");
  check.within(regiment.size_y, bounds::kRegimentSide, "size");
  check.within(regiment.spacing_subcm, bounds::kSpacingSubcm, "spacing_cm");
  check.within(regiment.jitter_subcm, bounds::kSpacingSubcm, "jitter_cm");
  check.within(regiment.facing_q16.value_or(0), bounds::kAngleQ16, "facing_deg");
  check.known(regiment.formation, Formation::kBox, "formation");
  check.at_most(std::int64_t{regiment.size_x} * regiment.size_y, bounds::kMaxUnits, "size",
                "units");
  if (check.passed()) check.in_world(extent_of(regiment), "size");
  if (regiment.order) {
    check.require(
        addresses_units(regiment.order->kind) || regiment.order->kind == OrderKind::kCustom,
        "order.kind", "is not an order for units");
    check_order_terms(check.under("order"), scenario, *regiment.order);
  }
}

void check_spawner(const RuleChecker& check, const Scenario& scenario, const Spawner& spawner) {
  check_regiment(check, scenario, spawner.wave);
  check.within(raw(spawner.first_tick), bounds::kTick, "first_s");
  check.within(spawner.period_ticks, bounds::kPeriodTicks, "period_s");
  check.within(spawner.waves, bounds::kWaves, "waves");
  check.within(spawner.growth_x, {0, bounds::kMaxUnits}, "growth_x");
}

void check_shape(const RuleChecker& check, const Shape& shape) {
  check.known(shape.kind, ShapeKind::kBox, "shape");
  check.in_world(shape.at_subcm, "at_cm");
  check.within(shape.angle_q16, bounds::kAngleQ16, "angle_deg");
  if (shape.kind == ShapeKind::kCircle) {
    check.within(shape.radius_subcm, bounds::kExtentSubcm, "radius_cm");
  } else {
    check.within(shape.half_size_subcm.x, bounds::kExtentSubcm, "size_cm");
    check.within(shape.half_size_subcm.y, bounds::kExtentSubcm, "size_cm");
  }
}

void check_obstacle_terms(const RuleChecker& check, const Scenario& scenario,
                          const Obstacle& obstacle) {
  check.name(obstacle.name, "name");
  check_shape(check, obstacle.shape);
  check.within(obstacle.layers, bounds::kLayers, "layers");
  check.within(obstacle.height_subcm, bounds::kHeightSubcm, "height_cm");
  check.within(obstacle.health_milli, bounds::kDamageMilli, "health");
  if (obstacle.owner) check.indexes(raw(*obstacle.owner), scenario.teams, "owner");
  check.within(obstacle.cost, bounds::kCost, "cost");
}

void check_terrain(const RuleChecker& check, const Scenario& /*scenario*/,
                   const TerrainPatch& patch) {
  check.name(patch.name, "name");
  check_shape(check, patch.shape);
  check.within(patch.layers, bounds::kLayers, "layers");
  check.within(patch.cost_milli, bounds::kTerrainCostMilli, "cost");
}

void check_scripted(const RuleChecker& check, const Scenario& scenario,
                    const ScriptedOrder& scripted) {
  check.within(raw(scripted.tick), bounds::kTick, "at_s");
  check_team_order(check.under("order"), scenario, {scripted.team, scripted.order});
}

void check_extension(const RuleChecker& check, const Scenario& scenario,
                     const ExtensionSettings& extension) {
  check.name(extension.name, "");
  check.list_fits(extension.values, bounds::kMaxExtensionSettings, "");
  check.list_fits(extension.type_values, bounds::kMaxExtensionSettings * std::ssize(scenario.types),
                  "");
}

void check_label(const RuleChecker& check, const Scenario& /*scenario*/, const std::string& name) {
  check.name(name, "");
}

}  // namespace

tl::expected<void, RuleError> validate(const Scenario& scenario) {
  return run_checks([&](const RuleChecker& check) {
    const auto each = [&](const auto& list, std::string_view key, std::int64_t limit,
                          auto check_item) {
      check_list(check, list, key, limit, [&](const RuleChecker& inner, const auto& item) {
        check_item(inner, scenario, item);
      });
    };
    check_settings(check, scenario);
    each(scenario.alliances, "alliances", bounds::kMaxTeams, check_label);
    each(scenario.damage_types, "damage_types", bounds::kMaxDamageTypes, check_label);
    each(scenario.types, "types", bounds::kMaxTypes, check_unit_type);
    each(scenario.teams, "teams", bounds::kMaxTeams, check_team);
    each(scenario.obstacles, "obstacles", bounds::kMaxObstacles, check_obstacle_terms);
    each(scenario.terrain, "terrain", bounds::kMaxTerrainPatches, check_terrain);
    each(scenario.regiments, "regiments", bounds::kMaxRegiments, check_regiment);
    each(scenario.spawners, "spawners", bounds::kMaxSpawners, check_spawner);
    each(scenario.script, "script", bounds::kMaxScriptedOrders, check_scripted);
    each(scenario.extensions, "extensions", bounds::kMaxExtensions, check_extension);
    check_victory(check.under("victory"), scenario);
    if (check.passed()) check_totals(check, scenario);
  });
}

}  // namespace phalanx::sim
