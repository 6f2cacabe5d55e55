#pragma once

#include <vector>

#include "sim/game/game_parts.h"
#include "sim/math/placed_shape.h"

namespace phalanx::sim {

// Keeps up the statuses of auras and of the ground. Each source renews its status twice a second,
// for a second.
class StatusSources {
 public:
  explicit StatusSources(const GameParts& parts);

  void update();

 private:
  struct Patch {
    std::vector<PlacedShape> pieces;
    std::int32_t layers = 0;
    StatusId status{};
  };

  void radiate(Slot bearer) const;
  void spread(const Patch& patch) const;

  GameParts parts_;
  std::int32_t period_ticks_;
  bool has_auras_ = false;
  bool has_grounds_ = false;
  std::vector<Patch> patches_;
};

}  // namespace phalanx::sim
