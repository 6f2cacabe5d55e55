#include "sim/bots/version1/tactics.h"

#include <algorithm>

#include "sim/terrain/obstacle_map.h"

namespace phalanx::bots::version1 {
namespace {

using sim::OrderKind;
using sim::Vec2;
using sim::bounds::cm;
using Plan = std::optional<sim::Order>;

constexpr std::int32_t kFlankBerthSubcm = cm(2'000);
constexpr std::int32_t kContactSubcm = cm(700);
constexpr std::int32_t kLongestFlankRideSubcm = cm(25'000);

// Exact, where a percentage would round a third.
struct Share {
  std::int32_t parts = 1;
  std::int32_t whole = 1;

  constexpr std::int32_t of(std::int32_t length) const { return length * parts / whole; }
  bool is_fighting_in(const Squad& squad) const {
    return static_cast<std::size_t>(whole) * squad.fighting >=
           static_cast<std::size_t>(parts) * squad.members.size();
  }
};

// Of a squad's members.
constexpr Share kInAFight{1, 4};
constexpr Share kShooting{1, 2};
// Of an archer's range.
constexpr Share kThreatenedWithin{1, 4};
constexpr Share kRetreatBy{1, 2};
constexpr Share kEngageWithin{3, 4};
constexpr Share kStandOff{2, 3};
// Of a defender's sight.
constexpr Share kSallyWithin{1, 2};

sim::Order go(OrderKind kind, Vec2 goal) {
  return {.kind = kind, .to_subcm = sim::bounds::kWorld.nearest_to(goal)};
}

sim::Order hold() { return {.kind = OrderKind::kHold}; }

sim::Order attack(const Quarry& quarry) {
  return {.kind = OrderKind::kAttackUnit, .target = quarry.uid};
}

sim::Task task_of(const Squad& squad, const Survey& survey) {
  return survey.world.state().units.order.task_of(squad.members.front());
}

bool is_in_a_fight(const Squad& squad) { return kInAFight.is_fighting_in(squad); }

bool is_walled_off(const Squad& squad, Vec2 goal, const Survey& survey) {
  return survey.world.obstacle_map()->blocks_walk(squad.centre, goal, squad.type->radius_subcm,
                                                  squad.type->layers);
}

// From the squad's edge, since that is where it is caught or gets in range.
std::int32_t gap_to(const Squad& squad, Vec2 point) {
  return sim::length(point - squad.extent.nearest_to(point));
}

Plan engage(const Squad& squad, const Quarry& quarry, const Survey& survey) {
  if (task_of(squad, survey) == sim::Task::kAttackMove && is_in_a_fight(squad)) return std::nullopt;
  // A march keeps each unit's offset, so a scattered squad can end it with nobody in sight of the
  // enemy at its centre. An attack on one unit gathers it.
  if (squad.fighting == 0 && squad.extent.contains(quarry.position)) return attack(quarry);
  return go(OrderKind::kAttackMove, quarry.position);
}

Plan keep_range(const Squad& archers, const Quarry& quarry, const Survey& survey) {
  const std::int32_t range = archers.type->weapon->range_subcm;
  const Vec2 away = sim::direction_of(archers.centre - quarry.position);
  const std::int32_t gap = gap_to(archers, quarry.position);

  // Running only pays from a slower enemy, and while someone else is there to stop him.
  const bool threatened =
      quarry.squad->role == Role::kInfantry && gap < kThreatenedWithin.of(range);
  const bool faster = archers.type->speed_subcm_per_tick > quarry.squad->type->speed_subcm_per_tick;
  if (threatened && faster && survey.has(Role::kInfantry)) {
    return go(OrderKind::kMove, archers.centre + sim::along(away, kRetreatBy.of(range)));
  }
  if (archers.fighting == 0 && gap < kEngageWithin.of(range))
    return engage(archers, quarry, survey);
  const bool shooting = kShooting.is_fighting_in(archers);
  if (shooting && task_of(archers, survey) != sim::Task::kMove) return std::nullopt;
  return go(OrderKind::kAttackMove, quarry.position + sim::along(away, kStandOff.of(range)));
}

// The middle of all squads but the horse, whose place says little about where the line is.
std::optional<Vec2> middle_of_line(const std::vector<Squad>& army) {
  std::optional<sim::Rect> line;
  for (const Squad& squad : army) {
    if (squad.role != Role::kCavalry) line = squad.extent.joined(line.value_or(squad.extent));
  }
  if (!line) return std::nullopt;
  return line->min + sim::scale(line->max - line->min, 1, 2);
}

// The point past the nearer end of the enemy's line and level with `prey`, until they are there.
std::optional<Vec2> way_round_the_flank(const Squad& riders, Vec2 prey, const Survey& survey) {
  const auto ours = middle_of_line(survey.own);
  const auto theirs = middle_of_line(survey.enemies);
  if (!ours || !theirs) return std::nullopt;
  const Vec2 forward = sim::direction_of(*theirs - *ours);
  if (sim::extent_along(prey - riders.centre, forward) < kFlankBerthSubcm / 2) return std::nullopt;

  const Vec2 left = sim::left_of(forward);
  const Vec2 outward = sim::extent_along(riders.centre - *theirs, left) >= 0 ? left : -left;
  std::int32_t line_end = 0;
  for (const Squad& enemy : survey.enemies) {
    if (enemy.role == Role::kCavalry) continue;
    const Vec2 corner{outward.x > 0 ? enemy.extent.max.x : enemy.extent.min.x,
                      outward.y > 0 ? enemy.extent.max.y : enemy.extent.min.y};
    line_end = std::max(line_end, sim::extent_along(corner - prey, outward));
  }
  if (line_end > kLongestFlankRideSubcm) return std::nullopt;
  return prey + sim::along(outward, line_end + kFlankBerthSubcm);
}

Plan flank(const Squad& riders, const Quarry& nearest, const Survey& survey) {
  const std::optional<Quarry> archers = nearest_enemy(survey, riders, Role::kArcher);
  // They can outrun anything but other riders, so foot stops them only if there is no better prey.
  const bool in_contact = gap_to(riders, nearest.position) < kContactSubcm;
  if (in_contact && (!archers || nearest.squad->role != Role::kInfantry)) {
    return engage(riders, nearest, survey);
  }
  const Quarry prey = archers.value_or(nearest);
  if (const auto waypoint = way_round_the_flank(riders, prey.squad->centre, survey)) {
    return go(OrderKind::kMove, *waypoint);
  }
  // On the march they would turn on whoever is nearest.
  return prey.squad == nearest.squad ? engage(riders, prey, survey) : attack(prey);
}

// Rams go for the gate. The others keep out of their way, or hack at it when there are no rams.
Plan besiege(const Squad& squad, const Survey& survey) {
  if (squad.role != Role::kRam && survey.has(Role::kRam)) return hold();
  const auto nearer = [&](const Gate& a, const Gate& b) {
    return sim::length_squared(a.position - squad.centre) <
           sim::length_squared(b.position - squad.centre);
  };
  const Gate& gate = *std::min_element(survey.gates.begin(), survey.gates.end(), nearer);
  return sim::Order{.kind = OrderKind::kAttackObstacle, .obstacle = gate.id};
}

// Defenders keep their posts until an enemy is upon them, or stands on the ground that they guard.
Plan defend(const Squad& squad, const Quarry& quarry, const Survey& survey) {
  const auto& guarded = survey.world.scenario().victory.hold_area_subcm;
  const bool intruding = guarded && guarded->contains(quarry.position);
  const bool upon_them =
      squad.role != Role::kArcher &&
      gap_to(squad, quarry.position) < kSallyWithin.of(squad.type->sight_subcm) &&
      !is_walled_off(squad, quarry.position, survey);
  return intruding || upon_them ? engage(squad, quarry, survey) : hold();
}

Plan take_ground(const Squad& squad, const sim::Rect& area, const Survey& survey) {
  const Vec2 middle = area.min + sim::scale(area.max - area.min, 1, 2);
  if (!survey.gates.empty() && is_walled_off(squad, middle, survey)) return besiege(squad, survey);
  return go(OrderKind::kAttackMove, middle);
}

}  // namespace

Plan plan_for(const Squad& squad, const Survey& survey) {
  if (squad.role == Role::kBystander) return std::nullopt;
  const std::optional<Quarry> quarry = nearest_enemy(survey, squad);
  if (survey.defending) return quarry ? defend(squad, *quarry, survey) : hold();

  const auto& prize = survey.world.scenario().victory.hold_area_subcm;
  if (squad.role == Role::kRam && !survey.gates.empty()) return besiege(squad, survey);
  if (prize && (squad.role != Role::kArcher || !quarry)) return take_ground(squad, *prize, survey);
  if (!quarry) return std::nullopt;
  if (squad.role == Role::kArcher) return keep_range(squad, *quarry, survey);
  if (!survey.gates.empty() && is_walled_off(squad, quarry->position, survey)) {
    return besiege(squad, survey);
  }
  if (squad.role == Role::kCavalry) return flank(squad, *quarry, survey);
  return engage(squad, *quarry, survey);
}

}  // namespace phalanx::bots::version1
