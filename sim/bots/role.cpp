#include "sim/bots/role.h"

namespace phalanx::bots {
namespace {

constexpr std::int32_t kArcherRangeSubcm = sim::bounds::cm(1'000);
constexpr std::int32_t kCavalrySpeedSubcmPerS = sim::bounds::cm(700);

}  // namespace

Role role_of(const sim::UnitType& type, const sim::Scenario& scenario) {
  if (!type.weapon || type.immovable || type.speed_subcm_per_tick == 0) return Role::kBystander;
  if (type.weapon->range_subcm >= kArcherRangeSubcm) return Role::kArcher;
  if (scenario.damage_types[type.weapon->damage_type] == "siege") return Role::kRam;
  const bool fast = type.speed_subcm_per_tick * scenario.tick_rate_hz >= kCavalrySpeedSubcmPerS;
  return fast ? Role::kCavalry : Role::kInfantry;
}

}  // namespace phalanx::bots
