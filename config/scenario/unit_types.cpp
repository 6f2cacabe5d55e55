#include <algorithm>

#include "config/reader/suggestion.h"
#include "config/scenario/field_reader.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

void read_weapons(const Value& table, Draft& draft, sim::UnitType& type) {
  if (table["weapon"].present()) type.weapon = read_weapon(table["weapon"], draft);
  if (draft.scenario.rules_version < 2) return;
  for (const Value& entry : table["weapons"].entries(bounds::kMaxWeapons - type.weapon_count())) {
    sim::Weapon& weapon = type.weapon ? type.other_weapons.emplace_back() : type.weapon.emplace();
    weapon = read_weapon(entry, draft);
    weapon.name = read_entry_name(entry);
  }
}

// An aura goes by the name of its status.
std::vector<sim::Aura> read_auras(const Value& table, const Draft& draft) {
  std::vector<sim::Aura> auras;
  for (const Value& entry : table.entries(bounds::kMaxStatuses)) {
    const std::size_t status = index_of_entry(entry, draft.statuses, "[statuses]").value_or(0);
    read_fields(entry, draft, auras.emplace_back(sim::Aura{static_cast<sim::StatusId>(status)}));
  }
  return auras;
}

sim::MoraleRules read_morale(const Value& table, const Draft& draft) {
  constexpr std::int32_t kRallyPercentOfLevel = 40;
  sim::MoraleRules rules;
  read_fields(table, draft, rules);
  if (!table["rally_at"].present())
    rules.rally_milli = std::max(1, sim::scale(rules.level_milli, kRallyPercentOfLevel, 100));
  return rules;
}

sim::UnitType read_unit_type(const Value& table, Draft& draft) {
  sim::UnitType type{.name = read_entry_name(table)};
  read_fields(table, draft, type);
  if (type.immovable && !table["speed_cm_s"].present()) type.speed_subcm_per_tick = 0;
  read_weapons(table, draft, type);
  for (std::int32_t index = 0; index < type.weapon_count() && !table["sight_cm"].present(); ++index)
    type.sight_subcm = std::max(type.sight_subcm, type.weapon_at(index).range_subcm);
  if (draft.scenario.rules_version >= 2) type.auras = read_auras(table["auras"], draft);
  const Value morale = table["morale"];
  if (morale.present() && !draft.has_morale_extension && has_rules_version(morale, draft, 2))
    type.morale = read_morale(morale, draft);
  return type;
}

std::vector<std::int32_t> read_armour(const Value& table,
                                      const std::vector<std::string>& damage_types) {
  std::vector<std::int32_t> armour_milli;
  for (const Value& entry : table.entries(bounds::kMaxDamageTypes)) {
    const std::int32_t share = read_quantity(entry, kThousandths, bounds::kShareMilli, 0);
    const auto found = std::find(damage_types.begin(), damage_types.end(), entry.key());
    if (found == damage_types.end()) {
      entry.fail("no weapon has this damage_type" + suggestion_for(entry.key(), damage_types));
      continue;
    }
    armour_milli.resize(damage_types.size());
    armour_milli[found - damage_types.begin()] = share;
  }
  return armour_milli;
}

}  // namespace

void read_unit_types(const Value& root, Draft& draft) {
  const std::vector<Value> tables = root["types"].entries(bounds::kMaxTypes);
  std::vector<sim::UnitType>& types = draft.scenario.types;
  for (const Value& table : tables) types.push_back(read_unit_type(table, draft));
  for (std::size_t i = 0; i < tables.size(); ++i) {
    types[i].armour_milli = read_armour(tables[i]["armour"], draft.scenario.damage_types);
  }
}

}  // namespace phalanx::config
