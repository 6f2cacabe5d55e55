#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/frames/map.h"
#include "protocol/frames/presentation.h"
#include "protocol/frames/setup.h"
#include "protocol/frames/subscription.h"
#include "sim/rules/scenario.h"

namespace phalanx::render {

// Indexes Setup::popup_styles.
enum class PopupKind : std::uint8_t { kDamage, kCritical, kObstacle, kHeal };

// The effects of a unit type with its first weapon, of one of its other weapons, or of an ability.
struct EffectSet {
  // Each indexes Setup::effect_styles.
  std::array<std::optional<std::uint16_t>, frames::kEffectRoleNames.size()> effects;
  bool strike_is_beam = false;

  std::optional<std::uint16_t> effect(frames::EffectRole role) const {
    return effects[sim::raw(role)];
  }
};

struct TypeStyles : EffectSet {
  std::vector<EffectSet> other_weapons;
  bool popups = true;
  std::int32_t popup_offset_cm = 0;
  std::int32_t launch_height_subcm = 0;
};

struct AbilityStyles : EffectSet {
  std::uint16_t cast = 0;
};

// A scenario with its presentation, and every gap in that filled from the rules.
struct StyleBook {
  StyleBook(sim::Scenario rules, const frames::Presentation& presentation);

  // A spectator's, without delay, with the shapes in the form that the subscription asks for.
  frames::Setup setup_for(const frames::Subscription& subscription) const;
  // `weapon` is as for Scenario::weapon_of.
  const EffectSet& effects_of(sim::TypeId type, std::int32_t weapon) const;

  sim::Scenario scenario;
  std::shared_ptr<const frames::Map> map;  // null without one
  frames::Setup setup;                     // without the map's layout, outlines and the catalogue
  frames::Catalogue catalogue;
  std::vector<TypeStyles> types;
  std::vector<AbilityStyles> abilities;
  bool shows_healing = false;
  bool has_weapon_or_status_bits = false;  // in any agent's status word
  std::uint16_t rubble = 0;                // the effect of a destroyed obstacle
  bool fog_of_war = true;
  float idle_batch_s = -1;
  std::vector<float> lod_distances_cm;
};

}  // namespace phalanx::render
