#pragma once

#include "sim/rules/fields/field.h"
#include "sim/rules/rule_checker.h"

namespace phalanx::sim {

// Checks one member against its key. A struct within it is left to that struct's own check.
class FieldChecker {
 public:
  FieldChecker(const RuleChecker& check, const Scenario& scenario, const fields::Key& key)
      : check_(check), scenario_(scenario), key_(key) {}

  void operator()(std::int32_t number) const {
    if (key_.unit == fields::kDamageTypeName) {
      check_.indexes(number, scenario_.damage_types, key_.name);
    } else {
      check_.within(number, key_.range, key_.name);
    }
  }
  void operator()(Vec2 point) const {
    if (key_.range == bounds::kPositionSubcm) return check_.in_world(point, key_.name);
    (*this)(point.x);
    (*this)(point.y);
  }
  void operator()(const Rect& area) const { check_.in_world(area, key_.name); }
  void operator()(const std::string& text) const { check_.name(text, key_.name); }
  void operator()(TeamId team) const { check_.indexes(raw(team), scenario_.teams, key_.name); }
  void operator()(TypeId type) const { check_.indexes(raw(type), scenario_.types, key_.name); }
  void operator()(StatusId id) const { check_.indexes(raw(id), scenario_.statuses, key_.name); }
  void operator()(AbilityId id) const { check_.indexes(raw(id), scenario_.abilities, key_.name); }
  void operator()(UpgradeId id) const { check_.indexes(raw(id), scenario_.upgrades, key_.name); }
  void operator()(AllianceId alliance) const {
    check_.indexes(raw(alliance), scenario_.alliances, key_.name);
  }
  void operator()(ObstacleId obstacle) const {
    if (key_.unit != fields::kScenarioObstacleName) return (*this)(raw(obstacle));
    check_.indexes(std::max(raw(obstacle), 0) - 1, scenario_.obstacles, key_.name);
  }

  template <class Value>
  void operator()(const std::optional<Value>& value) const {
    if (value) (*this)(*value);
  }
  template <class Item>
  void operator()(const std::vector<Item>& items) const {
    check_.list_fits(items, key_.max_count, key_.name);
    if (key_.unit == fields::kAmounts)
      check_.list_fits(items, std::ssize(scenario_.resources), key_.name);
    if constexpr (!std::is_unsigned_v<Item>) {
      for (const Item& item : items) (*this)(item);
    }
  }
  template <class Value>
  void operator()([[maybe_unused]] const Value& value) const {
    if constexpr (Choice<Value>) {
      check_.known(value, key_.name);
    } else if constexpr (std::is_enum_v<Value>) {
      (*this)(raw(value));
    } else {
      static_assert(fields::Listed<Value> || std::is_unsigned_v<Value>, "this type has no check");
    }
  }

 private:
  const RuleChecker& check_;
  const Scenario& scenario_;
  const fields::Key& key_;
};

// Checks each field's rules version, and its bounds unless it is among `unchecked_terms`.
template <fields::Listed Struct>
void check_fields(const RuleChecker& check, const Scenario& scenario, const Struct& object,
                  std::uint32_t unchecked_terms = 0) {
  fields::for_each_field<Struct>([&](const auto& field) {
    const fields::Key& key = field.key;
    if (key.since_version > scenario.rules_version && key.is_stored &&
        field.of(object) != field.of(fields::kDefaults<Struct>)) {
      check.has_version(scenario, key.since_version, key.name);
    }
    if (key.is_checked_apart || (key.term & unchecked_terms) != 0) return;
    FieldChecker(check, scenario, key)(field.of(object));
  });
}

}  // namespace phalanx::sim
