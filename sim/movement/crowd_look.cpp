#include "sim/movement/crowd_look.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "sim/math/turning.h"
#include "sim/movement/aim.h"
#include "sim/movement/progress.h"
#include "sim/physics/body_kind.h"

namespace phalanx::sim {
namespace {

// 0, 12, 25, 40, 55, 70, 85, 100 and 115 degrees.
constexpr std::array<Vec2, 9> kVeers{{{16'384, 0},
                                      {16'026, 3'406},
                                      {14'849, 6'924},
                                      {12'551, 10'531},
                                      {9'397, 13'421},
                                      {5'604, 15'396},
                                      {1'428, 16'322},
                                      {-2'845, 16'135},
                                      {-6'924, 14'849}}};
constexpr std::int32_t kWidestVeer = 8;
// Friends at rest would make way, so they are worth only so wide a veer.
constexpr std::int32_t kPoliteVeer = 3;
constexpr std::int32_t kLookAheadMs = 600;
constexpr std::int32_t kLeastLookSubcm = bounds::cm(60);

// How long a unit is held up before it slips past oncoming friends, past those who stand, and out
// of a jam with nobody in front.
constexpr std::int32_t kOncomingStallMs = 600;
constexpr std::int32_t kStandingStallMs = 1'500;
constexpr std::int32_t kJamStallMs = 2'000;
constexpr std::int32_t kSettleStallMs = 1'000;
constexpr std::int32_t kLongestApproachMs = 12'000;

// The most bodies that make each kind of throng, and the most that a look takes in.
constexpr std::size_t kFewBodies = 14;
constexpr std::size_t kFewBodiesInAQueue = 6;
constexpr std::size_t kManyBodies = 24;
constexpr std::size_t kMostBodies = 128;

Throng throng_of(std::size_t bodies, bool queues) {
  if (bodies <= (queues ? kFewBodiesInAQueue : kFewBodies))
    return bodies == 0 ? Throng::kNobody : Throng::kFew;
  return bodies <= kManyBodies ? Throng::kMany : Throng::kDense;
}

struct Sighting {
  Slot unit;
  std::int32_t ahead_subcm;
  std::int32_t left_subcm;
};

class Look {
 public:
  Look(const CrowdScene& scene, Slot unit, LookScratch& scratch)
      : army_(scene.army),
        units_(army_.state.units),
        conduct_(army_.troops.conduct),
        blockers_(scene.blockers),
        sides_(scene.sides),
        unit_(unit),
        type_(army_.body_of(unit)),
        position_(units_.position[unit]),
        chases_(scene.engagements.stance_of(unit) != Engaged::kFree),
        aim_(aim_of(units_, conduct_, scene.engagements, raw(unit))),
        heading_(direction_of(aim_)),
        stalled_ticks_(units_.stalled_ticks[unit]),
        speed_(scene.paces.top_speeds()[raw(unit)]),
        horizon_ticks_(army_.ticks_in_ms(kLookAheadMs)),
        nearby_(scratch.nearby),
        in_the_way_(scratch.in_the_way) {
    // One that a crowd slows down need not look as far.
    const std::int32_t pace =
        std::clamp(extent_along(units_.velocity[unit], heading_) / 4 * 5, speed_ / 4, speed_);
    reach_ =
        std::min(kLeastLookSubcm + type_.bound_subcm() + (looks_far() ? pace * horizon_ticks_ : 0),
                 16 * type_.bound_subcm());
    if (units_.leg_of(unit) != Leg::kVia && length_squared(aim_) < square(reach_))
      reach_ = length(aim_);
    in_the_way_.clear();
  }

  CrowdVerdict finish() {
    CrowdVerdict verdict{unit_};
    if (heading_ == Vec2{}) return verdict;
    verdict.throng =
        throng_of(note_bodies_ahead(), chases_ || conduct_.barred[unit_] != 0 ||
                                           conduct_.course_of(unit_) == Course::kPlace);
    if (stalled_ticks_ > 0 && (touches_enemy_ || !touches_wall_of_friends_) &&
        ranks_from_enemy_ < conduct_.barred.bounds().max)
      verdict.barred = ranks_from_enemy_ + 1;
    verdict.trade_with = trade_with_;
    verdict.shoves = shoves_;
    verdict.meets_traffic = sees_oncoming_;
    if (!chases_) verdict.stops = settles();
    if (units_.order.straight[unit_] != 0)
      return {.unit = unit_,
              .stops = verdict.stops,
              .trade_with = trade_with_,
              .throng = verdict.throng};
    const bool keeps_place = conduct_.course_of(unit_) == Course::kPlace;
    if (!keeps_place) verdict.veer = choose_veer();
    verdict.slips = slips(verdict, keeps_place);
    verdict.is_lost = !touches_anyone_ && !is_held_in_place() && has_stalled_for(kJamStallMs) &&
                      !blockers_.is_bare();
    return verdict;
  }

 private:
  bool has_stalled_for(std::int32_t milliseconds) const {
    return stalled_ticks_ >= army_.ticks_in_ms(milliseconds);
  }
  bool looks_far() const {
    return !chases_ && stalled_ticks_ == 0 && conduct_.course_of(unit_) != Course::kPlace;
  }
  // As opposed to jostling for a place there.
  bool is_passing(Slot unit) const {
    return units_.arrived[unit] == 0 && conduct_.near_goal_ticks[unit] == 0 &&
           units_.order.task_of(unit) != Task::kIdle &&
           conduct_.footing[unit] == raw(Footing::kWalking) && conduct_.barred[unit] == 0 &&
           conduct_.engaged[unit] == raw(Engaged::kFree);
  }
  bool attacks() const { return !chases_ && units_.order.task_of(unit_) != Task::kMove; }
  bool is_held_in_place() const { return conduct_.breach[unit_] != 0 || speed_ == 0; }

  // At least the bodies that reach into the area, with its own. Some of a regiment's are left out.
  std::span<const Census::Member* const> list_bodies_near(const Rect& area,
                                                          std::int32_t ignored_regiment) const {
    const Census& census = sides_.census();
    const auto is_ignored = [&](const Census::Member& member) {
      return units_.regiment[slot_at(member.row)] == ignored_regiment;
    };
    std::size_t count = 0;
    for (const std::uint16_t side : sides_.on_layers_of(units_.type_of(unit_))) {
      const Rect centres = area.grown(sides_.largest_bound_subcm(side));
      const auto width = static_cast<std::uint32_t>(centres.max.x - centres.min.x);
      const auto height = static_cast<std::uint32_t>(centres.max.y - centres.min.y);
      census.for_each_cell_over(side, centres, [&](const Census::Cell& cell) {
        const std::span<const Census::Member> members = census.members(cell);
        // A regiment's rows lie together, so the first and the last speak for those between.
        if (!cell.box.overlaps(centres) ||
            (ignored_regiment != 0 && is_ignored(members.front()) && is_ignored(members.back())))
          return;
        if (nearby_.size() < count + members.size()) nearby_.resize(count + members.size());
        // Listed first, since which are inside is too hard to predict for a branch.
        const Census::Member** listed = nearby_.data() + count;
        for (const Census::Member& member : members) {
          const Vec2 offset = member.position - centres.min;
          *listed = &member;
          listed += flag(static_cast<std::uint32_t>(offset.x) <= width) &
                    flag(static_cast<std::uint32_t>(offset.y) <= height);
        }
        count = listed - nearby_.data();
      });
    }
    return std::span(nearby_).first(count);
  }

  // Returns how many there were.
  std::size_t note_bodies_ahead() {
    const std::int32_t far = (looks_far() ? reach_ + reach_ / 2 : reach_) + type_.bound_subcm();
    const std::int32_t wide =
        type_.radius_subcm +
        (conduct_.veer[unit_] != 0 || stalled_ticks_ > 0 ? reach_ / 2 : type_.radius_subcm) +
        (type_.avoidance ? type_.radius_subcm / 2 : 0);
    const Vec2 left = along(left_of(heading_), wide);
    const Vec2 front = position_ + along(heading_, far);
    const Vec2 back = position_ - along(heading_, type_.radius_subcm / 2);
    const Rect area =
        Rect::spanning(front - left, back + left).joined(Rect::spanning(front + left, back - left));
    // On the open road, its own regiment is going its way.
    const bool minds_comrades = !looks_far() || conduct_.near_goal_ticks[unit_] > 0 ||
                                length_squared(units_.order.goal[unit_] - position_) <=
                                    square(std::int64_t{kNearGoalBounds} * type_.bound_subcm());
    const std::int32_t ignored_regiment = minds_comrades ? 0 : units_.regiment[unit_];
    const auto nearby = list_bodies_near(area, ignored_regiment);
    std::array<Sighting, kMostBodies + 1> seen;
    std::size_t count = 0;
    for (std::size_t index = 0; index < nearby.size() && count < kMostBodies; ++index) {
      const Slot other = slot_at(nearby[index]->row);
      const Vec2 local = unrotate(nearby[index]->position - position_, heading_);
      const std::int32_t bound = army_.body_of(other).bound_subcm();
      seen[count] = {other, local.x, local.y};
      count += flag(local.x >= -type_.radius_subcm / 2 - bound) & flag(local.x <= far + bound) &
               flag(std::abs(local.y) <= wide + bound) & flag(other != unit_) &
               flag(units_.regiment[other] != ignored_regiment);
    }
    for (const Sighting& sighting : std::span(seen).first(count))
      note(sighting.unit, {sighting.ahead_subcm, sighting.left_subcm});
    return count;
  }

  // `local` is where its centre lies, with x along the way.
  void note(Slot other, Vec2 local) {
    const UnitType& other_type = army_.body_of(other);
    if (chases_ && units_.key()[other] == units_.target[unit_]) return;
    if (other_type.half_length_subcm > 0) {
      // The nearest point of its shaft.
      const Vec2 axis = unrotate(units_.facing[other], heading_);
      local =
          local - along(axis, std::clamp(extent_along(local, axis), -other_type.half_length_subcm,
                                         other_type.half_length_subcm));
    }
    const std::int32_t clearance = type_.radius_subcm + other_type.radius_subcm;
    const bool is_friend = army_.alliance_of(other) == army_.alliance_of(unit_);

    const auto footing = static_cast<Footing>(conduct_.footing[other]);
    const bool walks = footing == Footing::kWalking || footing == Footing::kSlipping;
    // One that is held up still faces the way that it wants to go.
    const bool is_oncoming = std::abs(conduct_.veer[other]) <= kPoliteVeer && walks &&
                             extent_along(units_.facing[other], heading_) < -kCosine60 / 2;
    if (is_friend && length_squared(local) < square(clearance * 3 / 4)) {
      overlaps_friend_ = true;
      is_passing_through_ = is_passing_through_ || !walks || is_oncoming;
    }
    if (local.x < -clearance) return;
    const std::int32_t front_gap = local.x - type_.half_length_subcm;
    const bool touches = local.x > 0 && length_squared({std::max(0, front_gap), local.y}) <=
                                            square(clearance + type_.radius_subcm / 2);
    if (touches)
      note_touch(other, is_friend, footing, is_oncoming, std::abs(local.y) < clearance / 4 * 3);
    sees_oncoming_ = sees_oncoming_ || (is_friend && is_oncoming && local.x > 0 &&
                                        conduct_.order.group[other] != conduct_.order.group[unit_]);

    if (is_friend && footing == Footing::kSlipping) return;
    const bool may_go_my_way = is_friend && walks && !is_oncoming;
    const bool is_held_up = units_.stalled_ticks[other] > 0;
    if (may_go_my_way &&
        (is_held_up ? !chases_ : conduct_.order.group[other] == conduct_.order.group[unit_]))
      return;
    const Vec2 velocity = unrotate(units_.velocity[other], heading_);
    if (may_go_my_way && !is_held_up && 4 * velocity.x > 3 * speed_) return;
    // Its right is this unit's left only if it is coming the other way.
    mirrors_its_dodge_ =
        mirrors_its_dodge_ ||
        (local.x > 0 && conduct_.veer[other] < -kPoliteVeer && 2 * velocity.y > speed_);
    // Where it will be by the time they meet.
    const std::int32_t ticks =
        std::clamp((front_gap - clearance) / std::max(1, speed_ - velocity.x), 0, horizon_ticks_);
    // Its sidestep counts for little, or two who dodge each other would both leave off too soon.
    const Vec2 met = local + scale({velocity.x, velocity.y / 4}, ticks, 1);
    const std::int32_t berth = clearance + clearance / (type_.avoidance ? 8 : 16);
    if (length_squared(met) <= square(reach_ + berth))
      in_the_way_.push_back({met, berth, is_friend && footing == Footing::kResting});
  }

  void note_touch(Slot other, bool is_friend, Footing footing, bool is_oncoming,
                  bool is_dead_ahead) {
    touches_anyone_ = true;
    has_someone_ahead_ = has_someone_ahead_ || is_dead_ahead;
    if (!is_friend) {
      touches_enemy_ = true;
      ranks_from_enemy_ = 0;
      return;
    }
    // A friend who fights, or waits its turn to, has enemies before it too.
    const bool is_at_the_fight =
        extent_along(units_.facing[other], heading_) > 0 &&
        (footing == Footing::kFighting ||
         (conduct_.engaged[other] == raw(Engaged::kChasing) && !shoots(army_.type_of(other)) &&
          units_.stalled_ticks[other] >= army_.ticks_in_ms(kPatienceMs)));
    const std::int32_t ranks =
        conduct_.barred[other] != 0 ? conduct_.barred[other] : flag(is_at_the_fight && attacks());
    if (is_dead_ahead && !is_oncoming && ranks != 0)
      ranks_from_enemy_ = std::min(ranks_from_enemy_, ranks);
    if (conduct_.order.group[other] != conduct_.order.group[unit_]) {
      touches_passer_by_ = touches_passer_by_ || is_passing(other);
      if (units_.arrived[other] != 0 && units_.returns_left[other] == 0 &&
          conduct_.order.group[other] != 0 && is_passing(unit_))
        shoves_ = other;
    }
    touches_oncoming_ = touches_oncoming_ || is_oncoming;
    touches_stranger_ =
        touches_stranger_ || (units_.regiment[other] != units_.regiment[unit_] &&
                              footing != Footing::kFighting && !(is_at_the_fight && attacks()));
    touches_wall_of_friends_ =
        touches_wall_of_friends_ || footing == Footing::kHolding || footing == Footing::kResting;
    if (units_.arrived[other] != 0) {
      touches_resting_ = true;
      touches_resting_comrade_ =
          touches_resting_comrade_ || conduct_.order.group[other] == conduct_.order.group[unit_];
    }
    const std::int64_t gain = chases_ ? 0 : gain_from_trade(army_, unit_, other);
    if (gain > best_gain_ || (gain == best_gain_ && trade_with_ && other < *trade_with_)) {
      trade_with_ = other;
      best_gain_ = gain;
    }
  }

  bool is_blocked(std::int32_t veer, bool minds_those_at_rest) const {
    const Vec2 direction = veer_direction(veer);
    return std::ranges::any_of(in_the_way_, [&](const LookScratch::Body& body) {
      const std::int64_t berth = std::int64_t{body.berth} * kUnitLength;
      // Grazing a body that is already alongside does no harm.
      return (minds_those_at_rest || !body.would_make_way) &&
             std::abs(cross(direction, body.local)) < berth &&
             dot(direction, body.local) > berth / 8;
    });
  }

  // The least that is free, keeping to the side that it has begun on, and otherwise to the right.
  std::int32_t choose_veer() const {
    if (!is_blocked(0, true) || conduct_.slip_end_tick[unit_] > army_.now()) return 0;
    // Two who dodge to the same side would run off together, so the one on its left changes over.
    const std::int32_t begun =
        mirrors_its_dodge_ ? -std::abs(conduct_.veer[unit_]) : conduct_.veer[unit_];
    const std::int32_t side = begun > 0 ? 1 : -1;
    const auto is_free = [&](std::int32_t veer, bool minds_those_at_rest) {
      if (is_blocked(veer, minds_those_at_rest)) return false;
      const Vec2 end = position_ + along(rotate(heading_, veer_direction(veer)), reach_);
      return blockers_.is_bare() || blockers_.is_clear(position_, bounds::kWorld.nearest_to(end),
                                                       Probe::of(Walker::of(type_)));
    };
    for (std::int32_t size = 1; size <= kPoliteVeer; ++size) {
      if (is_free(side * size, true)) return side * size;
      if (begun == 0 && is_free(-side * size, true)) return -side * size;
    }
    if (!is_blocked(0, false)) return 0;
    for (std::int32_t size = 1; size <= kWidestVeer; ++size) {
      if (is_free(side * size, false)) return side * size;
      if (begun == 0 && is_free(-side * size, false)) return -side * size;
    }
    return 0;
  }

  bool slips(const CrowdVerdict& verdict, bool keeps_place) const {
    if (conduct_.slip_end_tick[unit_] > army_.now()) return is_passing_through_ && !touches_enemy_;
    if (verdict.barred != 0 || verdict.stops || is_held_in_place()) return false;
    // Those who fight hand to hand wait their turn, or the rear ranks would melt into the front.
    if (chases_) return touches_wall_of_friends_ && has_stalled_for(kStandingStallMs);
    if (keeps_place && touches_stranger_) return has_stalled_for(kPatienceMs);
    if (touches_oncoming_ && has_stalled_for(kOncomingStallMs)) return true;
    if (touches_wall_of_friends_ && has_stalled_for(kStandingStallMs)) return true;
    return touches_anyone_ && !has_someone_ahead_ && has_stalled_for(kJamStallMs) &&
           length_squared(units_.velocity[unit_]) <= square(speed_ / 32);
  }

  // Near its goal, it stops if somebody has taken that, or if it cannot get there.
  bool settles() const {
    const Leg leg = units_.leg_of(unit_);
    if (conduct_.course_of(unit_) == Course::kPlace || has_quarry(units_.order.task_of(unit_)))
      return false;
    if (conduct_.near_goal_ticks[unit_] >= army_.ticks_in_ms(kLongestApproachMs)) return true;
    if (touches_passer_by_) return false;
    if (leg != Leg::kDirect && leg != Leg::kFinal)
      return touches_resting_comrade_ && has_stalled_for(kJamStallMs) && !overlaps_friend_;
    if (overlaps_friend_) return false;
    const std::int64_t distance_squared = length_squared(aim_);
    const bool is_near =
        distance_squared <= square(std::int64_t{kNearGoalBounds} * type_.bound_subcm());
    if (touches_resting_comrade_ || (is_near && touches_resting_)) {
      if (has_stalled_for(kSettleStallMs)) return true;
      const bool is_beside = distance_squared <= square(6 * type_.bound_subcm());
      if ((is_beside || touches_resting_comrade_) && !trade_with_ && is_goal_taken()) return true;
    }
    return is_near && has_stalled_for(kJamStallMs) &&
           (touches_enemy_ || distance_squared <= square(2 * type_.bound_subcm()) ||
            length_squared(units_.velocity[unit_]) <= square(speed_ / 20)) &&
           (touches_anyone_ || distance_squared <= square(2 * type_.bound_subcm()));
  }

  // By one who has as good a right to it.
  bool is_goal_taken() const {
    const Vec2 goal = position_ + aim_;
    const auto nearby = list_bodies_near(Rect::around(goal, type_.radius_subcm), 0);
    return std::ranges::any_of(nearby, [&](const Census::Member* member) {
      const Slot other = slot_at(member->row);
      const std::int64_t room_squared =
          square((type_.radius_subcm + army_.body_of(other).radius_subcm) * 7 / 8);
      return units_.arrived[other] != 0 && length_squared(member->position - goal) < room_squared &&
             (units_.returns_left[other] == 0 ||
              length_squared(conduct_.post[other] - goal) < room_squared);
    });
  }

  const Army& army_;
  const Units& units_;
  const UnitConduct& conduct_;
  const Blockers& blockers_;
  const Sides& sides_;
  Slot unit_;
  const UnitType& type_;
  Vec2 position_;
  bool chases_;
  Vec2 aim_;
  Vec2 heading_;
  std::int32_t stalled_ticks_;
  std::int32_t speed_;
  std::int32_t horizon_ticks_;
  std::int32_t reach_ = 0;

  std::vector<const Census::Member*>& nearby_;
  std::vector<LookScratch::Body>& in_the_way_;
  bool sees_oncoming_ = false;
  bool mirrors_its_dodge_ = false;
  bool overlaps_friend_ = false;
  bool is_passing_through_ = false;  // a friend who is not going its way
  // These are of the bodies in front of it.
  bool touches_anyone_ = false;
  bool touches_enemy_ = false;
  bool touches_passer_by_ = false;
  bool touches_oncoming_ = false;
  bool touches_stranger_ = false;
  bool touches_wall_of_friends_ = false;
  bool touches_resting_ = false;
  bool touches_resting_comrade_ = false;
  bool has_someone_ahead_ = false;
  std::int32_t ranks_from_enemy_ = bounds::kAny.max;
  std::optional<Slot> shoves_;
  std::optional<Slot> trade_with_;
  std::int64_t best_gain_ = square(type_.radius_subcm);
};

}  // namespace

Vec2 veer_direction(std::int32_t veer) {
  const Vec2 left = kVeers[std::abs(veer)];
  return {left.x, veer < 0 ? -left.y : left.y};
}

CrowdVerdict look_round(const CrowdScene& scene, Slot unit, LookScratch& scratch) {
  return Look(scene, unit, scratch).finish();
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
