#include "sim/movement/surroundings.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "sim/math/turning.h"
#include "sim/movement/aim.h"
#include "sim/movement/progress.h"
#include "sim/physics/body_kind.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kLookAheadMs = 600;
constexpr std::int32_t kLeastLookSubcm = bounds::cm(60);
constexpr std::int32_t kLongestLookBounds = 16;
constexpr std::size_t kMostBodies = 128;

// At least the bodies that reach into the area, with its own. Some of a regiment's are left out.
std::span<const Census::Member* const> list_bodies_near(
    const CrowdScene& scene, Slot unit, const Rect& area, std::int32_t ignored_regiment,
    std::vector<const Census::Member*>& nearby) {
  const Units& units = scene.army.state.units;
  const Census& census = scene.sides.census();
  const auto is_ignored = [&](const Census::Member& member) {
    return units.regiment[slot_at(member.row)] == ignored_regiment;
  };
  std::size_t count = 0;
  for (const std::uint16_t side : scene.sides.on_layers_of(units.type_of(unit))) {
    const Rect centres = area.grown(scene.sides.largest_bound_subcm(side));
    const auto width = static_cast<std::uint32_t>(centres.max.x - centres.min.x);
    const auto height = static_cast<std::uint32_t>(centres.max.y - centres.min.y);
    census.for_each_cell_over(side, centres, [&](const Census::Cell& cell) {
      const std::span<const Census::Member> members = census.members_to_search(cell);
      // A regiment's rows lie together, so the first and the last speak for those between.
      if (!cell.box.overlaps(centres) ||
          (ignored_regiment != 0 && is_ignored(members.front()) && is_ignored(members.back())))
        return;
      if (nearby.size() < count + members.size()) nearby.resize(count + members.size());
      // Listed first, since which are inside is too hard to predict for a branch.
      const Census::Member** listed = nearby.data() + count;
      for (const Census::Member& member : members) {
        const Vec2 offset = member.position - centres.min;
        *listed = &member;
        listed += flag(static_cast<std::uint32_t>(offset.x) <= width) &
                  flag(static_cast<std::uint32_t>(offset.y) <= height);
      }
      count = listed - nearby.data();
    });
  }
  return std::span(nearby).first(count);
}

class CrowdSurvey {
 public:
  CrowdSurvey(const CrowdScene& scene, const Onlooker& onlooker, LookScratch& scratch)
      : scene_(scene),
        army_(scene.army),
        units_(army_.state.units),
        conduct_(army_.troops.conduct),
        own_(onlooker),
        scratch_(scratch) {}

  Surroundings finish() {
    scratch_.in_the_way.clear();
    const std::span<const LookScratch::Sighting> in_view = list_bodies_in_view();
    for (const LookScratch::Sighting& sighting : in_view) note(sighting.unit, sighting.local);
    seen_.bodies = in_view.size();
    seen_.in_the_way = scratch_.in_the_way;
    return seen_;
  }

 private:
  // As opposed to jostling for a place there.
  bool is_passing(Slot unit) const {
    return units_.arrived[unit] == 0 && conduct_.near_goal_ticks[unit] == 0 &&
           units_.order.task_of(unit) != Task::kIdle &&
           conduct_.footing[unit] == raw(Footing::kWalking) && conduct_.barred[unit] == 0 &&
           conduct_.engaged[unit] == raw(Engaged::kFree);
  }
  bool attacks() const { return !own_.chases && units_.order.task_of(own_.unit) != Task::kMove; }

