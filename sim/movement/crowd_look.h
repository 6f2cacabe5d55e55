#pragma once

#include <optional>

#include "sim/movement/surroundings.h"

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

// It changes nothing, so all units can look at once.
CrowdVerdict look_round(const CrowdScene& scene, Slot unit, LookScratch& scratch);

}  // namespace phalanx::sim
