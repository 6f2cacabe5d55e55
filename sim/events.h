#pragma once

#include <cstdint>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

// The comments say what `unit`, `source` and the two places are.
enum class EventKind : std::uint8_t {
  kSpawn,              // unit appeared at `at`
  kStrike,             // source, at `from`, dealt an instant blow or a beam that ends at `at`
  kLaunch,             // source, at `from`, shot `object` toward `at`
  kImpact,             // source's projectile `object` ended at `at`, on unit if it struck one
  kHit,                // unit, at `at`, lost amount_milli to source's blow from `from`
  kDeath,              // unit died at `at`
  kObstacleHit,        // obstacle `object`, at `at`, lost amount_milli to source
  kObstacleDestroyed,  // obstacle `object`, centred on `at`, is gone
  // From rules version 2 on.
  kHeal,     // unit, at `at`, regained amount_milli from source
  kCast,     // source, at `from`, cast the ability `object` at `at`, and on unit if it has one
  kRout,     // the regiment `object` broke; unit is its first, and `at` its centre
  kRally,    // and likewise came back
  kBuilt,    // unit, or else obstacle `object`, at `at`, was finished
  kUpgrade,  // unit, a building at `at`, finished the upgrade `object`
};

// Something that happened in the last step. Events are output only: the same on every peer, but
// in no hash or snapshot. A type and team mean something only beside a UID other than 0.
struct Event {
  EventKind kind = EventKind::kSpawn;
  bool critical = false;
  Uid unit{};
  TypeId unit_type{};
  TeamId unit_team{};
  Uid source{};
  TypeId source_type{};
  TeamId source_team{};
  Vec2 at_subcm;
  Vec2 from_subcm;
  std::int32_t amount_milli = 0;
  std::int32_t object = 0;
  std::int32_t weapon = 0;  // the source's, for Scenario::weapon_of

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace phalanx::sim
