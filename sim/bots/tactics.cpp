#include "sim/bots/tactics.h"

#include <algorithm>

#include "sim/bots/abilities.h"
#include "sim/bots/base.h"
#include "sim/bots/battle_line.h"
#include "sim/bots/cavalry.h"
#include "sim/bots/gathering.h"
#include "sim/bots/scouting.h"
#include "sim/bots/siege.h"
#include "sim/math/random.h"

namespace phalanx::bots {
namespace {

constexpr std::int32_t kOutriderSubcm = sim::bounds::cm(1'000);
constexpr std::int32_t kPostSubcm = sim::bounds::cm(4'200);
constexpr std::int32_t kShootersPostSubcm = sim::bounds::cm(3'000);

// One that has been trained has a post on one of the ways in, with the shooters behind the rest.
Plan plan_guard(const Squad& squad, const Survey& survey) {
  const bool is_trained = squad.type->build_ticks > 0 || !squad.type->price_milli.empty();
  const std::uint32_t dice = sim::Random(survey.scenario().seed, sim::Tick{})
                                 .bits(sim::Uid{raw(squad.regiment)}, sim::Purpose("bot's post"));
  const std::optional<sim::Vec2> post =
      outwork(survey, raw(squad.regiment),
              squad.role == Role::kArcher ? kShootersPostSubcm : kPostSubcm, dice);
  if (!is_trained || !post || squad.is_in_a_fight() ||
      sim::length(*post - squad.centre) < kOutriderSubcm) {
    return {order_to_hold()};
  }
  return {order_to_go(sim::OrderKind::kAttackMove, *post)};
}

// Defenders keep their posts until an enemy is upon them, or stands on the ground that they guard.
// Their shooters wait on a rise, if there is one near their post.
Plan plan_defence(const Squad& squad, const Squad* enemy, const Survey& survey) {
  if (enemy == nullptr) return plan_guard(squad, survey);
  const sim::Vec2 nearest = enemy->nearest_to(squad.centre);
  const auto& guarded = survey.scenario().victory.hold_area_subcm;
  const bool is_intruding = guarded && guarded->contains(nearest);
  const bool is_upon_them = squad.role != Role::kArcher &&
                            gap_between(squad, *enemy) < squad.type->sight_subcm / 2 &&
                            !survey.is_walled_off(squad, nearest);
  if (is_intruding || is_upon_them) {
    if (squad.is_in_a_fight() && survey.task_of(squad) == sim::Task::kAttackMove) return {};
    return {order_to_go(sim::OrderKind::kAttackMove, nearest)};
  }
  if (squad.role == Role::kArcher && !squad.is_in_a_fight()) {
    if (survey.task_of(squad) == sim::Task::kMove && squad.resting_percent == 0) return {};
    if (const auto hill = high_ground_near(squad.centre, squad, nearest,
                                           sim::length(nearest - squad.centre), survey)) {
      return {order_to_go(sim::OrderKind::kMove, *hill)};
    }
  }
  return {order_to_hold()};
}

Plan plan_fight(const Squad& squad, const Squad& enemy, const Survey& survey) {
  if (auto siege = plan_siege(squad, enemy.nearest_to(squad.centre), survey)) return *siege;
  if (squad.role == Role::kArcher) return plan_archers(squad, enemy, survey);
  if (squad.role == Role::kCavalry) return plan_cavalry(squad, enemy, survey);
  if (squad.role == Role::kRam) return {order_to_attack(enemy)};
  return plan_infantry(squad, enemy, survey);
}

// A line on its first march does not turn aside for riders, whom it could not catch.
bool sees_only_outriders(const Squad& squad, const Squad& nearest, const Survey& survey) {
  const auto rides = [](const Squad& other) { return other.role == Role::kCavalry; };
  return !rides(squad) && std::ranges::all_of(survey.enemies, rides) &&
         !(squad.braces() && nearest.makes_for(squad.centre)) &&
         gap_between(squad, nearest) > kOutriderSubcm && first_objective(squad, survey).has_value();
}

Plan plan_approach(const Squad& squad, const Survey& survey) {
  const std::optional<sim::Vec2> camp = first_objective(squad, survey);
  if (!camp) return plan_search(squad, survey);
  if (auto siege = plan_siege(squad, *camp, survey)) return *siege;
  if (squad.role == Role::kCavalry) {
    if (auto wait = plan_reserve(squad, survey)) return *wait;
  } else if (squad.role != Role::kRam && !survey.is_walled_off(squad, *camp)) {
    return plan_advance(squad, *camp, survey);
  }
  return {order_to_go(sim::OrderKind::kAttackMove, *camp)};
}

}  // namespace

Plan plan_for(const Squad& squad, const Survey& survey) {
  if (squad.is_routing) return {};
  if (is_a_gatherer(squad.type_id, survey.scenario())) return plan_gathering(squad, survey);
  if (is_support(*squad.type)) return plan_support(squad, survey);
  if (squad.role == Role::kBystander) return {};
  const Squad* enemy = survey.nearest_enemy(squad);
  if (survey.is_defending()) return plan_defence(squad, enemy, survey);

  const auto& prize = survey.scenario().victory.hold_area_subcm;
  if (prize && (squad.role != Role::kArcher || enemy == nullptr)) {
    const sim::Vec2 middle = prize->min + sim::scale(prize->max - prize->min, 1, 2);
    if (auto siege = plan_siege(squad, middle, survey)) return *siege;
    // It has to be alone there.
    const bool is_contested = enemy != nullptr && prize->contains(squad.centre) &&
                              prize->contains(enemy->nearest_to(middle));
    return {is_contested ? order_to_attack(*enemy)
                         : order_to_go(sim::OrderKind::kAttackMove, middle)};
  }
  if (enemy == nullptr || sees_only_outriders(squad, *enemy, survey))
    return plan_approach(squad, survey);
  return plan_fight(squad, *enemy, survey);
}

}  // namespace phalanx::bots