  // Of a great many, only the nearest.
  std::span<const LookScratch::Sighting> list_bodies_in_view() {
    const std::int32_t ahead =
        (own_.looks_far() ? own_.reach_subcm + own_.reach_subcm / 2 : own_.reach_subcm) +
        own_.type.bound_subcm();
    const std::int32_t wide =
        own_.type.radius_subcm +
        (conduct_.veer[own_.unit] != 0 || own_.stalled_ticks > 0 ? own_.reach_subcm / 2
                                                                 : own_.type.radius_subcm) +
        (own_.type.avoidance ? own_.type.radius_subcm / 2 : 0);
    const Vec2 left = along(left_of(own_.heading), wide);
    const Vec2 front = own_.position + along(own_.heading, ahead);
    const Vec2 back = own_.position - along(own_.heading, own_.type.radius_subcm / 2);
    const Rect area =
        Rect::spanning(front - left, back + left).joined(Rect::spanning(front + left, back - left));
    // On the open road, its own regiment is going its way.
    const bool minds_comrades = !own_.looks_far() || conduct_.near_goal_ticks[own_.unit] > 0 ||
                                length_squared(units_.order.goal[own_.unit] - own_.position) <=
                                    square(std::int64_t{kNearGoalBounds} * own_.type.bound_subcm());
    const std::int32_t ignored_regiment = minds_comrades ? 0 : units_.regiment[own_.unit];
    const auto nearby =
        list_bodies_near(scene_, own_.unit, area, ignored_regiment, scratch_.nearby);
    std::vector<LookScratch::Sighting>& in_view = scratch_.in_view;
    if (in_view.size() < nearby.size()) in_view.resize(nearby.size());
    std::size_t count = 0;
    for (const Census::Member* member : nearby) {
      const Slot other = slot_at(member->row);
      const Vec2 local = unrotate(member->position - own_.position, own_.heading);
      const std::int32_t bound = army_.body_of(other).bound_subcm();
      in_view[count] = {other, local};
      count += flag(local.x >= -own_.type.radius_subcm / 2 - bound) &
               flag(local.x <= ahead + bound) & flag(std::abs(local.y) <= wide + bound) &
               flag(other != own_.unit) & flag(units_.regiment[other] != ignored_regiment);
    }
    if (count > kMostBodies) {
      std::ranges::nth_element(std::span(in_view).first(count),
                               std::span(in_view).begin() + kMostBodies, {},
                               [](const LookScratch::Sighting& sighting) {
                                 return std::pair(length_squared(sighting.local), sighting.unit);
                               });
    }
    return std::span(in_view).first(std::min(count, kMostBodies));
  }

  // `local` is where its centre lies, with x along the way. The order of the calls cannot matter.
  void note(Slot other, Vec2 local) {
    const UnitType& other_type = army_.body_of(other);
    if (own_.chases && units_.key()[other] == units_.target[own_.unit]) return;
    if (other_type.half_length_subcm > 0) {
      // The nearest point of its shaft.
      const Vec2 axis = unrotate(units_.facing[other], own_.heading);
      local =
          local - along(axis, std::clamp(extent_along(local, axis), -other_type.half_length_subcm,
                                         other_type.half_length_subcm));
    }
    const std::int32_t clearance = own_.type.radius_subcm + other_type.radius_subcm;
    const bool is_friend = army_.alliance_of(other) == army_.alliance_of(own_.unit);

    const auto footing = static_cast<Footing>(conduct_.footing[other]);
    const bool walks = footing == Footing::kWalking || footing == Footing::kSlipping;
    // One that is held up still faces the way that it wants to go.
    const bool is_oncoming = std::abs(conduct_.veer[other]) <= kPoliteVeer && walks &&
                             extent_along(units_.facing[other], own_.heading) < -kCosine60 / 2;
    if (is_friend && length_squared(local) < square(clearance * 3 / 4)) {
      seen_.overlaps_friend = true;
      seen_.is_passing_through |= !walks || is_oncoming;
    }
    if (local.x < -clearance) return;
    const std::int32_t front_gap = local.x - own_.type.half_length_subcm;
    const bool touches = local.x > 0 && length_squared({std::max(0, front_gap), local.y}) <=
                                            square(clearance + own_.type.radius_subcm / 2);
    if (touches)
      note_touch(other, is_friend, footing, is_oncoming, std::abs(local.y) < clearance / 4 * 3);
    seen_.sees_oncoming |= (is_friend && is_oncoming && local.x > 0 &&
                            conduct_.order.group[other] != conduct_.order.group[own_.unit]);

    if (is_friend && footing == Footing::kSlipping) return;
    const bool may_go_my_way = is_friend && walks && !is_oncoming;
    const bool is_held_up = units_.stalled_ticks[other] > 0;
    if (may_go_my_way &&
        (is_held_up ? !own_.chases
                    : conduct_.order.group[other] == conduct_.order.group[own_.unit]))
      return;
    const Vec2 velocity = unrotate(units_.velocity[other], own_.heading);
    if (may_go_my_way && !is_held_up && 4 * velocity.x > 3 * own_.speed) return;
    // Its right is this unit's left only if it is coming the other way.
    seen_.mirrors_its_dodge |=
        (local.x > 0 && conduct_.veer[other] < -kPoliteVeer && 2 * velocity.y > own_.speed);
    // Where it will be by the time they meet.
    const std::int32_t ticks = std::clamp(
        (front_gap - clearance) / std::max(1, own_.speed - velocity.x), 0, own_.horizon_ticks);
    // Its sidestep counts for little, or two who dodge each other would both leave off too soon.
    const Vec2 met = local + scale({velocity.x, velocity.y / 4}, ticks, 1);
    const std::int32_t berth = clearance + clearance / (own_.type.avoidance ? 8 : 16);
    if (length_squared(met) <= square(own_.reach_subcm + berth))
      scratch_.in_the_way.push_back({met, berth, is_friend && footing == Footing::kResting});
  }

