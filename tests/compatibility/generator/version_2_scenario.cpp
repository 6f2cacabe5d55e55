#include <algorithm>

#include "tests/compatibility/generator/version_2.h"

namespace phalanx::generator {
namespace {

sim::Stance draw_stance(Dice& dice) {
  using enum sim::Stance;
  return dice.one_of({kDefensive, kAggressive, kAggressive, kHoldRanks, kSkirmish, kHoldFire});
}

// 0, which stands for a default, as often as not.
std::int32_t draw_optional(Dice& dice, sim::Range usual, sim::Range limits) {
  return dice.one_in(2) ? 0 : dice.usually(usual, limits);
}

void add_weapon_terms(Dice& dice, sim::Weapon& weapon) {
  if (weapon.cooldown_ticks == 1) {
    weapon.cooldown_remainder_q16 =
        dice.usually(bounds::kCooldownRemainderQ16, bounds::kCooldownRemainderQ16);
  } else {
    weapon.cooldown_remainder_q16 =
        dice.between(-bounds::kCooldownRemainderQ16.max, bounds::kCooldownRemainderQ16.max);
  }
  weapon.muzzle_height_subcm = draw_optional(dice, {cm(50), cm(900)}, bounds::kHeightSubcm);
  weapon.charge_milli = draw_optional(dice, {100, 3'000}, bounds::kFactorMilli);
  weapon.brace_milli = draw_optional(dice, {100, 1'000}, bounds::kFactorMilli);
}

void add_type_terms(Dice& dice, sim::UnitType& type) {
  type.height_subcm = draw_optional(dice, {cm(50), cm(900)}, bounds::kHeightSubcm);
  type.eye_height_subcm = draw_optional(dice, {cm(50), cm(900)}, bounds::kHeightSubcm);
  type.shield_milli = draw_optional(dice, {100, 900}, bounds::kShareMilli);
  type.shield_arc_q16 = dice.usually(bounds::kArcQ16, bounds::kArcQ16);
  type.leash_subcm = draw_optional(dice, {cm(100), cm(2'000)}, bounds::kReachSubcm);
  type.stance = draw_stance(dice);
  type.immovable = type.immovable || dice.one_in(10);
  if (type.weapon) add_weapon_terms(dice, *type.weapon);
}

// A star, so that its edges never cross: each corner lies in a sector of its own.
std::vector<sim::Vec2> draw_corners(Dice& dice) {
  const std::int32_t corners = dice.usually({4, 9}, {3, 48});
  const std::int32_t sector_q16 = sim::kFullTurnQ16 / corners;
  std::vector<sim::Vec2> points;
  for (std::int32_t corner = 0; corner < corners; ++corner) {
    const sim::Vec2 direction =
        sim::direction_at(corner * sector_q16 + dice.between(0, sector_q16 / 3));
    points.push_back(sim::along(direction, dice.length_subcm(60, 600)));
  }
  if (dice.one_in(2)) std::reverse(points.begin(), points.end());
  return points;
}

std::vector<sim::Vec2> draw_bends(Dice& dice) {
  std::vector<sim::Vec2> points{sim::Vec2{}};
  for (std::int32_t left = dice.usually({1, 4}, {1, 24}); left > 0; --left) {
    const sim::Vec2 direction = sim::direction_at(dice.within(bounds::kAngleQ16));
    points.push_back(points.back() + sim::along(direction, dice.length_subcm(10, 600)));
  }
  return points;
}

void maybe_reshape(Dice& dice, sim::Shape& shape) {
  if (dice.one_in(2)) return;
  shape.half_size_subcm = sim::Shape{}.half_size_subcm;
  if (dice.one_in(2)) {
    shape.kind = sim::ShapeKind::kPolygon;
    shape.points_subcm = draw_corners(dice);
  } else {
    shape.kind = sim::ShapeKind::kLine;
    shape.points_subcm = draw_bends(dice);
    shape.radius_subcm = dice.usually({cm(5), cm(80)}, {bounds::kExtentSubcm.min, cm(400)});
  }
}

void add_regiment_terms(Dice& dice, LastIds ids, sim::Regiment& regiment) {
  if (dice.one_in(3)) regiment.stance = draw_stance(dice);
  if (regiment.order) add_version_2_terms(dice, ids, *regiment.order);
}

}  // namespace

void add_version_2_terms(Dice& dice, LastIds ids, sim::Order& order) {
  if (!sim::addresses_units(order.kind)) return;
  if (dice.one_in(4)) {
    order.kind = dice.one_of({sim::OrderKind::kAttackRegiment, sim::OrderKind::kSetStance});
  }
  order.frontage_subcm = draw_optional(dice, {cm(100), cm(2'500)}, {1, bounds::kFrontageSubcm.max});
  order.walk = dice.one_in(4);
  order.target_regiment = sim::RegimentId{dice.between(1, ids.regiment)};
  order.stance = draw_stance(dice);
}

void add_version_2_rules(sim::Scenario& scenario) {
  Dice dice(scenario.seed, sim::Purpose("version 2 scenario"));
  const Field field = Field::of_seed(scenario.seed);
  const LastIds ids{.regiment = static_cast<std::int32_t>(scenario.regiments.size())};

  for (std::int32_t* multiplier :
       {&scenario.combat.flank_multiplier_milli, &scenario.combat.rear_multiplier_milli}) {
    *multiplier = dice.usually({1'000, 3'000}, bounds::kMultiplierMilli);
  }
  for (sim::UnitType& type : scenario.types) add_type_terms(dice, type);
  for (sim::Obstacle& obstacle : scenario.obstacles) maybe_reshape(dice, obstacle.shape);
  for (sim::TerrainPatch& patch : scenario.terrain) maybe_reshape(dice, patch.shape);
  for (sim::Regiment& regiment : scenario.regiments) add_regiment_terms(dice, ids, regiment);
  for (sim::Spawner& spawner : scenario.spawners) add_regiment_terms(dice, ids, spawner.wave);
  for (sim::ScriptedOrder& scripted : scenario.script)
    add_version_2_terms(dice, ids, scripted.order);
  scenario.areas.push_back({.name = "area", .area_subcm = field.area(dice)});
  if (!dice.one_in(4)) scenario.map = draw_map(dice, field);
}

}  // namespace phalanx::generator
