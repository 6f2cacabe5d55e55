#include "sim/bots/battle_line.h"

#include <algorithm>

#include "sim/combat/damage.h"
#include "sim/orders/formation.h"
#include "sim/state/troop_state.h"

namespace phalanx::bots {
namespace {

using sim::Stance;
using sim::Vec2;

// A thin line laps round a deep one, and blows from the side count for more.
constexpr std::int32_t kRanks = 2;
// A line that is wider than this wheels too slowly, so a regiment is not widened beyond it.
constexpr std::int32_t kWidestLineSubcm = sim::bounds::cm(3'000);
constexpr std::int32_t kLineGapSubcm = sim::bounds::cm(100);
// Regiments further apart than this, from front to back, are not in the same line.
constexpr std::int32_t kLineDepthSubcm = sim::bounds::cm(1'500);
// From here on a regiment goes for its own enemy, and no longer keeps the line.
constexpr std::int32_t kAssaultSubcm = sim::bounds::cm(1'200);
// Spearmen need so long to halt before riders reach them.
constexpr std::int32_t kBraceMs = 2'500;
constexpr std::int32_t kBehindTheFootSubcm = sim::bounds::cm(800);
constexpr std::int32_t kClearlyHigherSubcm = sim::bounds::cm(150);
constexpr std::int32_t kHillSearchStepSubcm = sim::bounds::cm(1'000);
constexpr std::int32_t kHillSearchSteps = 2;
constexpr std::int32_t kMostIdlePercent = 50;
constexpr std::int32_t kEnoughMarks = 16;
// Of their range, out of 100.
constexpr std::int32_t kStandOffPercent = 75;

std::int32_t frontage_of(const Squad& squad, Vec2 forward, const Survey& survey) {
  const std::int32_t given = survey.world.state().regiments.spacing[squad.row];
  const std::int64_t spacing = given > 0 ? given : sim::default_spacing_subcm(*squad.type);
  const std::int64_t thin = (squad.units + kRanks - 1) / kRanks * spacing;
  const std::int64_t files = survey.world.troop_state()->anchors.files[squad.row];
  const std::int64_t present = files > 0 ? files * spacing : squad.width_subcm(forward);
  return static_cast<std::int32_t>(std::min<std::int64_t>(
      {thin, std::max<std::int64_t>(present, kWidestLineSubcm), sim::bounds::kFrontageSubcm.max}));
}

// How far to its left the squad should move, so that it and its neighbours stand side by side.
// Each of two that would overlap gives way by half.
std::int32_t sidestep_of(const Squad& squad, Vec2 forward, const Survey& survey) {
  const std::int32_t frontage = frontage_of(squad, forward, survey);
  std::int32_t to_left = 0;
  std::int32_t to_right = 0;
  for (const Squad& other : survey.own) {
    const Vec2 offset = sim::unrotate(other.centre - squad.centre, forward);
    if (&other == &squad || other.role != squad.role || std::abs(offset.x) > kLineDepthSubcm ||
        std::abs(offset.y) > frontage + kWidestLineSubcm) {
      continue;
    }
    const std::int32_t overlap =
        (frontage + frontage_of(other, forward, survey)) / 2 + kLineGapSubcm - std::abs(offset.y);
    const bool is_on_the_right = offset.y != 0 ? offset.y < 0 : other.regiment < squad.regiment;
    std::int32_t& push = is_on_the_right ? to_left : to_right;
    push = std::max(push, overlap / 2);
  }
  return to_left - to_right;
}

// From the middle of the squads of this role to the middle of the enemy's main body.
Vec2 line_of_advance(const Squad& squad, Vec2 objective, const Survey& survey) {
  std::vector<Vec2> ours;
  std::vector<Vec2> theirs;
  for (const Squad& other : survey.own) {
    if (other.role == squad.role) ours.push_back(other.centre);
  }
  for (const Squad& enemy : survey.enemies) {
    if (enemy.role != Role::kCavalry) theirs.push_back(enemy.centre);
  }
  const Vec2 own_way = sim::direction_of(objective - squad.centre);
  const Vec2 common_way =
      sim::direction_of((theirs.empty() ? objective : sim::centroid(theirs)) - sim::centroid(ours));
  // A regiment whose enemy lies well to one side has a battle of its own.
  constexpr std::int32_t kCosine45 = sim::kUnitLength * 707 / 1'000;
  if (sim::extent_along(own_way, common_way) >= kCosine45) return common_way;
  return own_way != Vec2{} ? own_way : sim::direction_at(0);
}

// Its place in a line that faces `forward` and passes through `point`.
sim::Order take_place_in_line(const Squad& squad, Vec2 point, Vec2 forward, const Survey& survey) {
  const Vec2 step{sim::extent_along(point - squad.centre, forward),
                  sidestep_of(squad, forward, survey)};
  const Vec2 front = squad.centre + sim::rotate(step, forward);
  // A wide crowd is a line already, and would lose long in dressing its ranks.
  if (survey.world.state().regiments.formation[squad.row] == 0 &&
      squad.width_subcm(forward) > kWidestLineSubcm) {
    return order_to_go(sim::OrderKind::kAttackMove, front);
  }
  return order_to_line(front, forward, frontage_of(squad, forward, survey));
}

bool is_about_to_be_charged(const Squad& squad, const Survey& survey) {
  const Squad* riders = survey.nearest_enemy(squad, Role::kCavalry);
  if (riders == nullptr || !riders->makes_for(squad.centre) ||
      sim::dot(riders->centre - squad.centre, squad.facing) <= 0) {
    return false;
  }
  return gap_between(squad, *riders) < std::int64_t{riders->type->speed_subcm_per_tick} *
                                           survey.scenario().tick_rate_hz * kBraceMs / 1'000;
}

// The share of an enemy's health that one hit takes, out of 1,000.
std::int64_t bite_milli(const sim::Weapon& weapon, const sim::UnitType& victim) {
  const std::int64_t damage = sim::after_armour(weapon.damage_milli, weapon, victim);
  return std::min<std::int64_t>(sim::kMilli,
                                damage * (sim::kMilli - victim.shield_milli) / victim.health_milli);
}

// Of the enemies in range, the one that suffers most. Missiles scatter, so a handful is no target.
const Squad& best_target(const Squad& archers, const Squad& nearest, const Survey& survey) {
  const sim::Weapon& weapon = archers.type->weapon.value();
  const Squad* best = &nearest;
  std::int64_t most = 0;
  for (const Squad& enemy : survey.enemies) {
    if (!archers.can_hit(enemy) || !enemy.extent.grown(weapon.range_subcm).contains(archers.centre))
      continue;
    const auto in_range = std::ranges::count_if(enemy.points, [&](Vec2 point) {
      return sim::length_squared(point - archers.centre) <= sim::square(weapon.range_subcm);
    });
    const std::int64_t marks = in_range * enemy.units / std::ssize(enemy.points);
    const std::int64_t worth =
        std::min<std::int64_t>(marks, kEnoughMarks) * bite_milli(weapon, *enemy.type);
    if (worth <= most) continue;
    best = &enemy;
    most = worth;
  }
  return *best;
}

// Once it has been let loose, only fresh foot is worth the time that forming up again takes.
bool is_mopping_up(const Squad& squad, const Survey& survey) {
  const bool has_fought =
      survey.world.troop_state()->conduct.stance_of(squad.leader) == Stance::kAggressive;
  return has_fought && std::ranges::none_of(survey.enemies, [&](const Squad& enemy) {
           return enemy.role == Role::kInfantry && !enemy.is_in_a_fight() &&
                  2 * enemy.units > squad.units;
         });
}

bool stands_above(const Squad& squad, const Squad& enemy, const Survey& survey) {
  const sim::Terrain& terrain = survey.sight->terrain();
  return terrain.height_subcm_at(squad.centre) - terrain.height_subcm_at(enemy.centre) >=
         kClearlyHigherSubcm;
}

}  // namespace

std::optional<Vec2> high_ground_near(Vec2 spot, const Squad& squad, Vec2 enemy,
                                     std::int32_t range_subcm, const Survey& survey) {
  const sim::Terrain& terrain = survey.sight->terrain();
  std::optional<Vec2> best;
  std::int32_t to_beat = terrain.height_subcm_at(spot) + kClearlyHigherSubcm;
  for (std::int32_t y = -kHillSearchSteps; y <= kHillSearchSteps; ++y) {
    for (std::int32_t x = -kHillSearchSteps; x <= kHillSearchSteps; ++x) {
      const Vec2 place =
          sim::bounds::kWorld.nearest_to(spot + sim::scale(Vec2{x, y}, kHillSearchStepSubcm, 1));
      const std::int32_t height = terrain.height_subcm_at(place);
      if (height < to_beat) continue;
      const std::int32_t distance = sim::length(enemy - place);
      const std::int32_t gain = survey.sight->high_ground_subcm(*squad.type, place, enemy);
      if (distance - gain > range_subcm || 2 * distance < sim::length(enemy - spot) ||
          !survey.is_way_clear(squad, squad.centre, place)) {
        continue;
      }
      best = place;
      to_beat = height + 1;
    }
  }
  return best;
}

Plan plan_advance(const Squad& squad, Vec2 objective, const Survey& survey) {
  const Vec2 forward = line_of_advance(squad, objective, survey);
  if (squad.role != Role::kArcher)
    return {take_place_in_line(squad, objective, forward, survey), Stance::kHoldRanks};
  return {take_place_in_line(squad, objective - sim::along(forward, kBehindTheFootSubcm), forward,
                             survey)};
}

Plan plan_infantry(const Squad& squad, const Squad& nearest_enemy, const Survey& survey) {
  const std::int32_t gap = gap_between(squad, nearest_enemy);
  if (!squad.is_in_a_fight()) {
    if (squad.braces() && is_about_to_be_charged(squad, survey))
      return {order_to_hold(), Stance::kHoldRanks};
    // Let them climb.
    if (gap > kAssaultSubcm / 2 && stands_above(squad, nearest_enemy, survey) &&
        nearest_enemy.role != Role::kArcher && nearest_enemy.makes_for(squad.centre)) {
      return {order_to_hold(), Stance::kDefensive};
    }
  }
  // Foot cannot catch riders, so it turns to them only once they are upon it.
  const Squad* slower = nearest_squad(survey.enemies, squad.centre, [&](const Squad& enemy) {
    return squad.can_hit(enemy) && enemy.role != Role::kCavalry;
  });
  const Squad& enemy = gap > kAssaultSubcm / 2 && slower != nullptr ? *slower : nearest_enemy;
  const Vec2 nearest = enemy.nearest_to(squad.centre);
  const bool is_committed =
      survey.task_of(squad) == sim::Task::kAttackUnit || squad.is_in_a_fight();
  if (!is_committed && !is_mopping_up(squad, survey) && gap_between(squad, enemy) > kAssaultSubcm &&
      survey.is_way_clear(squad, squad.centre, nearest)) {
    return plan_advance(squad, nearest, survey);
  }
  // At close quarters every man goes for the nearest enemy, and the ends of the line lap round. An
  // attack on one regiment would draw a wide line together.
  const bool is_wide = squad.width_subcm(squad.facing) > kWidestLineSubcm;
  const bool is_lost = squad.resting_percent > kMostIdlePercent;
  const bool fights_all_comers =
      squad.is_in_a_fight() || (is_wide && !is_lost && gap < kAssaultSubcm);
  return {fights_all_comers ? order_to_go(sim::OrderKind::kAttackMove, enemy.centre)
                            : order_to_attack(enemy),
          Stance::kAggressive, /*breaks_ranks=*/true};
}

Plan plan_archers(const Squad& squad, const Squad& nearest_enemy, const Survey& survey) {
  // Backing away only pays while someone else is there to stop the enemy.
  const Stance stance = survey.nearest_friend(squad.centre, Role::kInfantry) != nullptr
                            ? Stance::kSkirmish
                            : Stance::kDefensive;
  const Squad& target = best_target(squad, nearest_enemy, survey);
  const Vec2 enemy = target.nearest_to(squad.centre);
  const std::int32_t range = squad.type->weapon->range_subcm;
  const std::int32_t stand_off = sim::scale(range, kStandOffPercent, 100);
  const Vec2 forward = sim::direction_of(enemy - squad.centre);
  const std::int32_t distance = sim::length(enemy - squad.centre);
  const Vec2 spot = distance > stand_off ? enemy - sim::along(forward, stand_off) : squad.centre;
  if (!squad.is_in_a_fight()) {
    if (const auto hill = high_ground_near(spot, squad, enemy, stand_off, survey)) {
      const Vec2 facing = sim::direction_of(enemy - *hill);
      return {order_to_line(*hill, facing, frontage_of(squad, facing, survey)), stance};
    }
  }
  if (distance > range + survey.sight->high_ground_subcm(*squad.type, squad.centre, enemy) &&
      !squad.is_in_a_fight()) {
    return {take_place_in_line(squad, spot, forward, survey), stance};
  }
  // Under an order to attack they would not back away. Each new order would untie their leash.
  if (nearest_enemy.role != Role::kArcher && gap_between(squad, nearest_enemy) < range / 3) {
    if (survey.task_of(squad) == sim::Task::kAttackMove && squad.resting_percent < kMostIdlePercent)
      return {.stance = stance};
    return {order_to_go(sim::OrderKind::kAttackMove, squad.centre), stance, /*breaks_ranks=*/true};
  }
  return {order_to_attack(target), stance};
}

}  // namespace phalanx::bots