  void note_touch(Slot other, bool is_friend, Footing footing, bool is_oncoming,
                  bool is_dead_ahead) {
    seen_.touches_anyone = true;
    seen_.has_someone_ahead |= is_dead_ahead;
    if (!is_friend) {
      seen_.touches_enemy = true;
      seen_.ranks_from_enemy = 0;
      return;
    }
    // A friend who fights, or waits its turn to, has enemies before it too.
    const bool is_at_the_fight =
        extent_along(units_.facing[other], own_.heading) > 0 &&
        (footing == Footing::kFighting ||
         (conduct_.engaged[other] == raw(Engaged::kChasing) && !shoots(army_.type_of(other)) &&
          units_.stalled_ticks[other] >= army_.ticks_in_ms(kPatienceMs)));
    const std::int32_t ranks =
        conduct_.barred[other] != 0 ? conduct_.barred[other] : flag(is_at_the_fight && attacks());
    if (is_dead_ahead && !is_oncoming && ranks != 0)
      seen_.ranks_from_enemy = std::min(seen_.ranks_from_enemy, ranks);
    if (conduct_.order.group[other] != conduct_.order.group[own_.unit]) {
      seen_.touches_passer_by |= is_passing(other);
      if (units_.arrived[other] != 0 && units_.returns_left[other] == 0 &&
          conduct_.order.group[other] != 0 && is_passing(own_.unit))
        seen_.shoves = std::min(seen_.shoves.value_or(other), other);
    }
    seen_.touches_oncoming |= is_oncoming;
    seen_.touches_stranger |= (units_.regiment[other] != units_.regiment[own_.unit] &&
                               footing != Footing::kFighting && !(is_at_the_fight && attacks()));
    seen_.touches_wall_of_friends |= footing == Footing::kHolding || footing == Footing::kResting;
    if (units_.arrived[other] != 0) {
      seen_.touches_resting = true;
      seen_.touches_resting_comrade |=
          conduct_.order.group[other] == conduct_.order.group[own_.unit];
    }
    const std::int64_t gain = own_.chases ? 0 : gain_from_trade(army_, own_.unit, other);
    if (gain > best_gain_ ||
        (gain == best_gain_ && seen_.trade_with && other < *seen_.trade_with)) {
      seen_.trade_with = other;
      best_gain_ = gain;
    }
  }

