#include "config/scenario/field_reader.h"

#include "sim/combat/weapon_traits.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

// A scenario of version 1 has been told already that it cannot have them.
std::vector<Value> entries_since_2(const Value& table, const Draft& draft, std::size_t max_count) {
  return draft.scenario.rules_version >= 2 ? table.entries(max_count) : std::vector<Value>{};
}

std::vector<std::string> keys_of(const std::vector<Value>& entries) {
  std::vector<std::string> keys;
  keys.reserve(entries.size());
  for (const Value& entry : entries) keys.push_back(entry.key());
  return keys;
}

template <class Named>
Named read_named(const Value& table, const Draft& draft) {
  Named named{.name = read_entry_name(table)};
  read_fields(table, draft, named);
  return named;
}

sim::Status read_status(const Value& table, const Draft& draft) {
  auto status = read_named<sim::Status>(table, draft);
  if (status.max_stacks > 1 && !table["stacking"].present())
    status.stacking = sim::Stacking::kStack;
  table["max_stacks"].require_if(status.stacking == sim::Stacking::kStack);
  return status;
}

sim::Ability read_ability(const Value& table, Draft& draft) {
  auto ability = read_named<sim::Ability>(table, draft);
  sim::Weapon& effect = ability.effect = read_weapon(table, draft, false);
  const bool is_on_self = ability.target == sim::AbilityTarget::kSelf;
  table["range_cm"].require_if(!is_on_self);
  table["summon"].require_if(table["summon_count"].present());
  if (effect.heal_milli > 0 && sim::harms(effect) && !table["affects"].present()) {
    effect.affects = sim::Affects::kAll;
  } else if (!sim::harms(effect) && (effect.heal_milli > 0 || is_on_self) &&
             !table["affects"].present()) {
    effect.affects = sim::Affects::kFriends;
  }
  if (effect.heal_milli > 0 && effect.affects == sim::Affects::kEnemies)
    table["affects"].fail("must be friends or all, since only friends are healed");
  const bool acts = sim::harms(effect) || effect.heal_milli > 0 || !effect.statuses.empty();
  const bool has_no_subject = is_on_self ? effect.affects == sim::Affects::kEnemies
                                         : ability.target == sim::AbilityTarget::kPoint &&
                                               effect.delivery == sim::Delivery::kInstant;
  if (acts && has_no_subject && effect.area == sim::DamageArea::kPoint)
    table.fail("would act on nobody: give it area = \"radial\", or target = \"unit\"");
  return ability;
}

}  // namespace

void read_names(const Value& root, Draft& draft) {
  draft.types = keys_of(root["types"].entries(bounds::kMaxTypes));
  draft.resources = keys_of(entries_since_2(root["resources"], draft, bounds::kMaxResources));
  draft.statuses = keys_of(entries_since_2(root["statuses"], draft, bounds::kMaxStatuses));
  draft.abilities = keys_of(entries_since_2(root["abilities"], draft, bounds::kMaxAbilities));
  draft.upgrades = keys_of(entries_since_2(root["upgrades"], draft, bounds::kMaxUpgrades));
}

void read_game_rules(const Value& root, Draft& draft) {
  sim::Scenario& scenario = draft.scenario;
  for (const Value& table : entries_since_2(root["resources"], draft, bounds::kMaxResources))
    scenario.resources.push_back(read_named<sim::Resource>(table, draft));
  for (const Value& table : entries_since_2(root["statuses"], draft, bounds::kMaxStatuses))
    scenario.statuses.push_back(read_status(table, draft));
  for (const Value& table : entries_since_2(root["abilities"], draft, bounds::kMaxAbilities))
    scenario.abilities.push_back(read_ability(table, draft));
  for (const Value& table : entries_since_2(root["upgrades"], draft, bounds::kMaxUpgrades))
    scenario.upgrades.push_back(read_named<sim::Upgrade>(table, draft));
}

}  // namespace phalanx::config
