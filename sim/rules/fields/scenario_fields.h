#pragma once

#include "sim/rules/fields/battlefield_fields.h"
#include "sim/rules/fields/game_fields.h"
#include "sim/rules/fields/order_fields.h"
#include "sim/rules/fields/type_fields.h"
#include "sim/rules/scenario.h"

namespace phalanx::sim::fields {

template <>
inline constexpr auto kFields<GridRules> = std::tuple{
    field(&GridRules::cell_size_cm, "cell_size_cm", kPlain, bounds::kCellSizeCm),
    field(&GridRules::block_cells, "block_cells", kPlain, bounds::kBlockCells).read_apart(),
};

template <>
inline constexpr auto kFields<PhysicsRules> = std::tuple{
    field(&PhysicsRules::substeps, "substeps", kPlain, bounds::kSubsteps),
    field(&PhysicsRules::relaxation_sixteenths, "relaxation_sixteenths", kPlain,
          bounds::kRelaxationSixteenths),
};

template <>
inline constexpr auto kFields<NavigationRules> = std::tuple{
    field(&NavigationRules::cell_size_cm, "cell_size_cm", kPlain, bounds::kNavigationCellCm)
        .until(1),
    field(&NavigationRules::max_cells, "max_cells", kPlain, bounds::kNavigationCells).until(1),
    field(&NavigationRules::work_cells_per_tick, "work_cells_per_tick", kPlain,
          bounds::kNavigationWorkCells)
        .until(1),
    field(&NavigationRules::replan_period_ticks, "replan_period_ticks", kPlain,
          bounds::kStaggerTicks),
};

template <>
inline constexpr auto kFields<CombatRules> = std::tuple{
    field(&CombatRules::friendly_fire, "friendly_fire"),
    field(&CombatRules::retarget_period_ticks, "retarget_period_ticks", kPlain,
          bounds::kStaggerTicks),
    field(&CombatRules::flank_multiplier_milli, "flank_multiplier", kThousandths,
          bounds::kFactorMilli)
        .since(2),
    field(&CombatRules::rear_multiplier_milli, "rear_multiplier", kThousandths,
          bounds::kFactorMilli)
        .since(2),
};

template <>
inline constexpr auto kFields<VictoryRules> = std::tuple{
    field(&VictoryRules::annihilation, "annihilation"),
    field(&VictoryRules::hold_area_subcm, "hold_area_cm"),
    field(&VictoryRules::hold_ticks, "hold_s", kPeriodSeconds, bounds::kPeriodTicks, 30),
    field(&VictoryRules::at_time_limit, "at_time_limit"),
    field(&VictoryRules::defender, "defender"),
};

template <>
inline constexpr auto kFields<SpawnAllowance> = std::tuple{
    field(&SpawnAllowance::types, "types").at_most(bounds::kMaxTypes),
    field(&SpawnAllowance::obstacles, "obstacles", kScenarioObstacleName)
        .at_most(bounds::kMaxObstacles),
    field(&SpawnAllowance::area_subcm, "area_cm"),
    field(&SpawnAllowance::budget, "budget", kPlain, bounds::kCost),
};

template <>
inline constexpr auto kFields<Team> = std::tuple{
    field(&Team::name, ""),
    field(&Team::alliance, "alliance").read_apart(),
    field(&Team::spawn, "spawn"),
};

template <>
inline constexpr auto kFields<Regiment> = std::tuple{
    field(&Regiment::name, "name"),
    field(&Regiment::team, "team").required().read_apart(),
    field(&Regiment::type, "type").required(),
    position(&Regiment::at_subcm, "at_cm").required(),
    field(&Regiment::size_x, "size", kPlain, bounds::kRegimentSide).of_pair(0),
    field(&Regiment::size_y, "size", kPlain, bounds::kRegimentSide).of_pair(1),
    field(&Regiment::spacing_subcm, "spacing_cm", kCm, bounds::kSpacingSubcm),
    field(&Regiment::jitter_subcm, "jitter_cm", kCm, bounds::kSpacingSubcm),
    heading(&Regiment::facing_q16, "facing_deg"),
    field(&Regiment::formation, "formation"),
    field(&Regiment::order, "order"),
    field(&Regiment::stance, "stance").since(2),
    field(&Regiment::places_subcm, "places_cm", kCm, bounds::kShapePointSubcm)
        .at_most(bounds::kMaxPlacesInRegiment)
        .since(2),
};

template <>
inline constexpr auto kFields<Spawner> = std::tuple{
    field(&Spawner::wave, ""),
    field(&Spawner::first_tick, "first_s", kPeriodSeconds, bounds::kTick, 0),
    field(&Spawner::period_ticks, "period_s", kPeriodSeconds, bounds::kPeriodTicks, 10),
    field(&Spawner::waves, "waves", kPlain, bounds::kWaves),
    field(&Spawner::growth_x, "growth_x", kPlain, {0, bounds::kMaxUnits}),
};

template <>
inline constexpr auto kFields<ScriptedOrder> = std::tuple{
    field(&ScriptedOrder::tick, "at_s", kPeriodSeconds, bounds::kTick, 0),
    field(&ScriptedOrder::team, "team").read_apart().checked_apart(),
    field(&ScriptedOrder::order, "order").required(),
    field(&ScriptedOrder::yields, "yields").since(2),
};

// An extension declares its own keys.
template <>
inline constexpr auto kFields<ExtensionSettings> = std::tuple{
    field(&ExtensionSettings::name, ""),
    field(&ExtensionSettings::version, ""),
    field(&ExtensionSettings::values, "").at_most(bounds::kMaxExtensionSettings),
    field(&ExtensionSettings::type_values, ""),
};

template <>
inline constexpr auto kFields<Scenario> = std::tuple{
    field(&Scenario::name, "name", kText),
    field(&Scenario::rules_version, "rules_version", kPlain, {1, kRulesVersion}).read_apart(),
    field(&Scenario::seed, "seed"),
    field(&Scenario::tick_rate_hz, "tick_rate_hz", kPlain, bounds::kTickRateHz),
    field(&Scenario::time_limit_ticks, "time_limit_s", kSeconds, {1, bounds::kTick.max}, 600),
    field(&Scenario::grid, "grid"),
    field(&Scenario::physics, "physics"),
    field(&Scenario::navigation, "navigation"),
    field(&Scenario::combat, "combat"),
    field(&Scenario::victory, "victory"),
    field(&Scenario::alliances, "alliances").at_most(bounds::kMaxTeams).derived(),
    field(&Scenario::teams, "teams").at_most(bounds::kMaxTeams),
    field(&Scenario::damage_types, "damage_types").at_most(bounds::kMaxDamageTypes).derived(),
    field(&Scenario::types, "types").at_most(bounds::kMaxTypes),
    field(&Scenario::regiments, "regiments").at_most(bounds::kMaxRegiments),
    field(&Scenario::spawners, "spawners").at_most(bounds::kMaxSpawners),
    field(&Scenario::obstacles, "obstacles").at_most(bounds::kMaxObstacles),
    field(&Scenario::terrain, "terrain").at_most(bounds::kMaxTerrainPatches),
    field(&Scenario::script, "script").at_most(bounds::kMaxScriptedOrders),
    field(&Scenario::extensions, "extensions").at_most(bounds::kMaxExtensions),
    Gap{},  // the envelope
    field(&Scenario::map, "map").since(2),
    field(&Scenario::areas, "areas").at_most(bounds::kMaxAreas).since(2),
    field(&Scenario::resources, "resources").at_most(bounds::kMaxResources).since(2),
    field(&Scenario::statuses, "statuses").at_most(bounds::kMaxStatuses).since(2),
    field(&Scenario::abilities, "abilities").at_most(bounds::kMaxAbilities).since(2),
    field(&Scenario::upgrades, "upgrades").at_most(bounds::kMaxUpgrades).since(2),
    field(&Scenario::lua, "lua").at_most(bounds::kMaxScriptFiles).since(2),
};

}  // namespace phalanx::sim::fields
