#pragma once

#include <optional>

#include "protocol/frames/presentation.h"
#include "sim/rules/unit_type.h"

namespace phalanx::render {

inline constexpr std::uint32_t kHealingRgb = 0x6ee87a;

// Whether the role shows a weapon's work, and not the unit.
bool belongs_to_weapon(frames::EffectRole role);

// How far above the ground a type's weapon is.
float weapon_height_cm(const frames::AgentStyle& agent);

// None if the type shows nothing in this role.
std::optional<frames::EffectStyle> make_effect_style(
    frames::EffectRole role, const sim::UnitType& type, const frames::TypeLook& look,
    const frames::AgentStyle& agent, const frames::Presentation& presentation, int tick_rate_hz);

// The caster's weapon is the ability's effect, under the ability's name.
std::optional<frames::EffectStyle> make_ability_style(frames::EffectRole role,
                                                      const sim::UnitType& caster,
                                                      const frames::AgentStyle& agent,
                                                      const frames::Presentation& presentation,
                                                      int tick_rate_hz);
frames::EffectStyle make_cast_style(const sim::Weapon& effect, const frames::AgentStyle& agent,
                                    const frames::Presentation& presentation);

frames::EffectStyle make_rubble_style(const frames::Presentation& presentation);

}  // namespace phalanx::render
