#include "protocol/lockstep/fields.h"
#include "protocol/lockstep/unpacker.h"
#include "sim/rules/validate.h"

namespace phalanx::lockstep {
namespace {

namespace rules = fb::rules;

// Enums cross by their numbers.
static_assert(sim::raw(rules::Delivery::MAX) == sim::raw(sim::Delivery::kHoming));
static_assert(sim::raw(rules::DamageArea::MAX) == sim::raw(sim::DamageArea::kBeam));
static_assert(sim::raw(rules::TimeLimitRule::MAX) == sim::raw(sim::TimeLimitRule::kDefender));
static_assert(sim::raw(rules::ShapeKind::MAX) == sim::raw(sim::ShapeKind::kBox));

std::string unpack_name(Unpacker& in, const flatbuffers::String* name) { return in.text(name); }

std::optional<sim::Weapon> unpack_weapon(Unpacker& in, const rules::Weapon* table) {
  if (table == nullptr) return std::nullopt;
  return sim::Weapon{.damage_milli = table->damage_milli(),
                     .damage_type = table->damage_type(),
                     .range_subcm = table->range_subcm(),
                     .cooldown_ticks = table->cooldown_ticks(),
                     .windup_ticks = table->windup_ticks(),
                     .target_layers = table->target_layers(),
                     .delivery = in.choice<sim::Delivery>(table->delivery(), "delivery"),
                     .projectile_speed_subcm_per_tick = table->projectile_speed_subcm_per_tick(),
                     .scatter_subcm = table->scatter_subcm(),
                     .area = in.choice<sim::DamageArea>(table->area(), "damage area"),
                     .area_radius_subcm = table->area_radius_subcm(),
                     .critical_chance_milli = table->critical_chance_milli(),
                     .critical_multiplier_milli = table->critical_multiplier_milli(),
                     .knockback_subcm_per_tick = table->knockback_subcm_per_tick(),
                     .burn_milli_per_tick = table->burn_milli_per_tick(),
                     .burn_ticks = table->burn_ticks(),
                     .slow_milli = table->slow_milli(),
                     .slow_ticks = table->slow_ticks()};
}

sim::UnitType unpack_unit_type(Unpacker& in, const rules::UnitType* table) {
  return {.name = in.text(table->name()),
          .radius_subcm = table->radius_subcm(),
          .half_length_subcm = table->half_length_subcm(),
          .mass_milli = table->mass_milli(),
          .immovable = table->immovable(),
          .layers = table->layers(),
          .speed_subcm_per_tick = table->speed_subcm_per_tick(),
          .acceleration_subcm_per_tick2 = table->acceleration_subcm_per_tick2(),
          .turn_q16_per_tick = table->turn_q16_per_tick(),
          .avoidance = table->avoidance(),
          .health_milli = table->health_milli(),
          .armour_milli = in.numbers(table->armour_milli()),
          .sight_subcm = table->sight_subcm(),
          .weapon = unpack_weapon(in, table->weapon()),
          .corpse_ticks = table->corpse_ticks(),
          .cost = table->cost()};
}

sim::NavigationRules unpack_navigation(const rules::NavigationRules* table) {
  return {.cell_size_cm = table->cell_size_cm(),
          .max_cells = table->max_cells(),
          .work_cells_per_tick = table->work_cells_per_tick(),
          .replan_period_ticks = table->replan_period_ticks()};
}

sim::VictoryRules unpack_victory(Unpacker& in, const rules::VictoryRules* table) {
  const fb::WorldRect* area = table->hold_area_subcm();
  return {.annihilation = table->annihilation(),
          .hold_area_subcm = area != nullptr ? std::optional{read_rect(area)} : std::nullopt,
          .hold_ticks = table->hold_ticks(),
          .at_time_limit = in.choice<sim::TimeLimitRule>(table->at_time_limit(), "time limit rule"),
          .defender = cast_optional<sim::AllianceId>(table->defender())};
}

sim::Team unpack_team(Unpacker& in, const rules::Team* table) {
  const rules::SpawnAllowance* spawn = table->spawn();
  return {.name = in.text(table->name()),
          .alliance = sim::AllianceId{table->alliance()},
          .spawn = {.types = in.numbers<sim::TypeId>(spawn->types()),
                    .obstacles = in.numbers<sim::ObstacleId>(spawn->obstacles()),
                    .area_subcm = read_rect(spawn->area_subcm()),
                    .budget = spawn->budget()}};
}

sim::Regiment unpack_regiment(Unpacker& in, const rules::Regiment* table) {
  const fb::Order* order = table->order();
  return {.name = in.text(table->name()),
          .team = sim::TeamId{table->team()},
          .type = sim::TypeId{table->type()},
          .at_subcm = read_point(table->at_subcm()),
          .size_x = table->size_x(),
          .size_y = table->size_y(),
          .spacing_subcm = table->spacing_subcm(),
          .jitter_subcm = table->jitter_subcm(),
          .facing_q16 = table->facing_q16(),
          .formation = in.choice<sim::Formation>(table->formation(), "formation"),
          .order = order != nullptr ? std::optional{unpack_order(in, order)} : std::nullopt};
}

sim::Spawner unpack_spawner(Unpacker& in, const rules::Spawner* table) {
  return {.wave = unpack_regiment(in, table->wave()),
          .first_tick = sim::Tick{table->first_tick()},
          .period_ticks = table->period_ticks(),
          .waves = table->waves(),
          .growth_x = table->growth_x()};
}

sim::Shape unpack_shape(Unpacker& in, const rules::Shape* table) {
  return {.kind = in.choice<sim::ShapeKind>(table->kind(), "shape"),
          .at_subcm = read_point(table->at_subcm()),
          .radius_subcm = table->radius_subcm(),
          .half_size_subcm = read_point(table->half_size_subcm()),
          .angle_q16 = table->angle_q16()};
}

sim::Obstacle unpack_obstacle(Unpacker& in, const rules::Obstacle* table) {
  return {.name = in.text(table->name()),
          .shape = unpack_shape(in, table->shape()),
          .layers = table->layers(),
          .height_subcm = table->height_subcm(),
          .blocks_missiles = table->blocks_missiles(),
          .blocks_sight = table->blocks_sight(),
          .open = table->open(),
          .present = table->present(),
          .health_milli = table->health_milli(),
          .owner = cast_optional<sim::TeamId>(table->owner()),
          .cost = table->cost()};
}

sim::TerrainPatch unpack_terrain_patch(Unpacker& in, const rules::TerrainPatch* table) {
  return {.name = in.text(table->name()),
          .shape = unpack_shape(in, table->shape()),
          .layers = table->layers(),
          .cost_milli = table->cost_milli()};
}

sim::ScriptedOrder unpack_scripted_order(Unpacker& in, const rules::ScriptedOrder* table) {
  return {.tick = sim::Tick{table->tick()},
          .team = sim::TeamId{table->team()},
          .order = unpack_order(in, table->order())};
}

sim::ExtensionSettings unpack_extension(Unpacker& in, const rules::ExtensionSettings* table) {
  return {.name = in.text(table->name()),
          .version = table->version(),
          .values = in.numbers(table->values()),
          .type_values = in.numbers(table->type_values())};
}

}  // namespace

Decoded<sim::Scenario> read_unvalidated_scenario(const rules::Scenario& table) {
  Unpacker in;
  return in.finish(
      sim::Scenario{.name = in.text(table.name()),
                    .rules_version = table.rules_version(),
                    .seed = table.seed(),
                    .tick_rate_hz = table.tick_rate_hz(),
                    .time_limit_ticks = table.time_limit_ticks(),
                    .grid = {.cell_size_cm = table.grid()->cell_size_cm(),
                             .block_cells = table.grid()->block_cells()},
                    .physics = {.substeps = table.physics()->substeps(),
                                .relaxation_sixteenths = table.physics()->relaxation_sixteenths()},
                    .navigation = unpack_navigation(table.navigation()),
                    .combat = {.friendly_fire = table.combat()->friendly_fire(),
                               .retarget_period_ticks = table.combat()->retarget_period_ticks()},
                    .victory = unpack_victory(in, table.victory()),
                    .alliances = in.list(table.alliances(), unpack_name),
                    .teams = in.list(table.teams(), unpack_team),
                    .damage_types = in.list(table.damage_types(), unpack_name),
                    .types = in.list(table.types(), unpack_unit_type),
                    .regiments = in.list(table.regiments(), unpack_regiment),
                    .spawners = in.list(table.spawners(), unpack_spawner),
                    .obstacles = in.list(table.obstacles(), unpack_obstacle),
                    .terrain = in.list(table.terrain(), unpack_terrain_patch),
                    .script = in.list(table.script(), unpack_scripted_order),
                    .extensions = in.list(table.extensions(), unpack_extension)});
}

Decoded<sim::Scenario> read_scenario(const rules::Scenario& table) {
  Decoded<sim::Scenario> scenario = read_unvalidated_scenario(table);
  if (!scenario) return scenario;
  if (const auto valid = sim::validate(*scenario); !valid) {
    return tl::unexpected(valid.error().message());
  }
  return scenario;
}

}  // namespace phalanx::lockstep
