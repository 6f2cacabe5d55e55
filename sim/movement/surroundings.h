#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/combat/engagement.h"
#include "sim/movement/pace.h"
#include "sim/navigation/blockers.h"
#include "sim/sight/sides.h"

// What a unit on its way sees of the bodies around it.
namespace phalanx::sim {

// Friends at rest would make way, so they are worth only so wide a veer.
inline constexpr std::int32_t kPoliteVeer = 3;

// What a look takes in.
struct CrowdScene {
  const Army& army;
  const Blockers& blockers;
  const Sides& sides;
  const Paces& paces;
  const Engagements& engagements;
};

// The unit that looks.
struct Onlooker {
  Onlooker(const CrowdScene& scene, Slot slot);

  bool looks_far() const { return !chases && !keeps_place && stalled_ticks == 0; }

  Slot unit;
  const UnitType& type;
  Vec2 position;
  bool chases;  // or flees
  bool keeps_place;
  Vec2 aim;
  Vec2 heading;
  std::int32_t stalled_ticks;
  std::int32_t speed;
  std::int32_t horizon_ticks;
  std::int32_t reach_subcm = 0;  // how far ahead a body is in its way
};

// A body as the onlooker will meet it, with x along its way.
struct BodyInTheWay {
  Vec2 local;
  std::int32_t berth = 0;
  bool would_make_way = false;
};

struct Surroundings {
  std::size_t bodies = 0;
  std::span<const BodyInTheWay> in_the_way;  // until the next look with the same scratch
  bool sees_oncoming = false;
  bool mirrors_its_dodge = false;  // somebody is dodging it to the same side
  bool overlaps_friend = false;
  bool is_passing_through = false;  // a friend who is not going its way

  // These are of the bodies in front of it.
  bool touches_anyone = false;
  bool touches_enemy = false;
  bool touches_passer_by = false;
  bool touches_oncoming = false;
  bool touches_stranger = false;
  bool touches_wall_of_friends = false;
  bool touches_resting = false;
  bool touches_resting_comrade = false;
  bool has_someone_ahead = false;
  std::int32_t ranks_from_enemy = bounds::kAny.max;
  std::optional<Slot> shoves;  // one who had given up going back to its place
  std::optional<Slot> trade_with;
};

// One worker's room for the lists of a look.
struct alignas(64) LookScratch {
  struct Sighting {
    Slot unit{};
    Vec2 local;
  };

  std::vector<const Census::Member*> nearby;
  std::vector<Sighting> in_view;
  std::vector<BodyInTheWay> in_the_way;
};

Surroundings survey_surroundings(const CrowdScene& scene, const Onlooker& onlooker,
                                 LookScratch& scratch);

// Whether somebody who has as good a right to it stands on the onlooker's goal.
bool is_goal_taken(const CrowdScene& scene, const Onlooker& onlooker, LookScratch& scratch);

// The fall in the sum of squared distances to go, if two units swapped goals; 0 if they may not. As
// each trade lowers that sum, trading ends.
std::int64_t gain_from_trade(const Army& army, Slot unit, Slot other);

}  // namespace phalanx::sim
