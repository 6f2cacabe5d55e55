#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/rules/bounds.h"
#include "sim/rules/order.h"

namespace phalanx::sim {

// Layers are bits. A body meets the bodies, obstacles and terrain that share one with it.
inline constexpr std::int32_t kGroundLayer = 1;
inline constexpr std::int32_t kAirLayer = 2;
inline constexpr std::int32_t kAllLayers = bounds::kLayers.max;

enum class Delivery : std::uint8_t { kInstant, kStraight, kBallistic, kHoming };

// A beam runs from the attacker through its target to the end of its range, and must be instant.
enum class DamageArea : std::uint8_t { kPoint, kRadial, kBeam };

// Whom a blow or an aura acts on. Friends include the unit that it comes from.
enum class Affects : std::uint8_t { kEnemies, kFriends, kAll };

// In thousandths, by resource; 0 past the end.
using Amounts = std::vector<std::int32_t>;

struct Weapon {
  std::int32_t damage_milli = 0;
  std::int32_t damage_type = 0;     // indexes Scenario::damage_types
  std::int32_t range_subcm = 0;     // from surface to surface
  std::int32_t cooldown_ticks = 1;  // from one blow to the next, the wind-up included
  std::int32_t windup_ticks = 0;
  std::int32_t target_layers = kAllLayers;

  Delivery delivery = Delivery::kInstant;
  std::int32_t projectile_speed_subcm_per_tick = bounds::kProjectileSpeedSubcmPerTick.min;
  std::int32_t scatter_subcm = 0;  // how far a projectile's aim may stray, on each axis

  DamageArea area = DamageArea::kPoint;
  std::int32_t area_radius_subcm = 0;  // of a blast, or half a beam's width

  std::int32_t critical_chance_milli = 0;
  std::int32_t critical_multiplier_milli = 2 * kMilli;
  std::int32_t knockback_subcm_per_tick = 0;  // for a mass of 1 or less; heavier bodies get less
  std::int32_t burn_milli_per_tick = 0;       // damage over time, before armour
  std::int32_t burn_ticks = 0;
  std::int32_t slow_milli = 0;  // the share of its speed that the victim loses
  std::int32_t slow_ticks = 0;

  // From rules version 2 on.
  std::int32_t cooldown_remainder_q16 = 0;  // what rounding to cooldown_ticks lost, in 65,536ths
  std::int32_t muzzle_height_subcm = 0;     // 0: that of the eyes
  std::int32_t charge_milli = 0;  // a charge's added damage, for each unit of mass times m/s
  std::int32_t brace_milli =
      0;  // above 0: it stops a charge at its front, and deals back this share

  std::string name;             // may be empty
  std::int32_t ammunition = 0;  // 0: it needs none
  std::int32_t min_range_subcm = 0;
  std::int32_t arc_q16 = kFullTurnQ16;  // its whole width, centred on the facing
  std::vector<StatusId> statuses;       // that it gives to those it hits
  std::int32_t heal_milli = 0;          // this and the next are for abilities
  Affects affects = Affects::kEnemies;

  friend bool operator==(const Weapon&, const Weapon&) = default;
};

// Keeps a status on the units whose centres are near enough.
struct Aura {
  StatusId status{};
  std::int32_t radius_subcm = 0;
  Affects affects = Affects::kFriends;

  friend bool operator==(const Aura&, const Aura&) = default;
};

// A regiment's morale is its level, less its losses and its shock, plus what statuses give.
struct MoraleRules {
  std::int32_t level_milli = 100 * kMilli;
  std::int32_t losses_milli = 150 * kMilli;  // what the loss of all its units would take, for good
  std::int32_t flank_milli = 40 * kMilli;    // the shock of a blow in the flank of each unit
  std::int32_t rear_milli = 80 * kMilli;
  std::int32_t panic_milli = 15 * kMilli;  // the shock of a friend's rout within safe_subcm
  std::int32_t recovery_milli_per_tick = 0;
  std::int32_t rally_milli = 40 * kMilli;       // it rallies at this morale,
  std::int32_t safe_subcm = bounds::cm(3'000);  // with no enemy this near to its centre

  friend bool operator==(const MoraleRules&, const MoraleRules&) = default;
};

struct UnitType {
  std::string name;
  std::int32_t radius_subcm = 0;
  std::int32_t half_length_subcm = 0;  // above 0: a capsule along its facing
  std::int32_t mass_milli = kMilli;
  bool immovable = false;
  std::int32_t layers = kGroundLayer;

  std::int32_t speed_subcm_per_tick = 0;
  std::int32_t acceleration_subcm_per_tick2 = 0;
  std::int32_t turn_q16_per_tick = bounds::kTurnQ16PerTick.max;
  bool avoidance = false;

  std::int32_t health_milli = 100 * kMilli;
  std::vector<std::int32_t> armour_milli;  // the share stopped, by damage type; 0 past the end
  std::int32_t sight_subcm = 0;
  std::optional<Weapon> weapon;
  std::int32_t corpse_ticks = 0;
  std::int32_t cost = 1;  // against a team's spawn budget

  // From rules version 2 on.
  std::int32_t height_subcm = 0;      // 0: four and a half radii
  std::int32_t eye_height_subcm = 0;  // 0: the body's height
  std::int32_t shield_milli = 0;      // the share stopped of a blow from within the shield's arc
  std::int32_t shield_arc_q16 = kFullTurnQ16 / 3;  // its whole width, centred on the facing
  std::int32_t leash_subcm = 0;  // how far it chases; 0: one and a half sights, and at least 20 m
  Stance stance = Stance::kDefensive;  // that its units start in

  std::vector<Weapon> other_weapons;  // after `weapon`, in order of preference
  std::vector<Aura> auras;
  std::vector<AbilityId> abilities;
  std::optional<MoraleRules> morale;
  Amounts price_milli;   // of one unit
  Amounts bounty_milli;  // for the enemy that struck it last
  Amounts income_milli_per_s;
  std::int32_t build_ticks = 0;  // of a squad in a queue, or of a building where it is placed
  std::int32_t squad_size = 1;   // the units that one place in a queue makes
  std::vector<TypeId> trains;
  std::vector<UpgradeId> researches;

  std::int32_t weapon_count() const {
    return weapon ? 1 + static_cast<std::int32_t>(other_weapons.size()) : 0;
  }
  const Weapon& weapon_at(std::int32_t index) const {
    return index == 0 ? weapon.value() : other_weapons[index - 1];
  }

  // No point of the body is further than this from its centre.
  std::int32_t bound_subcm() const { return radius_subcm + half_length_subcm; }

  friend bool operator==(const UnitType&, const UnitType&) = default;
};

}  // namespace phalanx::sim
