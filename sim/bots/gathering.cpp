#include "sim/bots/gathering.h"

#include <algorithm>

#include "sim/math/random.h"

namespace phalanx::bots {
namespace {

using sim::Vec2;

constexpr std::int32_t kSearchStepSubcm = sim::bounds::cm(400);
constexpr std::int32_t kSearchSteps = 30;
// What is in stock counts as the income of so many seconds.
constexpr std::int32_t kHorizonS = 20;

// The resource that it brings most of to this type, if any.
std::optional<sim::ResourceId> yield_of(const sim::Status& status, sim::TypeId type) {
  const sim::Amounts& income = status.income_milli_per_s;
  const auto most = std::ranges::max_element(income);
  if (most == income.end() || *most <= 0 || std::ranges::count(status.types, type) == 0)
    return std::nullopt;
  return static_cast<sim::ResourceId>(most - income.begin());
}

std::optional<Vec2> beside_a_bearer(sim::StatusId status, const Squad& gatherers,
                                    const Survey& survey) {
  const auto aura_of = [&](const Squad& squad) {
    return std::ranges::find(squad.type->auras, status, &sim::Aura::status);
  };
  const Squad* bearer = nearest_squad(survey.own, gatherers.centre, [&](const Squad& squad) {
    return aura_of(squad) != squad.type->auras.end();
  });
  if (bearer == nullptr) return std::nullopt;
  // Each squad has its own side.
  const std::int32_t angle_q16 =
      sim::Random(survey.scenario().seed, survey.world.tick())
          .between(0, sim::kFullTurnQ16 - 1, sim::Uid{raw(gatherers.regiment)},
                   sim::Purpose("bot's place to gather"));
  const std::int32_t distance = (bearer->type->bound_subcm() + aura_of(*bearer)->radius_subcm) / 2;
  return bearer->centre + sim::along(sim::direction_at(angle_q16), distance);
}

// The nearest point that lies well inside such ground.
std::optional<Vec2> on_the_ground(sim::StatusId status, Vec2 from, const Survey& survey) {
  for (const sim::TerrainPatch& patch : survey.scenario().terrain) {
    if (patch.status == status && patch.shape.points_subcm.empty()) return patch.shape.at_subcm;
  }
  const auto has_it = [&](Vec2 point) {
    const sim::Ground* ground = survey.sight->terrain().tiles.ground_at(point);
    return ground != nullptr && ground->status == status;
  };
  std::optional<Vec2> nearest;
  for (std::int32_t y = -kSearchSteps; y <= kSearchSteps; ++y) {
    for (std::int32_t x = -kSearchSteps; x <= kSearchSteps; ++x) {
      const Vec2 point = from + sim::scale(Vec2{x, y}, kSearchStepSubcm, 1);
      if ((nearest && sim::length_squared(point - from) >= sim::length_squared(*nearest - from)) ||
          !has_it(point)) {
        continue;
      }
      const std::array sides{Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}};
      if (std::ranges::all_of(sides, [&](Vec2 side) {
            return has_it(point + sim::scale(side, kSearchStepSubcm, 1));
          })) {
        nearest = point;
      }
    }
  }
  return nearest;
}

}  // namespace

bool is_a_gatherer(sim::TypeId type, const sim::Scenario& scenario) {
  return sim::can_walk(scenario.type(type)) &&
         std::ranges::any_of(scenario.statuses, [&](const sim::Status& status) {
           return yield_of(status, type).has_value();
         });
}

Plan plan_gathering(const Squad& gatherers, const Survey& survey) {
  const sim::GameView& game = survey.world.game();
  const std::vector<sim::Status>& statuses = survey.scenario().statuses;
  std::vector<std::pair<std::int64_t, sim::StatusId>> by_plenty;
  for (sim::StatusId status{}; raw(status) < std::ssize(statuses);
       status = sim::StatusId{raw(status) + 1}) {
    const std::optional<sim::ResourceId> resource =
        yield_of(statuses[raw(status)], gatherers.type_id);
    if (!resource) continue;
    if (game.status(gatherers.leader, status).stacks > 0) return {};
    by_plenty.emplace_back(std::int64_t{game.income_milli_per_s(survey.team, *resource)} +
                               game.stock_milli(survey.team, *resource) / kHorizonS,
                           status);
  }
  if (survey.world.state().units.is_under_way(gatherers.leader)) return {};
  std::ranges::sort(by_plenty);
  for (const auto& [plenty, status] : by_plenty) {
    std::optional<Vec2> source = beside_a_bearer(status, gatherers, survey);
    if (!source) source = on_the_ground(status, gatherers.centre, survey);
    if (source) return {order_to_go(sim::OrderKind::kMove, *source)};
  }
  return {};
}

}  // namespace phalanx::bots
