#include "sim/bots/scouting.h"

#include <algorithm>

#include "sim/math/random.h"
#include "sim/orders/formation.h"
#include "sim/rules/footprint.h"

namespace phalanx::bots {
namespace {

constexpr std::int32_t kPlacesTried = 6;
// A march is over once so many have arrived: a few may never get there.
constexpr std::int32_t kArrivedPercent = 50;
// Survivors may have gone anywhere, so the search widens as the battle goes on.
constexpr std::int32_t kWideningSubcmPerS = sim::bounds::cm(25);
constexpr std::int32_t kWidestMarginSubcm = sim::bounds::cm(100'000);

template <class Visit>
void for_each_camp(const sim::Scenario& scenario, const Visit& visit) {
  for (const sim::Regiment& regiment : scenario.regiments) visit(regiment);
  for (const sim::Spawner& spawner : scenario.spawners) visit(spawner.wave);
}

// The ground on which the armies start, and to which the scenario sends them.
struct Field {
  sim::Rect whole;
  std::vector<sim::Rect> enemy_camps;
};

Field field_around(const Squad& squad, const Survey& survey) {
  Field field{squad.extent};
  for_each_camp(survey.scenario(), [&](const sim::Regiment& regiment) {
    const sim::Rect extent = sim::extent_of(regiment);
    const sim::Rect camp{sim::bounds::kWorld.nearest_to(extent.min),
                         sim::bounds::kWorld.nearest_to(extent.max)};
    field.whole = field.whole.joined(camp);
    if (regiment.order && traits_of(regiment.order->kind).needs(sim::order_term::kTo))
      field.whole = field.whole.joined(sim::Rect::around(regiment.order->to_subcm, 0));
    if (survey.is_enemy(regiment.team)) field.enemy_camps.push_back(camp);
  });
  return field;
}

// By turns a corner of an enemy's camp, and anywhere on the field.
sim::Vec2 place_to_try(const Squad& squad, const Field& field, std::int32_t attempt,
                       const Survey& survey) {
  const sim::Random dice(survey.scenario().seed, survey.world.tick());
  sim::Purpose purpose = sim::Purpose("bot's search").numbered(attempt);
  const auto roll = [&](std::int32_t low, std::int32_t high) {
    purpose = purpose.numbered(1);
    return dice.between(low, high, sim::Uid{raw(squad.regiment)}, purpose);
  };
  if (!field.enemy_camps.empty() && roll(0, 1) == 0) {
    const sim::Rect& camp =
        field.enemy_camps[roll(0, static_cast<std::int32_t>(field.enemy_camps.size()) - 1)];
    return {roll(0, 1) == 0 ? camp.min.x : camp.max.x, roll(0, 1) == 0 ? camp.min.y : camp.max.y};
  }
  const std::int64_t seconds = raw(survey.world.tick()) / survey.scenario().tick_rate_hz;
  const sim::Rect area = field.whole.grown(static_cast<std::int32_t>(
      std::min<std::int64_t>(seconds * kWideningSubcmPerS, kWidestMarginSubcm)));
  return sim::bounds::kWorld.nearest_to(
      {roll(area.min.x, area.max.x), roll(area.min.y, area.max.y)});
}

}  // namespace

std::vector<sim::Vec2> enemy_camps(const Survey& survey) {
  std::vector<sim::Vec2> camps;
  for_each_camp(survey.scenario(), [&](const sim::Regiment& regiment) {
    if (survey.is_enemy(regiment.team)) camps.push_back(regiment.at_subcm);
  });
  return camps;
}

std::optional<sim::Vec2> enemy_camp(const Survey& survey) {
  const sim::Scenario& scenario = survey.scenario();
  std::vector<sim::Vec2> riders;
  std::vector<sim::Vec2> others;
  for_each_camp(scenario, [&](const sim::Regiment& regiment) {
    if (!survey.is_enemy(regiment.team)) return;
    const bool rides = role_of(scenario.type(regiment.type), scenario) == Role::kCavalry;
    (rides ? riders : others).push_back(regiment.at_subcm);
  });
  if (riders.empty() && others.empty()) return std::nullopt;
  return sim::centroid(others.empty() ? riders : others);
}

std::optional<sim::Vec2> first_objective(const Squad& squad, const Survey& survey) {
  if (!survey.lookouts) return std::nullopt;
  // The scenario's regiments are numbered from 1, before any wave.
  const std::vector<sim::Regiment>& regiments = survey.scenario().regiments;
  if (raw(squad.regiment) > std::ssize(regiments)) return std::nullopt;
  const sim::Vec2 home = regiments[raw(squad.regiment) - 1].at_subcm;
  const std::optional<sim::Vec2> camp = enemy_camp(survey);
  if (!camp) return std::nullopt;
  // It marches at the pace of the foot, and forms up on the way.
  const Squad* foot = survey.nearest_friend(squad.centre, Role::kInfantry);
  const std::int64_t marched = std::int64_t{raw(survey.world.tick())} *
                               (foot != nullptr ? foot : &squad)->type->speed_subcm_per_tick * 2 /
                               3;
  const bool is_over = marched > sim::length(*camp - home) ||
                       (survey.sees(survey.sight->mark_at(*camp)) &&
                        sim::length(*camp - squad.centre) < squad.type->sight_subcm / 2);
  return is_over ? std::nullopt : camp;
}

Plan plan_search(const Squad& squad, const Survey& survey) {
  const sim::Task task = survey.task_of(squad);
  const bool is_hunting = task == sim::Task::kAttackMove || task == sim::Task::kAttackUnit;
  if (!survey.lookouts || (is_hunting && squad.resting_percent < kArrivedPercent)) return {};

  const Field field = field_around(squad, survey);
  for (std::int32_t attempt = 0; attempt < kPlacesTried; ++attempt) {
    const sim::Vec2 place =
        survey.sight->terrain().tiles.nearest_on_map(place_to_try(squad, field, attempt, survey));
    if (survey.is_way_clear(squad, place, place) && !survey.sees(survey.sight->mark_at(place)))
      return {.order = order_to_go(sim::OrderKind::kAttackMove, place), .breaks_ranks = true};
  }
  return {};
}

}  // namespace phalanx::bots
