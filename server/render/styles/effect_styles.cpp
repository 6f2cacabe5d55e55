#include "server/render/styles/effect_styles.h"

#include <algorithm>
#include <string>

#include "server/render/styles/agent_styles.h"
#include "server/render/styles/lengths.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::render {
namespace {

using frames::EffectRole;

struct EffectDefaults {
  std::string name;  // empty for no effect, though the rest still suits one that a scenario names
  std::uint32_t rgb = 0xffffff;
  float radius_cm = 0;
  float height_cm = 0;
  float duration_s = 0;
};

EffectDefaults blast_of(const sim::Weapon& weapon) {
  return {"blast", 0xff9a3c, to_cm(weapon.area_radius_subcm), 0, 0.6F};
}

EffectDefaults projectile_of(const sim::Weapon& weapon) {
  if (weapon.area == sim::DamageArea::kRadial) return {"boulder", 0x8d8578, 45};
  if (weapon.delivery == sim::Delivery::kHoming) return {"bolt", 0x8fd8ff, 25};
  return {"arrow", 0xe8dcb8, 40};
}

EffectDefaults strike_of(const sim::UnitType& type, const sim::Weapon& weapon, float height_cm) {
  if (weapon.area == sim::DamageArea::kRadial) return blast_of(weapon);
  if (weapon.area == sim::DamageArea::kBeam || strikes_from_afar(type)) {
    return {"beam", 0xbfe8ff, std::max(5.0F, to_cm(weapon.area_radius_subcm)), height_cm, 0.25F};
  }
  return {"", 0xffffff, to_cm(type.radius_subcm), height_cm, 0.2F};
}

EffectDefaults defaults_for(EffectRole role, const sim::UnitType& type,
                            const frames::AgentStyle& agent) {
  const sim::Weapon weapon = type.weapon.value_or(sim::Weapon{});
  const float body_cm = agent.radius_cm + agent.half_length_cm;
  const float feet_cm = agent.relative.location.z;
  const float waist_cm = feet_cm + agent.height_cm / 2;
  const float weapon_cm = weapon_height_cm(agent);
  switch (role) {
    case EffectRole::kProjectile:
      return projectile_of(weapon);
    case EffectRole::kTrail:
      return {"trail", 0xfff4d8, projectile_of(weapon).radius_cm};
    case EffectRole::kAura:
      return {"", 0xffe9a8, 1.5F * body_cm, feet_cm};
    case EffectRole::kBurning:
      return {"fire", 0xff7a1c, 1.2F * body_cm, waist_cm};
    case EffectRole::kSlowed:
      return {"frost", 0x9fdcff, 1.2F * body_cm, feet_cm};
    case EffectRole::kSpawn:
      return {"spawn", 0xd8f0ff, 1.5F * body_cm, feet_cm, 0.5F};
    case EffectRole::kStrike:
      return strike_of(type, weapon, weapon_cm);
    case EffectRole::kLaunch:
      return {"", 0xffffff, agent.radius_cm, weapon_cm, 0.2F};
    case EffectRole::kImpact:
      return weapon.area == sim::DamageArea::kRadial
                 ? blast_of(weapon)
                 : EffectDefaults{"dust", 0xc8b890, 30, 0, 0.4F};
    case EffectRole::kHit:
      return {"sparks", 0xffe08a, agent.radius_cm, weapon_cm, 0.25F};
    case EffectRole::kDeath:
      return {"death", 0x8a2a22, 1.5F * body_cm, feet_cm, 0.7F};
    case EffectRole::kHeal:
      return {"heal", kHealingRgb, 1.2F * body_cm, waist_cm, 0.6F};
  }
  return {};
}

frames::EffectStyle dress(const EffectDefaults& defaults,
                          const frames::Presentation& presentation) {
  const auto found = presentation.effects.find(defaults.name);
  const frames::EffectLook look =
      found == presentation.effects.end() ? frames::EffectLook{} : found->second;
  const float radius_cm = look.radius_cm.value_or(defaults.radius_cm);
  return {.name = defaults.name,
          .colour = look.colour.value_or(frames::colour_from_rgb(defaults.rgb)),
          .duration_s = look.duration_s.value_or(defaults.duration_s),
          .relative = {.location = look.offset_cm.value_or(frames::Vec3{0, 0, defaults.height_cm}),
                       .scale = {radius_cm, radius_cm, radius_cm}},
          .server_interpolated = look.server_interpolated};
}

// A look under a weapon's own name colours all that the weapon shows.
void mark_as_shown_by(const sim::Weapon& weapon, const frames::Presentation& presentation,
                      frames::EffectStyle& style) {
  style.weapon = weapon.name;
  const auto found = presentation.effects.find(weapon.name);
  if (found != presentation.effects.end())
    style.colour = found->second.colour.value_or(style.colour);
}

std::uint32_t rgb_of_ability(const sim::Weapon& effect) {
  if (effect.damage_milli > 0) return 0xff9a3c;
  return effect.heal_milli > 0 ? kHealingRgb : 0xc9a6ff;
}

}  // namespace

