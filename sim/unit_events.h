#pragma once

#include "sim/events.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

inline Event event_about(EventKind kind, const Units& units, Slot unit) {
  return {.kind = kind,
          .unit = units.uid(unit),
          .unit_type = units.type_of(unit),
          .unit_team = units.team_of(unit),
          .at_subcm = units.position[unit]};
}

}  // namespace phalanx::sim
