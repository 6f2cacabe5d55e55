#include "sim/rules/validate.h"

#include <bit>
#include <set>

#include "sim/rules/fields/checks.h"
#include "sim/rules/fields/scenario_fields.h"
#include "sim/rules/footprint.h"

namespace phalanx::sim {
namespace {

template <class Type, class... Others>
constexpr bool kIsAnyOf = (std::is_same_v<Type, Others> || ...);

// Stops at the first failure, since later checks may rely on earlier ones.
template <class Item, class CheckItem>
void check_list(const RuleChecker& check, const Scenario& scenario, const std::vector<Item>& list,
                std::string_view key, const CheckItem& check_item) {
  std::set<std::string_view> names;
  for (std::size_t index = 0; index < list.size() && check.passed(); ++index) {
    const Item& item = list[index];
    if constexpr (kIsAnyOf<Item, UnitType, Team, ExtensionSettings, NamedArea, Resource, Status,
                           Ability, Upgrade>) {
      check.under(key).require(names.insert(item.name).second, item.name, "comes twice");
      check_item(check.under(key).under(item.name), scenario, item);
    } else {
      check_item(check.under(key, index), scenario, item);
    }
  }
}

void check_settings(const RuleChecker& check, const Scenario& scenario) {
  if (const auto unknown = unknown_rules_version(scenario.rules_version)) {
    return check.require(false, "rules_version", *unknown);
  }
  check_fields(check, scenario, scenario);
  check_fields(check.under("grid"), scenario, scenario.grid);
  check.require(std::has_single_bit(static_cast<std::uint32_t>(scenario.grid.block_cells)),
                "grid.block_cells", "is not a power of two");
  check_fields(check.under("physics"), scenario, scenario.physics);
  check_fields(check.under("navigation"), scenario, scenario.navigation);
  check_fields(check.under("combat"), scenario, scenario.combat);
}

void check_victory(const RuleChecker& check, const Scenario& scenario) {
  const VictoryRules& victory = scenario.victory;
  check_fields(check, scenario, victory);
  check.require(victory.defender || victory.at_time_limit != TimeLimitRule::kDefender,
                "at_time_limit", "needs victory.defender");
}

void check_team(const RuleChecker& check, const Scenario& scenario, const Team& team) {
  check_fields(check, scenario, team);
  check_fields(check.under("spawn"), scenario, team.spawn);
}

void check_spawner(const RuleChecker& check, const Scenario& scenario, const Spawner& spawner) {
  check.require(spawner.wave.places_subcm.empty() || spawner.growth_x == 0, "growth_x",
                "a wave with places_cm cannot grow");
  check_regiment(check, scenario, spawner.wave);
  check_fields(check, scenario, spawner);
}

template <class Shaped>
void check_shaped(const RuleChecker& check, const Scenario& scenario, const Shaped& shaped) {
  check_shape(check, scenario, shaped.shape);
  check_fields(check, scenario, shaped);
}

// Before any outline is searched for crossings, whose cost this bounds.
void check_points_in_all(const RuleChecker& check, const Scenario& scenario) {
  std::int64_t points = 0;
  for (const Obstacle& obstacle : scenario.obstacles) {
    points += std::ssize(obstacle.shape.points_subcm);
  }
  check.at_most(points, bounds::kMaxPointsOfAllShapes, "obstacles", "points in all shapes");
  for (const TerrainPatch& patch : scenario.terrain) points += std::ssize(patch.shape.points_subcm);
  check.at_most(points, bounds::kMaxPointsOfAllShapes, "terrain", "points in all shapes");
}

void check_scripted(const RuleChecker& check, const Scenario& scenario,
                    const ScriptedOrder& scripted) {
  check_fields(check, scenario, scripted);
  check_team_order(check.under("order"), scenario, {scripted.team, scripted.order});
}

void check_extension(const RuleChecker& check, const Scenario& scenario,
                     const ExtensionSettings& extension) {
  check_fields(check, scenario, extension);
  check.list_fits(extension.type_values, bounds::kMaxExtensionSettings * std::ssize(scenario.types),
                  "");
}

void check_resource(const RuleChecker& check, const Scenario& scenario, const Resource& resource) {
  check_fields(check, scenario, resource);
  check.require(resource.start_milli <= resource.max_milli, "start", "is more than max");
}

void check_scripts(const RuleChecker& check, const Scenario& scenario) {
  std::int64_t bytes = 0;
  for (const ScriptFile& file : scenario.lua) {
    check.name(file.name, "lua");
    bytes += std::ssize(file.source);
  }
  check.at_most(bytes, bounds::kMaxScriptBytes, "lua", "bytes");
}

}  // namespace

void check_regiment(const RuleChecker& check, const Scenario& scenario, const Regiment& regiment) {
  check_fields(check, scenario, regiment);
  check.at_most(std::int64_t{regiment.size_x} * regiment.size_y, bounds::kMaxUnits, "size",
                "units");
  const auto places = std::ssize(regiment.places_subcm);
  check.require(places == 0 || places == std::int64_t{regiment.size_x} * regiment.size_y,
                "places_cm", "needs one place for each unit of the regiment's size");
  if (check.passed()) check.in_world(extent_of(regiment), "size");
  if (regiment.order) {
    check.require(traits_of(regiment.order->kind).takes(order_term::kUnits), "order.kind",
                  "is not an order for units");
    check_order_terms(check.under("order"), scenario, *regiment.order);
  }
}

tl::expected<void, RuleError> validate(const Scenario& scenario) {
  return run_checks([&](const RuleChecker& check) {
    const auto each = [&](const auto& list, std::string_view key, auto check_item) {
      check_list(check, scenario, list, key, check_item);
    };
    const auto check_fields_alone = [](const auto&... arguments) { check_fields(arguments...); };
    check_settings(check, scenario);
    check_scripts(check, scenario);
    each(scenario.resources, "resources", check_resource);
    each(scenario.statuses, "statuses", check_fields_alone);
    each(scenario.abilities, "abilities", check_ability);
    each(scenario.upgrades, "upgrades", check_fields_alone);
    each(scenario.types, "types", check_unit_type);
    each(scenario.teams, "teams", check_team);
    if (scenario.map && check.passed()) check_map(check, scenario, *scenario.map);
    each(scenario.areas, "areas", check_fields_alone);
    check_points_in_all(check, scenario);
    each(scenario.obstacles, "obstacles", check_shaped<Obstacle>);
    each(scenario.terrain, "terrain", check_shaped<TerrainPatch>);
    each(scenario.regiments, "regiments", check_regiment);
    each(scenario.spawners, "spawners", check_spawner);
    each(scenario.script, "script", check_scripted);
    each(scenario.extensions, "extensions", check_extension);
    check_victory(check.under("victory"), scenario);
    if (check.passed()) check_totals(check, scenario);
  });
}

}  // namespace phalanx::sim
