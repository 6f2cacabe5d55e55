#include "sim/bots/abilities.h"

#include <algorithm>

#include "sim/combat/weapon_traits.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::bots {
namespace {

using sim::Vec2;

constexpr std::int32_t kPressedSubcm = sim::bounds::cm(1'500);
constexpr std::int32_t kBehindTheLineSubcm = sim::bounds::cm(800);
constexpr std::size_t kMostMarksWeighed = 128;
// A blast that has a price is not spent on fewer.
constexpr std::int32_t kWorthwhileVictims = 12;

struct Mark {
  sim::Slot unit{};
  Vec2 at;
  std::int32_t stands_for = 1;  // units of its squad
};

std::int32_t reach_of(const sim::Ability& ability, const Squad& casters) {
  const bool is_around_itself = ability.target == sim::AbilityTarget::kSelf;
  return std::max(ability.effect.range_subcm,
                  is_around_itself ? ability.effect.area_radius_subcm : 0) +
         casters.type->bound_subcm();
}

std::optional<Mark> thickest_of_the_enemy(const sim::Ability& ability, const Squad& casters,
                                          Vec2 from, const Survey& survey) {
  const sim::Weapon& effect = ability.effect;
  const std::int32_t reach = reach_of(ability, casters);
  std::vector<Mark> marks;
  for (const Squad& enemy : survey.enemies) {
    if ((effect.target_layers & enemy.type->layers) == 0 ||
        !enemy.extent.grown(reach).contains(from))
      continue;
    const auto share = static_cast<std::int32_t>(enemy.units / std::ssize(enemy.points));
    for (std::size_t index = 0; index < enemy.points.size() && marks.size() < kMostMarksWeighed;
         ++index) {
      const std::int32_t distance = sim::length(enemy.points[index] - from);
      const std::int32_t bodies = casters.type->bound_subcm() + enemy.type->bound_subcm();
      if (distance <= reach && !sim::is_too_near(effect, distance - bodies))
        marks.push_back({enemy.sample[index], enemy.points[index], share});
    }
  }
  std::optional<Mark> best;
  const bool is_dear = !ability.price_milli.empty() && effect.area == sim::DamageArea::kRadial;
  std::int32_t most = is_dear ? kWorthwhileVictims - 1 : 0;
  for (const Mark& mark : marks) {
    std::int32_t victims = 0;
    for (const Mark& other : marks) {
      if (sim::length_squared(other.at - mark.at) <= sim::square(effect.area_radius_subcm))
        victims += other.stands_for;
    }
    if (victims <= most) continue;
    best = mark;
    most = victims;
  }
  return best;
}

bool needs(const sim::Ability& ability, const Squad& squad, sim::Slot unit, const Survey& survey) {
  if (ability.effect.heal_milli > 0)
    return 3LL * survey.world.state().units.health[unit] < 2LL * squad.type->health_milli;
  const bool is_on_the_move = 4 * sim::length(squad.velocity) > squad.type->speed_subcm_per_tick;
  for (const sim::StatusId status : ability.effect.statuses) {
    const bool slows = survey.scenario().statuses[raw(status)].speed_milli < sim::kMilli;
    if (survey.world.game().status(unit, status).stacks > 0 || (slows && is_on_the_move))
      return false;
  }
  return squad.is_in_a_fight() || std::ranges::any_of(survey.enemies, [&](const Squad& enemy) {
           return !enemy.is_routing && enemy.extent.grown(kPressedSubcm).overlaps(squad.extent);
         });
}

std::optional<Mark> friend_in_need(const sim::Ability& ability, const Squad& casters, Vec2 from,
                                   const Survey& survey) {
  const std::int32_t reach = reach_of(ability, casters);
  for (const Squad& squad : survey.own) {
    if (!squad.extent.grown(reach).contains(from)) continue;
    for (std::size_t index = 0; index < squad.points.size(); ++index) {
      if (sim::length_squared(squad.points[index] - from) > sim::square(reach)) continue;
      if (needs(ability, squad, squad.sample[index], survey))
        return Mark{squad.sample[index], squad.points[index]};
      // Only wounds differ within a squad.
      if (ability.effect.heal_milli == 0) break;
    }
  }
  return std::nullopt;
}

std::optional<sim::Order> order_to_cast(sim::AbilityId id, const Squad& casters,
                                        const Survey& survey) {
  const sim::Ability& ability = survey.scenario().abilities[raw(id)];
  if (ability.automatic) return std::nullopt;
  const auto ready = std::ranges::find_if(casters.sample, [&](sim::Slot unit) {
    return survey.world.game().ready_tick(unit, id) <= survey.world.tick();
  });
  if (ready == casters.sample.end()) return std::nullopt;
  const sim::Units& units = survey.world.state().units;
  const bool helps = sim::is_for_friends(ability.effect);
  const std::optional<Mark> mark =
      helps ? friend_in_need(ability, casters, units.position[*ready], survey)
            : thickest_of_the_enemy(ability, casters, units.position[*ready], survey);
  if (!mark) return std::nullopt;

  sim::Order order{.kind = sim::OrderKind::kCast,
                   .units = {.kind = sim::SelectionKind::kRegiment, .regiment = casters.regiment},
                   .custom_name = ability.name};
  if (ability.target == sim::AbilityTarget::kPoint) order.to_subcm = mark->at;
  if (ability.target == sim::AbilityTarget::kUnit) order.target = units.uid(mark->unit);
  return order;
}

}  // namespace

std::vector<sim::Order> orders_to_cast(const Survey& survey, Purse& purse) {
  std::vector<sim::Order> orders;
  for (const Squad& squad : survey.own) {
    for (const sim::AbilityId ability : squad.type->abilities) {
      if (squad.is_routing || orders.size() == kMaxCasts) break;
      const sim::Ability& rules = survey.scenario().abilities[raw(ability)];
      const std::int64_t casters =
          rules.together || rules.target == sim::AbilityTarget::kSelf ? squad.units : 1;
      if (!purse.can_pay(rules.price_milli, casters)) continue;
      if (auto order = order_to_cast(ability, squad, survey)) {
        purse.set_aside(rules.price_milli, casters);
        orders.push_back(std::move(*order));
        break;
      }
    }
  }
  return orders;
}

bool is_support(const sim::UnitType& type) {
  const bool leads =
      std::ranges::count(type.auras, sim::Affects::kFriends, &sim::Aura::affects) > 0;
  return sim::can_walk(type) && (leads || (!type.weapon && !type.abilities.empty()));
}

// It keeps behind the nearest friends who are fighting, or else behind the nearest foot.
Plan plan_support(const Squad& squad, const Survey& survey) {
  const auto fights = [](const Squad& other) { return other.role != Role::kBystander; };
  const Squad* ward = nearest_squad(survey.own, squad.centre, [&](const Squad& other) {
    return fights(other) && other.role != Role::kCavalry && other.is_in_a_fight();
  });
  if (ward == nullptr) ward = survey.nearest_friend(squad.centre, Role::kInfantry);
  if (ward == nullptr) return {};
  const Squad* enemy = nearest_squad(survey.enemies, ward->centre, fights);
  const Vec2 back =
      enemy != nullptr ? sim::direction_of(ward->centre - enemy->centre) : -ward->facing;
  const Vec2 post = ward->centre + sim::along(back, ward->reach_subcm(back) + kBehindTheLineSubcm);
  if (sim::length(post - squad.centre) < kBehindTheLineSubcm / 2) return {};
  return {order_to_go(sim::OrderKind::kMove, post)};
}

}  // namespace phalanx::bots
