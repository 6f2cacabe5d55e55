#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "protocol/frames/geometry.h"

// The rules that a player's interface needs. frame.fbs explains each field.
namespace phalanx::frames {

// A number for each resource, or none if all are 0.
using Amounts = std::vector<double>;
using Ids = std::vector<std::int32_t>;

enum class Affects : std::uint8_t { kEnemies, kFriends, kAll };

struct WeaponInfo {
  std::string name;
  float damage = 0;
  float heal = 0;
  std::int32_t damage_type = 0;
  float range_cm = 0;
  float min_range_cm = 0;
  float arc_rad = 0;
  float area_radius_cm = 0;
  float cooldown_s = 0;
  std::uint32_t ammunition = 0;
  bool is_missile = false;
  Affects affects = Affects::kEnemies;
  Ids statuses;

  friend bool operator==(const WeaponInfo&, const WeaponInfo&) = default;
};

struct AuraInfo {
  std::int32_t status = 0;
  float radius_cm = 0;
  Affects affects = Affects::kFriends;

  friend bool operator==(const AuraInfo&, const AuraInfo&) = default;
};

struct TypeInfo {
  std::string name;
  bool is_building = false;
  float radius_cm = 0;
  float half_length_cm = 0;
  float health = 0;
  float speed_cm_s = 0;
  float sight_cm = 0;
  std::vector<float> armour;
  float shield = 0;
  float morale = 0;
  std::int32_t cost = 0;
  Amounts price;
  Amounts bounty;
  Amounts income_per_s;
  float build_s = 0;
  std::uint32_t squad_size = 0;
  std::vector<WeaponInfo> weapons;
  std::vector<AuraInfo> auras;
  Ids abilities;
  Ids trains;
  Ids researches;

  friend bool operator==(const TypeInfo&, const TypeInfo&) = default;
};

struct ResourceInfo {
  std::string name;
  double max = 0;

  friend bool operator==(const ResourceInfo&, const ResourceInfo&) = default;
};

struct StatusInfo {
  std::string name;
  float duration_s = 0;
  std::uint32_t max_stacks = 0;
  float speed_factor = 1;
  float damage_factor = 1;
  float attack_rate_factor = 1;
  float range_factor = 1;
  float damage_taken_factor = 1;
  float health_per_s = 0;
  float morale = 0;
  Amounts income_per_s;

  friend bool operator==(const StatusInfo&, const StatusInfo&) = default;
};

enum class AbilityTarget : std::uint8_t { kCaster, kUnit, kPlace };

struct AbilityInfo {
  std::string name;
  AbilityTarget target = AbilityTarget::kCaster;
  WeaponInfo effect;
  Amounts price;
  bool is_automatic = false;
  bool is_cast_together = false;
  std::int32_t summon = -1;
  std::uint32_t summon_count = 0;

  friend bool operator==(const AbilityInfo&, const AbilityInfo&) = default;
};

struct UpgradeInfo {
  std::string name;
  std::int32_t status = 0;
  std::uint32_t max_level = 0;
  Amounts price;
  float build_s = 0;

  friend bool operator==(const UpgradeInfo&, const UpgradeInfo&) = default;
};

struct PlaceableInfo {
  std::int32_t obstacle = 0;
  std::string name;
  Footprint footprint;
  float height_cm = 0;
  float health = 0;
  std::int32_t cost = 0;
  Amounts price;
  float build_s = 0;

  friend bool operator==(const PlaceableInfo&, const PlaceableInfo&) = default;
};

struct Allowance {
  Ids types;
  Ids obstacles;
  Area area;
  std::int32_t budget = 0;

  friend bool operator==(const Allowance&, const Allowance&) = default;
};

struct NamedArea {
  std::string name;
  Area area;

  friend bool operator==(const NamedArea&, const NamedArea&) = default;
};

enum class FieldScope : std::uint8_t { kUnit, kRegiment, kTeam, kMatch };

struct FieldInfo {
  std::string name;
  FieldScope scope = FieldScope::kUnit;
  bool is_public = false;

  friend bool operator==(const FieldInfo&, const FieldInfo&) = default;
};

struct Catalogue {
  std::uint32_t rules_version = 0;
  std::uint32_t time_limit_ticks = 0;
  std::vector<std::string> alliances;
  std::vector<std::string> damage_types;
  std::vector<TypeInfo> types;
  std::vector<ResourceInfo> resources;
  std::vector<StatusInfo> statuses;
  std::vector<AbilityInfo> abilities;
  std::vector<UpgradeInfo> upgrades;
  std::vector<PlaceableInfo> placeables;
  std::vector<Allowance> allowances;
  std::vector<NamedArea> areas;
  std::vector<std::string> custom_orders;
  std::vector<FieldInfo> fields;

  friend bool operator==(const Catalogue&, const Catalogue&) = default;
};

}  // namespace phalanx::frames
