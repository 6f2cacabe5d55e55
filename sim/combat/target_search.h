#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/combat/attack.h"
#include "sim/combat/claims.h"
#include "sim/navigation/reachability.h"
#include "sim/orders/assignment.h"
#include "sim/sight/sides.h"
#include "sim/sight/sight.h"

namespace phalanx::sim {

// How many of one type find room to strike one of another.
std::int32_t room_around(const UnitType& target, const UnitType& attacker);

inline bool has_weapons(const Scenario& scenario) {
  return std::ranges::any_of(scenario.types,
                             [](const UnitType& type) { return type.weapon.has_value(); });
}

// How near the shafts of two bodies must be for a blow, on level ground.
inline std::int32_t reach_subcm(const UnitType& attacker, const UnitType& target) {
  return attacker.radius_subcm + target.radius_subcm + attacker.weapon->range_subcm;
}

// What a unit is looking for.
struct Quest {
  Slot seeker{};
  Slot present_target = kNoUnit;
  bool had_no_target = false;  // as opposed to having just lost one
  bool waits = false;  // behind others or in its place, so that any enemy will do among the far
  bool may_chase = false;
  Vec2 post;
  std::int32_t leash_subcm = 0;
  // A shooter that is about to draw avoids the doomed, and may scatter its choice.
  bool draws = false;
  bool scatters = false;
  bool is_thorough = false;  // behind a hidden enemy, it tries every square
  std::int32_t round = 0;
  // Under an order to attack, it has no leash, and wants only those of this regiment, if any.
  // Others count only if they are near enough to bar its way.
  bool is_ordered = false;
  std::int32_t regiment = 0;
  bool minds_others = true;
};

struct TargetChoice {
  Slot target = kNoUnit;
  bool in_reach = false;
  bool in_sight = false;      // as opposed to being about to come in sight
  bool may_chase = false;     // it is within the leash
  bool shot_blocked = false;  // it is near enough, but a blow would not get there
  bool roundabout = false;    // the straight way to it is shut
  bool was_taken = false;     // it had no room for another fighter, or was doomed
};

// One worker's means to choose a target: the nearest enemy that can be seen and got at, counting
// one that is taken or lies round a corner as further off. It weighs every enemy that is near, and
// only a few of each square of the census that is far.
class alignas(64) TargetSearch {
 public:
  TargetSearch(const Army& army, const Sides& sides, const Claims& claims, SectorCache& sectors);

  TargetChoice choose(const Quest& quest, const Sight& sight);
  // The nearest enemy within this distance that can be seen, and could come to strike it by hand.
  Slot nearest_threat(Slot seeker, std::int32_t within_subcm, const Sight& sight);
  bool can_get_at(Slot seeker, Slot target);
  bool has_room_to_flee(Slot seeker, Slot threat) const;

 private:
  struct Candidate {
    Slot unit = kNoUnit;
    std::int64_t score = 0;
    bool in_reach = false;
    bool in_sight = false;
    bool may_chase = false;
    bool is_taken = false;
  };
  struct Seeker;

  std::optional<Candidate> rate(const Seeker& seeker, const Census::Member& member,
                                std::int64_t to_beat) const;
  void weigh_claims(const Seeker& seeker, Candidate& candidate) const;
  bool is_far(const Seeker& seeker, const Census::Cell& cell) const;
  Candidate best_of_all(const Seeker& seeker, const Census::Cell& cell, Candidate leader) const;
  Candidate best_of(const Seeker& seeker, const Census::Cell& cell, Candidate leader) const;
  Candidate best_of_a_few(const Seeker& seeker, std::span<const Census::Member> members,
                          Candidate leader) const;
  Candidate rate_present_target(const Seeker& seeker) const;
  void look_past(const Seeker& seeker, Slot tried, TargetChoice& choice, std::int64_t& best);
  static std::int32_t furthest_gap_subcm(const Seeker& seeker, std::int64_t best,
                                         std::int32_t high_ground_subcm);
  // Calls visit(cell) for the nearest cells that could hold a score under `best`, which may fall.
  template <class Visit>
  void for_each_cell(const Seeker& seeker, const std::int64_t& best, const Visit& visit);
  void try_candidate(const Seeker& seeker, Candidate candidate, TargetChoice& choice,
                     std::int64_t& best);

  Army army_;
  const Sides& sides_;
  const Claims& claims_;
  const Blockers& blockers_;
  Reachability reachability_;
  std::int32_t top_speed_subcm_per_tick_ = 0;
  std::vector<Census::NearCell> near_;
};

}  // namespace phalanx::sim
