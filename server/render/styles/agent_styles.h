#pragma once

#include "protocol/frames/presentation.h"
#include "sim/rules/unit_type.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::render {

// Whether its blows cross a distance that a viewer would expect to see something cross.
bool strikes_from_afar(const sim::UnitType& type);

frames::AgentStyle make_agent_style(const sim::UnitType& type, const frames::TypeLook& look,
                                    int tick_rate_hz);

}  // namespace phalanx::render
