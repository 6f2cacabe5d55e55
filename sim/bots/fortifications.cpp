#include "sim/bots/fortifications.h"

#include <algorithm>

#include "sim/terrain/shapes.h"

namespace phalanx::bots {
namespace {

using sim::Vec2;

// So that the cost of thinking does not grow with the product of the two.
constexpr std::size_t kMostGatesWorked = 64;
constexpr std::size_t kMostSquadsServed = 64;
constexpr std::int32_t kGateAlarmSubcm = sim::bounds::cm(4'000);
// A wall goes up so far ahead of a squad, while the enemy is within this range of it.
constexpr std::int32_t kWallAheadSubcm = sim::bounds::cm(300);
constexpr sim::Range kWallAlarmSubcm{sim::bounds::cm(600), sim::bounds::cm(6'000)};
constexpr std::int32_t kMostWallsEachWay = 8;

std::span<const Squad> squads_served(const Survey& survey) {
  return std::span(survey.own).first(std::min(survey.own.size(), kMostSquadsServed));
}

// The scenario's obstacles that the team owns. Those that it has built stay shut.
std::vector<sim::Slot> own_gates(const Survey& survey) {
  const sim::Obstacles& standing = survey.world.state().obstacles;
  std::vector<sim::Slot> gates;
  for (const sim::Slot row : standing.slots()) {
    if (standing.owner[row] == raw(survey.team) + 1 && gates.size() < kMostGatesWorked &&
        standing.key()[row] <= std::ssize(survey.scenario().obstacles)) {
      gates.push_back(row);
    }
  }
  return gates;
}

// The gate that is least out of its way, until its last men are through.
std::optional<sim::Slot> gate_ahead_of(const Squad& squad, std::span<const sim::Slot> gates,
                                       const Survey& survey) {
  const sim::Task task = survey.task_of(squad);
  if (gates.empty() || task == sim::Task::kIdle || task == sim::Task::kHold) return std::nullopt;
  const auto position = [&](sim::Slot row) {
    return centre_of(survey.scenario(), survey.world.state().obstacles, row);
  };
  const Vec2 goal = survey.goal_of(squad);
  const sim::Slot gate = std::ranges::min(gates, {}, [&](sim::Slot row) {
    return std::int64_t{sim::length(position(row) - squad.centre)} +
           sim::length(goal - position(row));
  });
  const Vec2 at_gate = position(gate);
  const bool is_ahead = std::ranges::any_of(
      squad.points, [&](Vec2 point) { return sim::dot(point - at_gate, goal - at_gate) < 0; });
  return is_ahead ? std::optional(gate) : std::nullopt;
}

void work_gates(const Survey& survey, std::vector<sim::Order>& orders) {
  const sim::Obstacles& standing = survey.world.state().obstacles;
  const std::vector<sim::Slot> gates = own_gates(survey);
  std::vector<sim::Slot> in_use;
  std::vector<sim::Slot> in_the_way;
  // Defenders never sally, so they open to nobody.
  for (const Squad& squad :
       survey.is_defending() ? std::span<const Squad>{} : squads_served(survey)) {
    const auto gate = gate_ahead_of(squad, gates, survey);
    if (!gate) continue;
    in_use.push_back(*gate);
    if (survey.is_walled_off(squad, survey.goal_of(squad))) in_the_way.push_back(*gate);
  }
  for (const sim::Slot gate : gates) {
    if (orders.size() == kMaxFortificationOrders) return;
    const sim::ObstacleId id{standing.key()[gate]};
    if (standing.open[gate] == 0) {
      if (std::ranges::count(in_the_way, gate) > 0)
        orders.push_back({.kind = sim::OrderKind::kOpenObstacle, .obstacle = id});
    } else if (std::ranges::count(in_use, gate) == 0 &&
               std::ranges::any_of(survey.enemies, [&](const Squad& enemy) {
                 return enemy.extent.grown(kGateAlarmSubcm)
                     .contains(centre_of(survey.scenario(), standing, gate));
               })) {
      orders.push_back({.kind = sim::OrderKind::kCloseObstacle, .obstacle = id});
    }
  }
}

// Half the size of a shape before it is turned.
Vec2 half_size_of(const sim::Shape& shape) {
  if (shape.kind == sim::ShapeKind::kBox) return shape.half_size_subcm;
  Vec2 half;
  for (const Vec2 point : shape.points_subcm)
    half = {std::max(half.x, std::abs(point.x)), std::max(half.y, std::abs(point.y))};
  return half + Vec2{shape.radius_subcm, shape.radius_subcm};
}

// The next piece of a screen across the squad's front, from its middle outward.
std::optional<sim::Order> next_wall(const Squad& squad, const Squad& enemy, sim::ObstacleId pattern,
                                    const Survey& survey) {
  const Vec2 half = half_size_of(survey.scenario().obstacles[raw(pattern) - 1].shape);
  const std::int32_t length = 2 * std::max(half.x, half.y);
  const Vec2 forward = sim::direction_of(enemy.centre - squad.centre);
  const Vec2 left = sim::left_of(forward);
  const std::int32_t ahead =
      squad.reach_subcm(forward) + kWallAheadSubcm + std::min(half.x, half.y);
  const std::int32_t each_way =
      std::min(squad.width_subcm(forward) / 2 / length, kMostWallsEachWay);
  for (std::int32_t piece = 0; piece <= 2 * each_way; ++piece) {
    const Vec2 post =
        squad.centre + sim::along(left, (piece % 2 == 0 ? -1 : 1) * ((piece + 1) / 2) * length);
    if (!sim::bounds::kWorld.contains(post) ||
        !survey.is_way_clear(squad, post,
                             post + sim::along(forward, ahead + kWallAlarmSubcm.min))) {
      continue;
    }
    const sim::Order order{.kind = sim::OrderKind::kPlaceObstacle,
                           .to_subcm = post + sim::along(forward, ahead),
                           .facing_q16 = sim::angle_q16_of(half.x > half.y ? left : forward),
                           .obstacle = pattern};
    if (survey.world.check_order({survey.team, order})) return order;
  }
  return std::nullopt;
}

// Walls are for those who stay where they are: defenders, and shooters who have a target. Shooters
// get none that would spoil their aim.
bool is_served_by(const sim::Obstacle& wall, const Squad& squad, const Survey& survey) {
  if (squad.role != Role::kArcher) return survey.is_defending() && !squad.is_in_a_fight();
  const bool lobs = squad.type->weapon->delivery == sim::Delivery::kBallistic;
  const bool spoils_aim = wall.blocks_sight || (wall.blocks_missiles && !lobs);
  return !spoils_aim && (survey.is_defending() || squad.is_in_a_fight());
}

std::optional<sim::Order> build_wall(const Survey& survey, Purse& purse) {
  const std::vector<sim::ObstacleId>& patterns =
      survey.scenario().team(survey.team).spawn.obstacles;
  if (patterns.empty()) return std::nullopt;
  for (const Squad& squad : squads_served(survey)) {
    const Squad* enemy = nearest_squad(survey.enemies, squad.centre, [&](const Squad& other) {
      return other.role != Role::kArcher && other.can_hit(squad) && other.makes_for(squad.centre);
    });
    const std::int32_t gap = enemy != nullptr ? gap_between(squad, *enemy) : 0;
    if (gap < kWallAlarmSubcm.min || gap > kWallAlarmSubcm.max) continue;
    for (const sim::ObstacleId pattern : patterns) {
      const sim::Obstacle& wall = survey.scenario().obstacles[raw(pattern) - 1];
      if (wall.open || (wall.layers & enemy->type->layers) == 0 ||
          !is_served_by(wall, squad, survey) || !purse.can_pay(wall.price_milli))
        continue;
      if (auto order = next_wall(squad, *enemy, pattern, survey)) {
        purse.set_aside(wall.price_milli);
        return order;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<sim::Order> orders_for_fortifications(const Survey& survey, Purse& purse) {
  std::vector<sim::Order> orders;
  if (auto wall = build_wall(survey, purse)) orders.push_back(std::move(*wall));
  work_gates(survey, orders);
  return orders;
}

}  // namespace phalanx::bots