  const CrowdScene& scene_;
  const Army& army_;
  const Units& units_;
  const UnitConduct& conduct_;
  const Onlooker& own_;
  LookScratch& scratch_;
  Surroundings seen_;
  std::int64_t best_gain_ = square(own_.type.radius_subcm);
};

}  // namespace

Onlooker::Onlooker(const CrowdScene& scene, Slot slot)
    : unit(slot),
      type(scene.army.body_of(slot)),
      position(scene.army.state.units.position[slot]),
      chases(scene.engagements.stance_of(slot) != Engaged::kFree),
      keeps_place(scene.army.troops.conduct.course_of(slot) == Course::kPlace),
      aim(aim_of(scene.army.state.units, scene.army.troops.conduct, scene.engagements, raw(slot))),
      heading(direction_of(aim)),
      stalled_ticks(scene.army.state.units.stalled_ticks[slot]),
      speed(scene.paces.top_speeds()[raw(slot)]),
      horizon_ticks(scene.army.ticks_in_ms(kLookAheadMs)) {
  const Units& units = scene.army.state.units;
  // One that a crowd slows down need not look as far.
  const std::int32_t pace =
      std::clamp(extent_along(units.velocity[unit], heading) / 4 * 5, speed / 4, speed);
  reach_subcm =
      std::min(kLeastLookSubcm + type.bound_subcm() + (looks_far() ? pace * horizon_ticks : 0),
               kLongestLookBounds * type.bound_subcm());
  if (units.leg_of(unit) != Leg::kVia && length_squared(aim) < square(reach_subcm))
    reach_subcm = length(aim);
}

Surroundings survey_surroundings(const CrowdScene& scene, const Onlooker& onlooker,
                                 LookScratch& scratch) {
  return CrowdSurvey(scene, onlooker, scratch).finish();
}

bool is_goal_taken(const CrowdScene& scene, const Onlooker& onlooker, LookScratch& scratch) {
  const Units& units = scene.army.state.units;
  const std::int32_t radius = onlooker.type.radius_subcm;
  const Vec2 goal = onlooker.position + onlooker.aim;
  const auto nearby =
      list_bodies_near(scene, onlooker.unit, Rect::around(goal, radius), 0, scratch.nearby);
  return std::ranges::any_of(nearby, [&](const Census::Member* member) {
    const Slot other = slot_at(member->row);
    const std::int64_t room_squared =
        square((radius + scene.army.body_of(other).radius_subcm) * 7 / 8);
    return units.arrived[other] != 0 && length_squared(member->position - goal) < room_squared &&
           (units.returns_left[other] == 0 ||
            length_squared(scene.army.troops.conduct.post[other] - goal) < room_squared);
  });
}

std::int64_t gain_from_trade(const Army& army, Slot unit, Slot other) {
  const Units& units = army.state.units;
  const UnitConduct& conduct = army.troops.conduct;
  const AssignmentColumns& order = units.order;
  if (units.regiment[unit] != units.regiment[other] || order.rally[unit] != order.rally[other] ||
      conduct.order.group[unit] != conduct.order.group[other] ||
      order.in_formation[unit] != order.in_formation[other]) {
    return 0;
  }
  const auto has_fixed_goal = [&](Slot slot) {
    return !has_quarry(order.task_of(slot)) && units.leg_of(slot) == Leg::kDirect &&
           conduct.engaged[slot] == raw(Engaged::kFree);
  };
  if (!has_fixed_goal(unit) || !has_fixed_goal(other) ||
      conduct.course[unit] != conduct.course[other])
    return 0;
  const Vec2Column& goals = conduct.course_of(unit) == Course::kPlace ? conduct.post : order.goal;
  return 2 * dot(units.position[other] - units.position[unit], goals[unit] - goals[other]);
}

}  // namespace phalanx::sim
