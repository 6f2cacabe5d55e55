#include <algorithm>

#include "tests/compatibility/generator/random_battle.h"
#include "tests/compatibility/generator/version_1.h"

namespace phalanx::generator {
namespace {

std::int32_t draw_layers(Dice& dice) {
  if (!dice.one_in(4)) return sim::kGroundLayer;
  return dice.one_of({sim::kAirLayer, sim::kAirLayer, sim::kAllLayers, 0});
}

void draw_settings(Dice& dice, sim::Scenario& scenario) {
  scenario.tick_rate_hz = dice.one_of({1, 10, 20, 30, 30, 60, bounds::kTickRateHz.max});
  scenario.time_limit_ticks = dice.between(raw(kBattleTicks) / 2, raw(kBattleTicks) * 2);
  scenario.grid.cell_size_cm = dice.usually({100, 600}, {40, bounds::kCellSizeCm.max});
  scenario.physics.substeps = dice.usually({2, 8}, bounds::kSubsteps);
  scenario.physics.relaxation_sixteenths = dice.within(bounds::kRelaxationSixteenths);
  scenario.navigation.cell_size_cm = dice.usually({50, 150}, bounds::kNavigationCellCm);
  scenario.navigation.max_cells = dice.between(bounds::kNavigationCells.min, 8'192);
  scenario.navigation.work_cells_per_tick =
      dice.usually({1'024, 8'192}, bounds::kNavigationWorkCells);
  scenario.navigation.replan_period_ticks = dice.usually({2, 16}, bounds::kStaggerTicks);
  scenario.combat.friendly_fire = dice.one_in(3);
  scenario.combat.retarget_period_ticks = dice.usually({2, 12}, bounds::kStaggerTicks);
  scenario.damage_types = {"normal", "pierce", "fire"};
}

void draw_weapon_effects(Dice& dice, sim::Weapon& weapon) {
  if (dice.one_in(3)) {
    weapon.critical_chance_milli = dice.usually({100, 600}, bounds::kShareMilli);
    weapon.critical_multiplier_milli = dice.usually({1'100, 4'000}, bounds::kMultiplierMilli);
  }
  if (dice.one_in(3)) {
    weapon.knockback_subcm_per_tick = dice.usually({cm(5), cm(80)}, bounds::kSpeedSubcmPerTick);
  }
  if (dice.one_in(3)) {
    weapon.burn_milli_per_tick = dice.usually({50, 2'000}, bounds::kDamageMilli);
    weapon.burn_ticks = dice.usually({2, 40}, bounds::kDurationTicks);
  }
  if (dice.one_in(3)) {
    weapon.slow_milli = dice.usually({100, 900}, bounds::kShareMilli);
    weapon.slow_ticks = dice.usually({2, 40}, bounds::kDurationTicks);
  }
}

sim::Weapon draw_weapon(Dice& dice, const sim::Scenario& scenario) {
  using enum sim::Delivery;
  sim::Weapon weapon;
  weapon.damage_milli = dice.usually({2 * kMilli, 30 * kMilli}, bounds::kDamageMilli);
  weapon.damage_type = dice.index_into(scenario.damage_types);
  weapon.delivery = dice.one_of({kInstant, kInstant, kStraight, kBallistic, kHoming});
  const bool beam = weapon.delivery == kInstant && dice.one_in(3);
  const bool melee = weapon.delivery == kInstant && !beam;
  weapon.range_subcm = dice.usually(
      melee ? sim::Range{cm(10), cm(150)} : sim::Range{cm(300), cm(2'500)}, bounds::kReachSubcm);
  weapon.cooldown_ticks = dice.usually({5, 40}, bounds::kPeriodTicks);
  weapon.windup_ticks = std::min(dice.between(0, 10), weapon.cooldown_ticks);
  weapon.target_layers = dice.one_in(4) ? draw_layers(dice) : sim::kAllLayers;
  weapon.projectile_speed_subcm_per_tick =
      dice.usually({cm(40), cm(300)}, bounds::kProjectileSpeedSubcmPerTick);
  if (dice.one_in(2)) weapon.scatter_subcm = dice.usually({cm(5), cm(150)}, bounds::kAreaSubcm);
  if (beam || dice.one_in(3)) {
    weapon.area = beam ? sim::DamageArea::kBeam : sim::DamageArea::kRadial;
    weapon.area_radius_subcm = dice.usually({cm(20), cm(300)}, bounds::kAreaSubcm);
  }
  draw_weapon_effects(dice, weapon);
  return weapon;
}

sim::UnitType draw_unit_type(Dice& dice, const sim::Scenario& scenario) {
  sim::UnitType type;
  type.name = "type" + std::to_string(scenario.types.size());
  type.radius_subcm = dice.one_in(7)
                          ? dice.length_subcm(120, 350)
                          : dice.usually({cm(20), cm(70)}, {bounds::kRadiusSubcm.min, cm(600)});
  if (dice.one_in(4)) {
    const std::int32_t longest = std::min(bounds::kMaxHalfLengthRadii * type.radius_subcm, cm(600));
    type.half_length_subcm =
        dice.usually({1, std::min(2 * type.radius_subcm, longest)}, {1, longest});
  }
  type.mass_milli = dice.usually({kMilli / 2, 12 * kMilli}, bounds::kMassMilli);
  type.immovable = dice.one_in(12);
  type.layers = draw_layers(dice);
  type.speed_subcm_per_tick = dice.usually({cm(8), cm(45)}, bounds::kSpeedSubcmPerTick);
  type.acceleration_subcm_per_tick2 =
      dice.usually({cm(1), cm(12)}, bounds::kAccelerationSubcmPerTick2);
  type.turn_q16_per_tick = dice.usually({600, 8'000}, bounds::kTurnQ16PerTick);
  type.avoidance = dice.one_in(3);
  type.health_milli = dice.usually({40 * kMilli, 300 * kMilli}, bounds::kHealthMilli);
  for (std::int32_t left = dice.between(0, 3); left > 0; --left) {
    type.armour_milli.push_back(dice.usually({0, 700}, bounds::kShareMilli));
  }
  type.sight_subcm = dice.usually({cm(600), cm(4'000)}, bounds::kReachSubcm);
  if (!dice.one_in(10)) type.weapon = draw_weapon(dice, scenario);
  type.corpse_ticks = dice.usually({0, 60}, bounds::kDurationTicks);
  type.cost = dice.usually({1, 5}, bounds::kCost);
  return type;
}

sim::Shape draw_shape(Dice& dice, const Field& field) {
  sim::Shape shape;
  shape.kind = dice.one_in(3) ? sim::ShapeKind::kCircle : sim::ShapeKind::kBox;
  shape.at_subcm = field.point(dice);
  if (shape.kind == sim::ShapeKind::kCircle) {
    shape.radius_subcm = dice.usually({cm(40), cm(350)}, {bounds::kExtentSubcm.min, cm(900)});
  } else {
    shape.half_size_subcm = {
        dice.usually({cm(10), cm(120)}, {bounds::kExtentSubcm.min, cm(500)}),
        dice.usually({cm(100), cm(900)}, {bounds::kExtentSubcm.min, cm(5'000)})};
    shape.angle_q16 = draw_facing_q16(dice).value_or(0);
  }
  return shape;
}

sim::Obstacle draw_obstacle(Dice& dice, const Field& field, const sim::Scenario& scenario) {
  sim::Obstacle obstacle;
  obstacle.shape = draw_shape(dice, field);
  obstacle.layers = draw_layers(dice);
  obstacle.height_subcm = dice.usually({cm(50), cm(800)}, bounds::kHeightSubcm);
  obstacle.blocks_missiles = !dice.one_in(3);
  obstacle.blocks_sight = !dice.one_in(3);
  obstacle.open = dice.one_in(6);
  obstacle.present = !dice.one_in(6);
  if (dice.one_in(2))
    obstacle.health_milli = dice.usually({kMilli, 200 * kMilli}, bounds::kHealthMilli);
  if (!dice.one_in(3)) obstacle.owner = sim::TeamId{dice.index_into(scenario.teams)};
  obstacle.cost = dice.usually({1, 10}, bounds::kCost);
  return obstacle;
}

void draw_teams(Dice& dice, sim::Scenario& scenario) {
  const std::int32_t teams = dice.between(2, 4);
  const std::int32_t alliances = dice.between(2, teams);
  for (std::int32_t index = 0; index < teams; ++index) {
    const std::string number = std::to_string(index);
    if (index < alliances) scenario.alliances.push_back("alliance" + number);
    scenario.teams.push_back(
        {.name = "team" + number, .alliance = sim::AllianceId{index % alliances}});
  }
}

sim::SpawnAllowance draw_allowance(Dice& dice, const Field& field, const sim::Scenario& scenario) {
  sim::SpawnAllowance allowance;
  for (std::int32_t left = 3; left > 0; --left) {
    allowance.types.push_back(sim::TypeId{dice.index_into(scenario.types)});
    allowance.obstacles.push_back(sim::ObstacleId{dice.index_into(scenario.obstacles) + 1});
  }
  if (dice.one_in(3)) allowance.area_subcm = field.area(dice);
  allowance.budget = dice.usually({10, 60}, bounds::kCost);
  return allowance;
}

sim::Regiment draw_regiment(Dice& dice, const Field& field, const sim::Scenario& scenario) {
  constexpr std::int32_t kGiantSubcm = cm(150);
  sim::Regiment regiment;
  regiment.team = sim::TeamId{dice.index_into(scenario.teams)};
  regiment.type = sim::TypeId{dice.index_into(scenario.types)};
  regiment.at_subcm = field.point(dice);
  const std::int32_t bound_subcm = scenario.type(regiment.type).bound_subcm();
  regiment.size_x = dice.between(1, bound_subcm > kGiantSubcm ? 1 : 4);
  regiment.size_y = dice.between(1, bound_subcm > kGiantSubcm ? 2 : 6);
  regiment.spacing_subcm = dice.usually({2 * bound_subcm, 3 * bound_subcm}, {0, cm(1'000)});
  if (dice.one_in(2)) regiment.jitter_subcm = dice.usually({1, cm(20)}, {1, cm(1'000)});
  regiment.facing_q16 = draw_facing_q16(dice);
  if (dice.one_in(2)) regiment.formation = draw_formation(dice);
  if (!dice.one_in(4)) {
    regiment.order = {.kind = sim::OrderKind::kAttackMove, .to_subcm = field.centre_subcm};
  }
  return regiment;
}

void draw_armies(Dice& dice, const Field& field, sim::Scenario& scenario) {
  for (std::int32_t index = 0, count = dice.between(4, 7); index < count; ++index) {
    scenario.regiments.push_back(draw_regiment(dice, field, scenario));
    if (index < std::ssize(scenario.teams)) scenario.regiments.back().team = sim::TeamId{index};
  }
  for (std::int32_t left = dice.between(0, 2); left > 0; --left) {
    scenario.spawners.push_back({.wave = draw_regiment(dice, field, scenario),
                                 .first_tick = sim::Tick{dice.usually({1, 120}, bounds::kTick)},
                                 .period_ticks = dice.usually({10, 80}, bounds::kPeriodTicks),
                                 .waves = dice.between(1, 2),
                                 .growth_x = dice.between(0, 1)});
  }
}

void draw_script(Dice& dice, sim::Scenario& scenario) {
  const LastIds ids{.unit = 20,
                    .regiment = static_cast<std::int32_t>(scenario.regiments.size()),
                    .obstacle = static_cast<std::int32_t>(scenario.obstacles.size())};
  for (std::int32_t left = dice.between(0, 6); left > 0; --left) {
    const std::int32_t regiment = dice.between(1, ids.regiment);
    sim::Order order = draw_version_1_order(dice, scenario, ids);
    order.units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{regiment}};
    scenario.script.push_back(
        {.tick = sim::Tick{dice.usually({1, raw(kBattleTicks)}, bounds::kTick)},
         .team = scenario.regiments[regiment - 1].team,
         .order = order});
  }
}

sim::VictoryRules draw_victory(Dice& dice, const Field& field, const sim::Scenario& scenario) {
  using enum sim::TimeLimitRule;
  sim::VictoryRules victory;
  victory.annihilation = !dice.one_in(4);
  if (dice.one_in(3)) victory.hold_area_subcm = field.area(dice);
  victory.hold_ticks = dice.usually({20, 120}, bounds::kPeriodTicks);
  victory.at_time_limit = dice.one_of({kDraw, kMostUnits, kMostHealth, kDefender});
  if (victory.at_time_limit == kDefender || dice.one_in(4)) {
    victory.defender = sim::AllianceId{dice.index_into(scenario.alliances)};
  }
  return victory;
}

}  // namespace

sim::Scenario draw_version_1_scenario(std::uint64_t seed) {
  Dice dice(seed, sim::Purpose("version 1 scenario"));
  const Field field = Field::of_seed(seed);
  sim::Scenario scenario;
  scenario.name = "random " + std::to_string(seed);
  scenario.seed = seed;
  draw_settings(dice, scenario);
  draw_teams(dice, scenario);
  for (std::int32_t left = dice.between(3, 6); left > 0; --left) {
    scenario.types.push_back(draw_unit_type(dice, scenario));
  }
  for (std::int32_t left = dice.between(1, 7); left > 0; --left) {
    scenario.obstacles.push_back(draw_obstacle(dice, field, scenario));
  }
  for (std::int32_t left = dice.between(0, 3); left > 0; --left) {
    scenario.terrain.push_back(
        {.shape = draw_shape(dice, field),
         .layers = draw_layers(dice),
         .cost_milli = dice.usually({1'200, 5'000}, bounds::kTerrainCostMilli)});
  }
  for (sim::Team& team : scenario.teams) team.spawn = draw_allowance(dice, field, scenario);
  draw_armies(dice, field, scenario);
  draw_script(dice, scenario);
  scenario.victory = draw_victory(dice, field, scenario);
  return scenario;
}

}  // namespace phalanx::generator
