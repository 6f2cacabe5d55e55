#include "sim/movement/crowd_look.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sim/movement/progress.h"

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

// How long a unit is held up before it slips past oncoming friends, past those who stand, and out
// of a jam with nobody in front.
constexpr std::int32_t kOncomingStallMs = 600;
constexpr std::int32_t kStandingStallMs = 1'500;
constexpr std::int32_t kJamStallMs = 2'000;
constexpr std::int32_t kSettleStallMs = 1'000;
constexpr std::int32_t kLongestApproachMs = 12'000;

// The most bodies that make each kind of throng.
constexpr std::size_t kFewBodies = 14;
constexpr std::size_t kFewBodiesInAQueue = 6;
constexpr std::size_t kManyBodies = 24;

Throng throng_of(std::size_t bodies, bool queues) {
  if (bodies <= (queues ? kFewBodiesInAQueue : kFewBodies))
    return bodies == 0 ? Throng::kNobody : Throng::kFew;
  return bodies <= kManyBodies ? Throng::kMany : Throng::kDense;
}

class Look {
 public:
  Look(const CrowdScene& scene, const Onlooker& onlooker, LookScratch& scratch)
      : scene_(scene),
        army_(scene.army),
        units_(army_.state.units),
        conduct_(army_.troops.conduct),
        blockers_(scene.blockers),
        own_(onlooker),
        scratch_(scratch),
        seen_(survey_surroundings(scene, onlooker, scratch)) {}

  CrowdVerdict decide() const {
    const bool queues = own_.chases || own_.keeps_place || conduct_.barred[own_.unit] != 0;
    CrowdVerdict verdict{.unit = own_.unit,
                         .stops = !own_.chases && settles(),
                         .trade_with = seen_.trade_with,
                         .throng = throng_of(seen_.bodies, queues)};
    if (units_.order.straight[own_.unit] != 0) return verdict;
    if (own_.stalled_ticks > 0 && (seen_.touches_enemy || !seen_.touches_wall_of_friends) &&
        seen_.ranks_from_enemy < conduct_.barred.bounds().max)
      verdict.barred = seen_.ranks_from_enemy + 1;
    verdict.shoves = seen_.shoves;
    verdict.meets_traffic = seen_.sees_oncoming;
    if (!own_.keeps_place) verdict.veer = choose_veer();
    verdict.slips = slips(verdict);
    verdict.is_lost = !seen_.touches_anyone && !is_held_in_place() &&
                      has_stalled_for(kJamStallMs) && !blockers_.is_bare();
    return verdict;
  }

 private:
  bool has_stalled_for(std::int32_t milliseconds) const {
    return own_.stalled_ticks >= army_.ticks_in_ms(milliseconds);
  }
  bool is_held_in_place() const { return conduct_.breach[own_.unit] != 0 || own_.speed == 0; }

  bool is_blocked(std::int32_t veer, bool minds_those_at_rest) const {
    const Vec2 direction = veer_direction(veer);
    return std::ranges::any_of(seen_.in_the_way, [&](const BodyInTheWay& body) {
      const std::int64_t berth = std::int64_t{body.berth} * kUnitLength;
      // Grazing a body that is already alongside does no harm.
      return (minds_those_at_rest || !body.would_make_way) &&
             std::abs(cross(direction, body.local)) < berth &&
             dot(direction, body.local) > berth / 8;
    });
  }

