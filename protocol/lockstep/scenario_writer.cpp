#include "protocol/lockstep/fields.h"

// Nested tables are built in statements of their own. As arguments of one call they would be built
// in an order that the compiler chooses, and the bytes would differ between builds.
namespace phalanx::lockstep {
namespace {

namespace rules = fb::rules;

Offset<flatbuffers::String> write_name(Builder& builder, const std::string& name) {
  return builder.CreateString(name);
}

Offset<rules::Weapon> write_weapon(Builder& builder, const sim::Weapon& weapon) {
  return rules::CreateWeapon(builder, weapon.damage_milli, weapon.damage_type, weapon.range_subcm,
                             weapon.cooldown_ticks, weapon.windup_ticks, weapon.target_layers,
                             static_cast<rules::Delivery>(weapon.delivery),
                             weapon.projectile_speed_subcm_per_tick, weapon.scatter_subcm,
                             static_cast<rules::DamageArea>(weapon.area), weapon.area_radius_subcm,
                             weapon.critical_chance_milli, weapon.critical_multiplier_milli,
                             weapon.knockback_subcm_per_tick, weapon.burn_milli_per_tick,
                             weapon.burn_ticks, weapon.slow_milli, weapon.slow_ticks);
}

Offset<rules::UnitType> write_unit_type(Builder& builder, const sim::UnitType& type) {
  const auto name = write_name(builder, type.name);
  const auto armour = write_numbers(builder, type.armour_milli);
  const auto weapon = type.weapon ? write_weapon(builder, *type.weapon) : 0;
  return rules::CreateUnitType(builder, name, type.radius_subcm, type.half_length_subcm,
                               type.mass_milli, type.immovable, type.layers,
                               type.speed_subcm_per_tick, type.acceleration_subcm_per_tick2,
                               type.turn_q16_per_tick, type.avoidance, type.health_milli, armour,
                               type.sight_subcm, weapon, type.corpse_ticks, type.cost);
}

Offset<rules::VictoryRules> write_victory(Builder& builder, const sim::VictoryRules& victory) {
  const fb::WorldRect area = write_rect(victory.hold_area_subcm.value_or(sim::Rect{}));
  return rules::CreateVictoryRules(builder, victory.annihilation,
                                   victory.hold_area_subcm ? &area : nullptr, victory.hold_ticks,
                                   static_cast<rules::TimeLimitRule>(victory.at_time_limit),
                                   cast_optional<std::int32_t>(victory.defender));
}

Offset<rules::Team> write_team(Builder& builder, const sim::Team& team) {
  const auto types = write_numbers(builder, team.spawn.types);
  const auto obstacles = write_numbers(builder, team.spawn.obstacles);
  const fb::WorldRect area = write_rect(team.spawn.area_subcm);
  const auto spawn =
      rules::CreateSpawnAllowance(builder, types, obstacles, &area, team.spawn.budget);
  return rules::CreateTeam(builder, write_name(builder, team.name), raw(team.alliance), spawn);
}

Offset<rules::Regiment> write_regiment(Builder& builder, const sim::Regiment& regiment) {
  const auto name = write_name(builder, regiment.name);
  const auto order = regiment.order ? write_order(builder, *regiment.order) : 0;
  const fb::WorldPoint at = write_point(regiment.at_subcm);
  return rules::CreateRegiment(builder, name, raw(regiment.team), raw(regiment.type), &at,
                               regiment.size_x, regiment.size_y, regiment.spacing_subcm,
                               regiment.jitter_subcm, regiment.facing_q16,
                               static_cast<fb::Formation>(regiment.formation), order);
}

Offset<rules::Spawner> write_spawner(Builder& builder, const sim::Spawner& spawner) {
  return rules::CreateSpawner(builder, write_regiment(builder, spawner.wave),
                              raw(spawner.first_tick), spawner.period_ticks, spawner.waves,
                              spawner.growth_x);
}

Offset<rules::Shape> write_shape(Builder& builder, const sim::Shape& shape) {
  const fb::WorldPoint at = write_point(shape.at_subcm);
  const fb::WorldPoint half_size = write_point(shape.half_size_subcm);
  return rules::CreateShape(builder, static_cast<rules::ShapeKind>(shape.kind), &at,
                            shape.radius_subcm, &half_size, shape.angle_q16);
}

Offset<rules::Obstacle> write_obstacle(Builder& builder, const sim::Obstacle& obstacle) {
  const auto name = write_name(builder, obstacle.name);
  return rules::CreateObstacle(
      builder, name, write_shape(builder, obstacle.shape), obstacle.layers, obstacle.height_subcm,
      obstacle.blocks_missiles, obstacle.blocks_sight, obstacle.open, obstacle.present,
      obstacle.health_milli, cast_optional<std::int32_t>(obstacle.owner), obstacle.cost);
}

Offset<rules::TerrainPatch> write_terrain_patch(Builder& builder, const sim::TerrainPatch& patch) {
  const auto name = write_name(builder, patch.name);
  return rules::CreateTerrainPatch(builder, name, write_shape(builder, patch.shape), patch.layers,
                                   patch.cost_milli);
}

Offset<rules::ScriptedOrder> write_scripted_order(Builder& builder,
                                                  const sim::ScriptedOrder& scripted) {
  return rules::CreateScriptedOrder(builder, raw(scripted.tick), raw(scripted.team),
                                    write_order(builder, scripted.order));
}

Offset<rules::ExtensionSettings> write_extension(Builder& builder,
                                                 const sim::ExtensionSettings& settings) {
  const auto name = write_name(builder, settings.name);
  const auto values = write_numbers(builder, settings.values);
  const auto type_values = write_numbers(builder, settings.type_values);
  return rules::CreateExtensionSettings(builder, name, settings.version, values, type_values);
}

}  // namespace

Offset<fb::rules::Scenario> write_scenario(Builder& builder, const sim::Scenario& scenario) {
  const auto name = write_name(builder, scenario.name);
  const auto grid =
      rules::CreateGridRules(builder, scenario.grid.cell_size_cm, scenario.grid.block_cells);
  const auto physics = rules::CreatePhysicsRules(builder, scenario.physics.substeps,
                                                 scenario.physics.relaxation_sixteenths);
  const auto navigation = rules::CreateNavigationRules(
      builder, scenario.navigation.cell_size_cm, scenario.navigation.max_cells,
      scenario.navigation.work_cells_per_tick, scenario.navigation.replan_period_ticks);
  const auto combat = rules::CreateCombatRules(builder, scenario.combat.friendly_fire,
                                               scenario.combat.retarget_period_ticks);
  const auto victory = write_victory(builder, scenario.victory);
  const auto alliances = write_list(builder, scenario.alliances, write_name);
  const auto teams = write_list(builder, scenario.teams, write_team);
  const auto damage_types = write_list(builder, scenario.damage_types, write_name);
  const auto types = write_list(builder, scenario.types, write_unit_type);
  const auto regiments = write_list(builder, scenario.regiments, write_regiment);
  const auto spawners = write_list(builder, scenario.spawners, write_spawner);
  const auto obstacles = write_list(builder, scenario.obstacles, write_obstacle);
  const auto terrain = write_list(builder, scenario.terrain, write_terrain_patch);
  const auto script = write_list(builder, scenario.script, write_scripted_order);
  const auto extensions = write_list(builder, scenario.extensions, write_extension);
  return rules::CreateScenario(builder, name, scenario.rules_version, scenario.seed,
                               scenario.tick_rate_hz, scenario.time_limit_ticks, grid, physics,
                               navigation, combat, victory, alliances, teams, damage_types, types,
                               regiments, spawners, obstacles, terrain, script, extensions);
}

}  // namespace phalanx::lockstep
