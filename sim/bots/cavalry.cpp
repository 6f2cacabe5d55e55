#include "sim/bots/cavalry.h"

#include <algorithm>

namespace phalanx::bots {
namespace {

using sim::Vec2;

constexpr std::int32_t kRidersContactSubcm = sim::bounds::cm(500);
// How wide of the enemy's foot they ride, and the longest way that they will go round it.
constexpr std::int32_t kBerthSubcm = sim::bounds::cm(700);
constexpr std::int32_t kLongestDetourSubcm = sim::bounds::cm(10'000);
constexpr std::int32_t kRunUpSubcm = sim::bounds::cm(1'200);
constexpr std::int32_t kReserveDepthSubcm = sim::bounds::cm(1'000);
// Enemy riders as near as this to them, or to the shooters that they guard, come first.
constexpr std::int32_t kInterceptSubcm = sim::bounds::cm(3'000);
// Riders so many times fewer are not worth a chase.
constexpr std::int32_t kRemnantRatio = 3;
// How much further they will ride to find shooters than each other kind of prey.
constexpr std::int32_t kDislikeOfPinnedTroopsSubcm = sim::bounds::cm(4'000);
constexpr std::int32_t kDislikeOfFreeTroopsSubcm = sim::bounds::cm(10'000);
constexpr std::int32_t kDislikeOfFreeSpearsSubcm = sim::bounds::cm(20'000);
// With fewer of them in a fight, they can still ride clear.
constexpr std::int32_t kCaughtPercent = 25;

Plan ride(sim::Order order) { return {std::move(order), sim::Stance::kAggressive, true}; }

std::int32_t dislike_of(const Squad& enemy) {
  if (enemy.role == Role::kArcher) return 0;
  if (enemy.is_in_a_fight()) return kDislikeOfPinnedTroopsSubcm;
  return enemy.braces() ? kDislikeOfFreeSpearsSubcm : kDislikeOfFreeTroopsSubcm;
}

const Squad& prey_of(const Squad& riders, const Squad& nearest, const Survey& survey) {
  const auto cost_of = [&](const Squad& enemy) {
    return std::int64_t{sim::length(enemy.centre - riders.centre)} + dislike_of(enemy);
  };
  const Squad* prey = &nearest;
  for (const Squad& enemy : survey.enemies) {
    if (riders.can_hit(enemy) && cost_of(enemy) < cost_of(*prey)) prey = &enemy;
  }
  return *prey;
}

const Squad* riders_to_intercept(const Squad& riders, const Survey& survey) {
  const Squad* enemy = survey.nearest_enemy(riders, Role::kCavalry);
  if (enemy == nullptr || kRemnantRatio * enemy->units < riders.units) return nullptr;
  const Squad* archers = survey.nearest_friend(riders.centre, Role::kArcher);
  const bool is_near = gap_between(riders, *enemy) < kInterceptSubcm ||
                       (archers != nullptr && gap_between(*archers, *enemy) < kInterceptSubcm);
  return is_near ? enemy : nullptr;
}

// A point beyond the nearer end of the enemy's foot, if that stands between them and `goal`.
std::optional<Vec2> way_round(const Squad& riders, Vec2 goal, const Survey& survey) {
  const Vec2 forward = sim::direction_of(goal - riders.centre);
  const std::int32_t distance = sim::length(goal - riders.centre);
  const sim::Rect near_the_way =
      sim::Rect::spanning(riders.centre, goal).grown(kLongestDetourSubcm);
  const std::int32_t berth =
      kBerthSubcm + std::min(riders.width_subcm(forward) / 2, 2 * kBerthSubcm);
  // With x along their way, and y to its left.
  Vec2 left_end;
  Vec2 right_end;
  bool is_barred = false;
  for (const Squad& enemy : survey.enemies) {
    if (enemy.role != Role::kInfantry || !enemy.extent.overlaps(near_the_way)) continue;
    for (const Vec2 point : enemy.points) {
      const Vec2 local = sim::unrotate(point - riders.centre, forward);
      if (local.x <= 0 || local.x >= distance) continue;
      is_barred = is_barred || std::abs(local.y) < berth / 2;
      if (local.y >= left_end.y) left_end = local;
      if (local.y <= right_end.y) right_end = local;
    }
  }
  const Vec2 end =
      left_end.y <= -right_end.y ? left_end + Vec2{berth, berth} : right_end + Vec2{berth, -berth};
  if (!is_barred || std::abs(end.y) > kLongestDetourSubcm) return std::nullopt;
  const Vec2 waypoint = riders.centre + sim::rotate(end, forward);
  return survey.is_way_clear(riders, waypoint, waypoint) ? std::optional(waypoint) : std::nullopt;
}

Plan charge(const Squad& riders, const Squad& prey, const Survey& survey) {
  // Foot that nobody holds in place would turn to face them, however they rode.
  const bool is_pinned = prey.role == Role::kInfantry && prey.is_in_a_fight();
  const bool seeks_its_back = is_pinned && sim::dot(riders.centre - prey.centre, prey.facing) > 0;
  if (prey.role == Role::kArcher || seeks_its_back) {
    const Vec2 behind =
        prey.centre - sim::along(prey.facing, prey.reach_subcm(-prey.facing) + kRunUpSubcm);
    const Vec2 goal = seeks_its_back ? behind : prey.nearest_to(riders.centre);
    if (const auto waypoint = way_round(riders, goal, survey))
      return ride(order_to_go(sim::OrderKind::kMove, *waypoint));
    if (seeks_its_back && survey.is_way_clear(riders, riders.centre, behind))
      return ride(order_to_go(sim::OrderKind::kMove, behind));
  }
  return ride(order_to_attack(prey));
}

}  // namespace

std::optional<Plan> plan_reserve(const Squad& riders, const Survey& survey) {
  const Squad* foot = survey.nearest_friend(riders.centre, Role::kInfantry);
  if (foot == nullptr || foot->is_in_a_fight()) return std::nullopt;
  // An ally's foot may never move, and the bot's own is about to.
  const bool is_own = survey.world.state().units.team_of(foot->leader) == survey.team;
  if (!is_own && foot->resting_percent > 0) return std::nullopt;
  const Vec2 forward = sim::direction_of(survey.goal_of(*foot) - foot->centre);
  const std::int32_t ahead =
      sim::extent_along(foot->centre - riders.centre, forward) - kReserveDepthSubcm;
  if (ahead < kBerthSubcm) return Plan{order_to_hold(), sim::Stance::kDefensive, true};
  return ride(order_to_go(sim::OrderKind::kMove, riders.centre + sim::along(forward, ahead)));
}

Plan plan_cavalry(const Squad& riders, const Squad& nearest_enemy, const Survey& survey) {
  const bool is_caught = riders.fighting_percent >= kCaughtPercent &&
                         gap_between(riders, nearest_enemy) < kRidersContactSubcm;
  if (is_caught) return ride(order_to_attack(nearest_enemy));
  if (const Squad* enemy = riders_to_intercept(riders, survey))
    return ride(order_to_attack(*enemy));
  const Squad* enemy_foot = survey.nearest_enemy(riders, Role::kInfantry);
  if (enemy_foot != nullptr && !enemy_foot->is_in_a_fight() &&
      gap_between(riders, *enemy_foot) > kRunUpSubcm) {
    if (auto wait = plan_reserve(riders, survey)) return std::move(*wait);
  }
  return charge(riders, prey_of(riders, nearest_enemy, survey), survey);
}

}  // namespace phalanx::bots