  // The least that is free, keeping to the side that it has begun on, and otherwise to the right.
  std::int32_t choose_veer() const {
    if (!is_blocked(0, true) || conduct_.slip_end_tick[own_.unit] > army_.now()) return 0;
    // Two who dodge to the same side would run off together, so the one on its left changes over.
    const std::int32_t begun =
        seen_.mirrors_its_dodge ? -std::abs(conduct_.veer[own_.unit]) : conduct_.veer[own_.unit];
    const std::int32_t side = begun > 0 ? 1 : -1;
    const auto is_free = [&](std::int32_t veer, bool minds_those_at_rest) {
      if (is_blocked(veer, minds_those_at_rest)) return false;
      const Vec2 end =
          own_.position + along(rotate(own_.heading, veer_direction(veer)), own_.reach_subcm);
      return blockers_.is_bare() ||
             blockers_.is_clear(own_.position, bounds::kWorld.nearest_to(end),
                                Probe::of(Walker::of(own_.type)));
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

  bool slips(const CrowdVerdict& verdict) const {
    if (conduct_.slip_end_tick[own_.unit] > army_.now())
      return seen_.is_passing_through && !seen_.touches_enemy;
    if (verdict.barred != 0 || verdict.stops || is_held_in_place()) return false;
    // Those who fight hand to hand wait their turn, or the rear ranks would melt into the front.
    if (own_.chases) return seen_.touches_wall_of_friends && has_stalled_for(kStandingStallMs);
    if (own_.keeps_place && seen_.touches_stranger) return has_stalled_for(kPatienceMs);
    if (seen_.touches_oncoming && has_stalled_for(kOncomingStallMs)) return true;
    if (seen_.touches_wall_of_friends && has_stalled_for(kStandingStallMs)) return true;
    return seen_.touches_anyone && !seen_.has_someone_ahead && has_stalled_for(kJamStallMs) &&
           length_squared(units_.velocity[own_.unit]) <= square(own_.speed / 32);
  }

  // Near its goal, it stops if somebody has taken that, or if it cannot get there.
  bool settles() const {
    const Leg leg = units_.leg_of(own_.unit);
    if (own_.keeps_place || has_quarry(units_.order.task_of(own_.unit))) return false;
    if (conduct_.near_goal_ticks[own_.unit] >= army_.ticks_in_ms(kLongestApproachMs)) return true;
    if (seen_.touches_passer_by) return false;
    if (leg != Leg::kDirect && leg != Leg::kFinal)
      return seen_.touches_resting_comrade && has_stalled_for(kJamStallMs) &&
             !seen_.overlaps_friend;
    if (seen_.overlaps_friend) return false;
    const std::int64_t distance_squared = length_squared(own_.aim);
    const bool is_near =
        distance_squared <= square(std::int64_t{kNearGoalBounds} * own_.type.bound_subcm());
    if (seen_.touches_resting_comrade || (is_near && seen_.touches_resting)) {
      if (has_stalled_for(kSettleStallMs)) return true;
      const bool is_beside = distance_squared <= square(6 * own_.type.bound_subcm());
      if ((is_beside || seen_.touches_resting_comrade) && !seen_.trade_with &&
          is_goal_taken(scene_, own_, scratch_))
        return true;
    }
    return is_near && has_stalled_for(kJamStallMs) &&
           (seen_.touches_enemy || distance_squared <= square(2 * own_.type.bound_subcm()) ||
            length_squared(units_.velocity[own_.unit]) <= square(own_.speed / 20)) &&
           (seen_.touches_anyone || distance_squared <= square(2 * own_.type.bound_subcm()));
  }

  const CrowdScene& scene_;
  const Army& army_;
  const Units& units_;
  const UnitConduct& conduct_;
  const Blockers& blockers_;
  const Onlooker& own_;
  LookScratch& scratch_;
  Surroundings seen_;
};

}  // namespace

Vec2 veer_direction(std::int32_t veer) {
  const Vec2 left = kVeers[std::abs(veer)];
  return {left.x, veer < 0 ? -left.y : left.y};
}

CrowdVerdict look_round(const CrowdScene& scene, Slot unit, LookScratch& scratch) {
  const Onlooker onlooker(scene, unit);
  return onlooker.heading != Vec2{} ? Look(scene, onlooker, scratch).decide() : CrowdVerdict{unit};
}

}  // namespace phalanx::sim
