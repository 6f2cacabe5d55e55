#pragma once

#include <optional>

#include "protocol/frames/presentation.h"
#include "sim/rules/unit_type.h"

namespace phalanx::render {

// How far above the ground a type's weapon is.
float weapon_height_cm(const frames::AgentStyle& agent);

// None if the type shows nothing in this role.
std::optional<frames::EffectStyle> make_effect_style(
    frames::EffectRole role, const sim::UnitType& type, const frames::TypeLook& look,
    const frames::AgentStyle& agent, const frames::Presentation& presentation, int tick_rate_hz);

frames::EffectStyle make_rubble_style(const frames::Presentation& presentation);

}  // namespace phalanx::render
