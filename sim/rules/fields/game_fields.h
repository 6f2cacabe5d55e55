#pragma once

#include "sim/rules/fields/type_fields.h"
#include "sim/rules/game_rules.h"

namespace phalanx::sim::fields {

template <>
inline constexpr auto kFields<Resource> = std::tuple{
    field(&Resource::name, ""),
    field(&Resource::start_milli, "start", kThousandths, bounds::kStockMilli),
    field(&Resource::income_milli_per_s, "income_per_s", kThousandths, bounds::kIncomeMilli),
    field(&Resource::max_milli, "max", kThousandths, bounds::kStockMilli),
};

template <>
inline constexpr auto kFields<Status> = std::tuple{
    field(&Status::name, ""),
    field(&Status::duration_ticks, "duration_s", kSeconds, bounds::kDurationTicks),
    field(&Status::stacking, "stacking"),
    field(&Status::max_stacks, "max_stacks", kPlain, bounds::kStacks),
    field(&Status::types, "types").at_most(bounds::kMaxTypes),
    field(&Status::speed_milli, "speed", kThousandths, bounds::kSpeedFactorMilli),
    field(&Status::damage_milli, "damage", kThousandths, bounds::kFactorMilli),
    field(&Status::attack_rate_milli, "attack_rate", kThousandths, bounds::kFactorMilli),
    field(&Status::range_milli, "range", kThousandths, bounds::kFactorMilli),
    field(&Status::damage_taken_milli, "damage_taken", kThousandths, bounds::kFactorMilli),
    field(&Status::health_milli_per_tick, "health_per_s", kThousandthsPerSecond,
          bounds::kHealthChangeMilli),
    field(&Status::morale_milli, "morale", kThousandths, bounds::kMoraleChangeMilli),
    amounts(&Status::income_milli_per_s, "income_per_s", bounds::kIncomeMilli),
};

template <>
inline constexpr auto kFields<Ability> = std::tuple{
    field(&Ability::name, ""),
    field(&Ability::target, "target"),
    field(&Ability::effect, ""),
    amounts(&Ability::price_milli, "price"),
    field(&Ability::automatic, "automatic"),
    field(&Ability::together, "together"),
    field(&Ability::summon, "summon"),
    field(&Ability::summon_count, "summon_count", kPlain, bounds::kSquadSize),
};

template <>
inline constexpr auto kFields<Upgrade> = std::tuple{
    field(&Upgrade::name, ""),
    field(&Upgrade::status, "status").required(),
    amounts(&Upgrade::price_milli, "price"),
    field(&Upgrade::build_ticks, "build_s", kSeconds, bounds::kDurationTicks),
};

template <>
inline constexpr auto kFields<ScriptFile> = std::tuple{
    field(&ScriptFile::name, ""),
    field(&ScriptFile::source, "").checked_apart(),
};

}  // namespace phalanx::sim::fields
