#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/rules/unit_type.h"

// The parts that a studio builds its own game from. All of them need rules version 2.
namespace phalanx::sim {

// Each team has its own stock.
struct Resource {
  std::string name;
  std::int32_t start_milli = 0;
  std::int32_t income_milli_per_s = 0;
  std::int32_t max_milli = bounds::kStockMilli.max;

  friend bool operator==(const Resource&, const Resource&) = default;
};

// What a status does when a unit that has it gets it again.
enum class Stacking : std::uint8_t {
  kRefresh,  // its time starts again
  kExtend,   // the times add up
  kStack,    // it gains a stack, and its time starts again
  kKeep,     // nothing
};

// Changes a unit's stats for a time. Each stack applies the factors and the sums once more.
struct Status {
  std::string name;
  std::int32_t duration_ticks = 0;  // 0: for good
  Stacking stacking = Stacking::kRefresh;
  std::int32_t max_stacks = 1;
  std::vector<TypeId> types;  // that can have it; none means all

  std::int32_t speed_milli = kMilli;
  std::int32_t damage_milli = kMilli;
  std::int32_t attack_rate_milli = kMilli;  // 0: it cannot attack or cast
  std::int32_t range_milli = kMilli;
  std::int32_t damage_taken_milli = kMilli;

  std::int32_t health_milli_per_tick = 0;
  std::int32_t morale_milli = 0;
  Amounts income_milli_per_s;

  friend bool operator==(const Status&, const Status&) = default;
};

enum class AbilityTarget : std::uint8_t { kSelf, kUnit, kPoint };

struct Ability {
  std::string name;
  AbilityTarget target = AbilityTarget::kSelf;
  Weapon effect;  // with the ability's range and cooldown
  Amounts price_milli;
  bool automatic = false;
  bool together = false;  // every selected unit casts at a unit or a point, and not just one
  std::optional<TypeId> summon;
  std::int32_t summon_count = 1;

  friend bool operator==(const Ability&, const Ability&) = default;
};

// Gives a team's units a status for good. It has a level for each of that status's stacks.
struct Upgrade {
  std::string name;
  StatusId status{};
  Amounts price_milli;
  std::int32_t build_ticks = 0;

  friend bool operator==(const Upgrade&, const Upgrade&) = default;
};

struct ScriptFile {
  std::string name;  // as messages call it
  std::string source;

  friend bool operator==(const ScriptFile&, const ScriptFile&) = default;
};

}  // namespace phalanx::sim
