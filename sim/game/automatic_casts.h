#pragma once

#include <vector>

#include "sim/game/casting.h"
#include "sim/sight/census.h"

namespace phalanx::sim {

// Has units cast their automatic abilities at the nearest unit in range that it would be of use on.
// They look as often as they look for a target, and never walk anywhere for it.
class AutomaticCasts {
 public:
  AutomaticCasts(const GameParts& parts, Casting& casting);

  void update(const Sight& sight);

 private:
  struct Habit {
    AbilityId ability{};
    std::vector<bool> by_type;
  };

  void follow(const Habit& habit, const Sight& sight);
  bool calls_for(const Ability& ability, Slot unit) const;
  void take_census(const Ability& ability);
  std::optional<Slot> nearest_subject(Slot caster, AbilityId id, const Sight& sight);

  GameParts parts_;
  Casting& casting_;
  std::vector<Habit> habits_;
  std::int32_t largest_bound_subcm_ = 0;
  Census census_;  // with a side for each alliance
  std::vector<std::uint16_t> sides_;
  std::vector<Census::NearCell> near_;
};

}  // namespace phalanx::sim
