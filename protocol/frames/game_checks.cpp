#include "protocol/frames/game_checks.h"

#include <algorithm>

namespace phalanx::frames {
namespace {

template <class List>
bool indexes(std::int32_t id, const List& list) {
  return id >= 0 && static_cast<std::size_t>(id) < list.size();
}

template <class List>
bool indexes_or_is_none(std::int32_t id, const List& list) {
  return id == -1 || indexes(id, list);
}

template <class List>
bool all_index(const Ids& ids, const List& list) {
  return std::ranges::all_of(ids, [&](std::int32_t id) { return indexes(id, list); });
}

// Each call says whether one entry holds together with the rest of the setup.
struct EntryCheck {
  const Setup& setup;
  const Catalogue& rules;

  template <class Entry>
  bool operator()(const std::vector<Entry>& entries) const {
    return std::ranges::all_of(entries, *this);
  }
  bool operator()(const Amounts& amounts) const {
    return amounts.empty() || amounts.size() == rules.resources.size();
  }
  bool is_obstacle(std::int32_t id) const {
    return id > 0 && indexes(id - 1, setup.obstacle_styles);
  }

  bool operator()(const WeaponInfo& weapon) const {
    return indexes(weapon.damage_type, rules.damage_types) &&
           all_index(weapon.statuses, rules.statuses);
  }
  bool operator()(const AuraInfo& aura) const { return indexes(aura.status, rules.statuses); }
  bool operator()(const TypeInfo& type) const {
    const EntryCheck& fits = *this;
    return type.armour.size() == rules.damage_types.size() && fits(type.price) &&
           fits(type.bounty) && fits(type.income_per_s) && fits(type.weapons) && fits(type.auras) &&
           all_index(type.abilities, rules.abilities) && all_index(type.trains, rules.types) &&
           all_index(type.researches, rules.upgrades);
  }
  bool operator()(const StatusInfo& status) const { return (*this)(status.income_per_s); }
  bool operator()(const AbilityInfo& ability) const {
    return (*this)(ability.effect) && (*this)(ability.price) &&
           indexes_or_is_none(ability.summon, rules.types);
  }
  bool operator()(const UpgradeInfo& upgrade) const {
    return indexes(upgrade.status, rules.statuses) && (*this)(upgrade.price);
  }
  bool operator()(const PlaceableInfo& placeable) const {
    return is_obstacle(placeable.obstacle) && (*this)(placeable.price);
  }
  bool operator()(const Allowance& allowance) const {
    return all_index(allowance.types, rules.types) &&
           std::ranges::all_of(allowance.obstacles,
                               [this](std::int32_t id) { return is_obstacle(id); });
  }

  bool operator()(const Stock& stock) const {
    return indexes(stock.team, setup.teams) && indexes(stock.resource, rules.resources);
  }
  bool operator()(const UpgradeLevel& level) const {
    return indexes(level.team, setup.teams) && indexes(level.upgrade, rules.upgrades);
  }
  bool operator()(const QueueEntry& entry) const {
    return indexes(entry.team, setup.teams) &&
           (entry.type == -1 ? indexes(entry.upgrade, rules.upgrades)
                             : indexes(entry.type, rules.types) && entry.upgrade == -1);
  }
  bool operator()(const Cooldown& cooldown) const {
    return indexes(cooldown.ability, rules.abilities);
  }
  bool operator()(const SightedRegiment& regiment) const {
    return indexes(regiment.team, setup.teams) && indexes(regiment.type, rules.types);
  }
  bool operator()(const Objective& objective) const {
    return indexes_or_is_none(objective.team, setup.teams);
  }
  bool operator()(const FieldValue& value) const { return indexes(value.field, rules.fields); }
  bool operator()(const GameEvent& event) const {
    return indexes(event.team, setup.teams) &&
           (event.kind != GameEventKind::kResearched || indexes(event.subject, rules.upgrades));
  }
};

}  // namespace

bool has_sound_catalogue(const Setup& setup) {
  if (!setup.catalogue) return true;
  const Catalogue& rules = *setup.catalogue;
  const EntryCheck fit{setup, rules};
  return rules.types.size() == setup.agent_styles.size() &&
         rules.allowances.size() == setup.teams.size() && fit(rules.types) && fit(rules.statuses) &&
         fit(rules.abilities) && fit(rules.upgrades) && fit(rules.placeables) &&
         fit(rules.allowances);
}

bool fits_setup(const Game& game, const Setup& setup) {
  if (!setup.catalogue) return false;
  const EntryCheck fit{setup, *setup.catalogue};
  return fit(game.stocks) && fit(game.upgrades) && fit(game.queues) && fit(game.cooldowns) &&
         fit(game.sighted) && fit(game.objectives) && fit(game.fields) && fit(game.events);
}

}  // namespace phalanx::frames
