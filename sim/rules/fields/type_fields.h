#pragma once

#include "sim/rules/fields/field.h"
#include "sim/rules/unit_type.h"

namespace phalanx::sim::fields {

template <>
inline constexpr auto kFields<Weapon> = std::tuple{
    field(&Weapon::damage_milli, "damage", kThousandths, bounds::kDamageMilli, 10),
    field(&Weapon::damage_type, "damage_type", kDamageTypeName).read_apart(),
    field(&Weapon::range_subcm, "range_cm", kCm, bounds::kReachSubcm, 30),
    field(&Weapon::cooldown_ticks, "cooldown_s", kPeriodSeconds, bounds::kPeriodTicks, 1),
    field(&Weapon::windup_ticks, "windup_s", kSeconds, bounds::kDurationTicks),
    layer_set(&Weapon::target_layers, "target_layers"),
    field(&Weapon::delivery, "delivery"),
    field(&Weapon::projectile_speed_subcm_per_tick, "projectile_speed_cm_s", kCmPerSecond,
          bounds::kProjectileSpeedSubcmPerTick, 3000),
    field(&Weapon::scatter_subcm, "scatter_cm", kCm, bounds::kAreaSubcm),
    field(&Weapon::area, "area"),
    field(&Weapon::area_radius_subcm, "area_radius_cm", kCm, bounds::kAreaSubcm),
    field(&Weapon::critical_chance_milli, "critical_chance", kThousandths, bounds::kShareMilli),
    field(&Weapon::critical_multiplier_milli, "critical_multiplier", kThousandths,
          bounds::kMultiplierMilli),
    field(&Weapon::knockback_subcm_per_tick, "knockback_cm_s", kCmPerSecond,
          bounds::kSpeedSubcmPerTick),
    field(&Weapon::burn_milli_per_tick, "burn_per_s", kThousandthsPerSecond, bounds::kDamageMilli),
    field(&Weapon::burn_ticks, "burn_s", kSeconds, bounds::kDurationTicks),
    field(&Weapon::slow_milli, "slow", kThousandths, bounds::kShareMilli),
    field(&Weapon::slow_ticks, "slow_s", kSeconds, bounds::kDurationTicks),
    field(&Weapon::cooldown_remainder_q16, "cooldown_s", kPlain, bounds::kCooldownRemainderQ16)
        .derived()
        .since(2),
    field(&Weapon::muzzle_height_subcm, "muzzle_height_cm", kCm, bounds::kHeightSubcm).since(2),
    field(&Weapon::charge_milli, "charge", kThousandths, bounds::kFactorMilli).since(2),
    field(&Weapon::brace_milli, "brace", kThousandths, bounds::kFactorMilli).since(2),
    field(&Weapon::name, "").since(2),
    field(&Weapon::ammunition, "ammunition", kPlain, bounds::kAmmunition).since(2),
    field(&Weapon::min_range_subcm, "min_range_cm", kCm, bounds::kReachSubcm).since(2),
    field(&Weapon::arc_q16, "arc_deg", kDegrees, {kFullTurnQ16 / 180, kFullTurnQ16}).since(2),
    field(&Weapon::statuses, "statuses").at_most(bounds::kMaxStatuses).since(2),
    field(&Weapon::heal_milli, "heal", kThousandths, bounds::kDamageMilli).since(2),
    field(&Weapon::affects, "affects").since(2),
};

template <>
inline constexpr auto kFields<Aura> = std::tuple{
    field(&Aura::status, ""),
    field(&Aura::radius_subcm, "radius_cm", kCm, bounds::kAreaSubcm).required(),
    field(&Aura::affects, "affects"),
};

template <>
inline constexpr auto kFields<MoraleRules> = std::tuple{
    field(&MoraleRules::level_milli, "level", kThousandths, {1, bounds::kMoraleMilli.max}),
    field(&MoraleRules::losses_milli, "losses", kThousandths, bounds::kMoraleMilli),
    field(&MoraleRules::flank_milli, "flank", kThousandths, bounds::kMoraleMilli),
    field(&MoraleRules::rear_milli, "rear", kThousandths, bounds::kMoraleMilli),
    field(&MoraleRules::panic_milli, "panic", kThousandths, bounds::kMoraleMilli),
    field(&MoraleRules::recovery_milli_per_tick, "recovery_per_s", kThousandthsPerSecond,
          bounds::kMoraleMilli, 2),
    field(&MoraleRules::rally_milli, "rally_at", kThousandths, {1, bounds::kMoraleMilli.max}),
    field(&MoraleRules::safe_subcm, "safe_cm", kCm, bounds::kAreaSubcm),
};

template <>
inline constexpr auto kFields<UnitType> = std::tuple{
    field(&UnitType::name, ""),
    field(&UnitType::radius_subcm, "radius_cm", kCm, bounds::kRadiusSubcm).required(),
    field(&UnitType::half_length_subcm, "half_length_cm", kCm, bounds::kHalfLengthSubcm),
    field(&UnitType::mass_milli, "mass", kThousandths, bounds::kMassMilli),
    field(&UnitType::immovable, "immovable"),
    layer_set(&UnitType::layers, "layers"),
    field(&UnitType::speed_subcm_per_tick, "speed_cm_s", kCmPerSecond, bounds::kSpeedSubcmPerTick,
          400),
    // Any speed within a tick, or half a turn in one, is already instant: more means the same.
    field(&UnitType::acceleration_subcm_per_tick2, "acceleration_cm_s2", kCmPerSecond2,
          bounds::kAccelerationSubcmPerTick2, 1200)
        .capped(),
    field(&UnitType::turn_q16_per_tick, "turn_deg_s", kDegreesPerSecond, bounds::kTurnQ16PerTick,
          720)
        .capped(),
    field(&UnitType::avoidance, "avoidance"),
    field(&UnitType::health_milli, "health", kThousandths, bounds::kHealthMilli),
    field(&UnitType::armour_milli, "armour", kThousandths, bounds::kShareMilli).read_apart(),
    field(&UnitType::sight_subcm, "sight_cm", kCm, bounds::kReachSubcm, 1500),
    field(&UnitType::weapon, "weapon"),
    field(&UnitType::corpse_ticks, "corpse_s", kSeconds, bounds::kDurationTicks, 5),
    field(&UnitType::cost, "cost", kPlain, bounds::kCost),
    field(&UnitType::height_subcm, "height_cm", kCm, bounds::kHeightSubcm).since(2),
    field(&UnitType::eye_height_subcm, "eye_height_cm", kCm, bounds::kHeightSubcm).since(2),
    field(&UnitType::shield_milli, "shield", kThousandths, bounds::kShareMilli).since(2),
    field(&UnitType::shield_arc_q16, "shield_arc_deg", kDegrees, bounds::kArcQ16).since(2),
    field(&UnitType::leash_subcm, "leash_cm", kCm, bounds::kReachSubcm).since(2),
    field(&UnitType::stance, "stance").since(2),
    field(&UnitType::other_weapons, "weapons").at_most(bounds::kMaxWeapons - 1).since(2),
    field(&UnitType::auras, "auras").at_most(bounds::kMaxStatuses).since(2),
    field(&UnitType::abilities, "abilities").at_most(bounds::kMaxAbilities).since(2),
    field(&UnitType::morale, "morale").since(2).derived(),  // an extension may have this name
    amounts(&UnitType::price_milli, "price"),
    amounts(&UnitType::bounty_milli, "bounty"),
    amounts(&UnitType::income_milli_per_s, "income_per_s", bounds::kIncomeMilli),
    field(&UnitType::build_ticks, "build_s", kSeconds, bounds::kDurationTicks).since(2),
    field(&UnitType::squad_size, "squad_size", kPlain, bounds::kSquadSize).since(2),
    field(&UnitType::trains, "trains").at_most(bounds::kMaxTypes).since(2),
    field(&UnitType::researches, "researches").at_most(bounds::kMaxUpgrades).since(2),
};

}  // namespace phalanx::sim::fields
