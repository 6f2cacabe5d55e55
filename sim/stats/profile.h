#pragma once

#include <array>
#include <cstdint>

#include "sim/rules/scenario.h"

namespace phalanx::sim {

// All that makes a unit's stats differ from those of the next.
struct Circumstances {
  TypeId type{};
  std::int32_t weapon = 0;          // that it wields
  std::uint32_t spent_weapons = 0;  // a bit for each that has no ammunition left
  bool is_unfinished = false;
  std::array<std::uint8_t, bounds::kMaxStatuses> stacks{};

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the comparison is made with.
  friend auto operator<=>(const Circumstances&, const Circumstances&) = default;
};

// A unit's stats as they are just now. All who are in the same circumstances share one.
struct Profile {
  Profile(const Scenario& scenario, const Circumstances& circumstances);

  // Its `weapon` is the wielded one, with statuses applied. The target layers and the minimum range
  // are the widest of all usable weapons, since the unit will draw whichever fits its target.
  UnitType type;
  std::int32_t weapon = 0;
  std::uint64_t status_bits = 0;
  bool can_act = true;  // otherwise it has no weapon, and casts nothing
  bool is_unfinished = false;

  std::int32_t speed_milli = kMilli;
  std::int32_t damage_milli = kMilli;
  std::int32_t range_milli = kMilli;
  std::int32_t damage_taken_milli = kMilli;
  std::int32_t health_milli_per_tick = 0;
  std::int32_t morale_milli = 0;
};

}  // namespace phalanx::sim
