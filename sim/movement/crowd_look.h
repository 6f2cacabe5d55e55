#pragma once

#include <optional>
#include <vector>

#include "sim/combat/engagement.h"
#include "sim/movement/pace.h"
#include "sim/navigation/blockers.h"
#include "sim/orders/assignment.h"
#include "sim/sight/sides.h"

namespace phalanx::sim {

// The direction that lies so many steps of a veer to the left of +x.
Vec2 veer_direction(std::int32_t veer);

// What a unit's look at the bodies around it has come to.
struct CrowdVerdict {
  Slot unit{};
  std::int32_t veer = 0;
  std::int32_t barred = 0;  // above 0: enemies are in its way, so many ranks ahead
  bool slips = false;       // through its friends
  bool is_lost = false;     // nobody holds it up, so a wall must
  bool stops = false;
  bool meets_traffic = false;
  std::optional<Slot> trade_with;
  std::optional<Slot> shoves;  // one who had given up going back to its place
  Throng throng = Throng::kNobody;
};

// What a look takes in.
struct CrowdScene {
  const Army& army;
  const Blockers& blockers;
  const Sides& sides;
  const Paces& paces;
  const Engagements& engagements;
};

// One worker's room for the lists of a look.
struct alignas(64) LookScratch {
  // As the one who looks will meet it, with x along its way.
  struct Body {
    Vec2 local;
    std::int32_t berth = 0;
    bool would_make_way = false;
  };

  std::vector<const Census::Member*> nearby;
  std::vector<Body> in_the_way;
};

// It changes nothing, so all units can look at once.
CrowdVerdict look_round(const CrowdScene& scene, Slot unit, LookScratch& scratch);

// The fall in the sum of squared distances to go, if two units swapped goals; 0 if they may not. As
// each trade lowers that sum, trading ends.
std::int64_t gain_from_trade(const Army& army, Slot unit, Slot other);

}  // namespace phalanx::sim