bool belongs_to_weapon(EffectRole role) {
  using enum EffectRole;
  return role == kProjectile || role == kTrail || role == kStrike || role == kLaunch ||
         role == kImpact;
}

float weapon_height_cm(const frames::AgentStyle& agent) {
  return agent.relative.location.z + 0.7F * agent.height_cm;
}

std::optional<frames::EffectStyle> make_effect_style(EffectRole role, const sim::UnitType& type,
                                                     const frames::TypeLook& look,
                                                     const frames::AgentStyle& agent,
                                                     const frames::Presentation& presentation,
                                                     int tick_rate_hz) {
  const bool on_projectile = role == EffectRole::kProjectile || role == EffectRole::kTrail;
  const bool shoots = type.weapon && type.weapon->delivery != sim::Delivery::kInstant;
  if (!shoots && (on_projectile || role == EffectRole::kLaunch || role == EffectRole::kImpact)) {
    return std::nullopt;
  }
  EffectDefaults defaults = defaults_for(role, type, agent);
  defaults.name = look.effects[sim::raw(role)].value_or(defaults.name);
  if (defaults.name.empty()) return std::nullopt;

  frames::EffectStyle style = dress(defaults, presentation);
  if (type.weapon && belongs_to_weapon(role)) mark_as_shown_by(*type.weapon, presentation, style);
  if (role > EffectRole::kSlowed) return style;
  style.interpolation = agent.interpolation;
  if (on_projectile) {
    const std::int64_t subcm_per_tick = type.weapon->projectile_speed_subcm_per_tick;
    style.interpolation.snap_cm = to_cm(subcm_per_tick * tick_rate_hz);
    style.interpolation.enabled = 1;
  } else {
    style.parent_scale = agent.scale;
  }
  return style;
}

std::optional<frames::EffectStyle> make_ability_style(EffectRole role, const sim::UnitType& caster,
                                                      const frames::AgentStyle& agent,
                                                      const frames::Presentation& presentation,
                                                      int tick_rate_hz) {
  if (!belongs_to_weapon(role)) return std::nullopt;
  const sim::Weapon& effect = caster.weapon.value();
  frames::TypeLook look;
  look.effects[sim::raw(EffectRole::kProjectile)] = "bolt";
  if (effect.area == sim::DamageArea::kRadial && effect.damage_milli == 0) {
    for (const EffectRole blast : {EffectRole::kStrike, EffectRole::kImpact}) {
      look.effects[sim::raw(blast)] = effect.heal_milli > 0 ? "heal" : "cast";
    }
  }
  auto style = make_effect_style(role, caster, look, agent, presentation, tick_rate_hz);
  if (!style) return std::nullopt;
  style->colour = dress({style->name, rgb_of_ability(effect)}, presentation).colour;
  mark_as_shown_by(effect, presentation, *style);
  return style;
}

frames::EffectStyle make_cast_style(const sim::Weapon& effect, const frames::AgentStyle& agent,
                                    const frames::Presentation& presentation) {
  const float body_cm = agent.radius_cm + agent.half_length_cm;
  frames::EffectStyle style = dress(
      {"cast", rgb_of_ability(effect), 2 * body_cm, agent.relative.location.z, 0.5F}, presentation);
  mark_as_shown_by(effect, presentation, style);
  return style;
}

frames::EffectStyle make_rubble_style(const frames::Presentation& presentation) {
  return dress({"rubble", 0xa89a80, 400, 0, 1.2F}, presentation);
}

}  // namespace phalanx::render
