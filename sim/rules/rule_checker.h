#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/rules/choices.h"
#include "sim/rules/validate.h"
#include "sim/rules/versions.h"

namespace phalanx::sim {

// Runs checks under a key prefix, and keeps the first that fails.
class RuleChecker {
 public:
  explicit RuleChecker(std::optional<RuleError>& error, std::string prefix = "")
      : error_(error), prefix_(std::move(prefix)) {}

  RuleChecker under(std::string_view key) const { return RuleChecker(error_, path_to(key)); }
  RuleChecker under(std::string_view key, std::size_t index) const {
    return RuleChecker(error_, path_to(key) + "[" + std::to_string(index) + "]");
  }

  bool passed() const { return !error_; }

  void require(bool holds, std::string_view key, std::string_view cause) const {
    if (!holds && !error_) error_ = RuleError{path_to(key), std::string(cause)};
  }
  void within(std::int64_t value, Range range, std::string_view key) const {
    if (range.contains(value)) return;
    require(false, key,
            "compiles to " + std::to_string(value) + ", which is not from " +
                std::to_string(range.min) + " to " + std::to_string(range.max));
  }
  void at_most(std::int64_t count, std::int64_t limit, std::string_view key,
               std::string_view what) const {
    if (count <= limit) return;
    require(false, key,
            std::to_string(count) + " " + std::string(what) + " is more than the limit of " +
                std::to_string(limit));
  }
  template <class List>
  void list_fits(const List& list, std::int64_t limit, std::string_view key) const {
    at_most(std::ssize(list), limit, key, "entries");
  }
  template <class List>
  void indexes(std::int32_t index, const List& list, std::string_view key) const {
    require(index >= 0 && index < std::ssize(list), key, "names none that the scenario has");
  }
  template <class Enum>
  void known(Enum value, std::string_view key) const {
    require(is_known(value), key, "is not one of the known kinds");
  }
  void has_version(const Scenario& scenario, std::int32_t version, std::string_view key,
                   std::string_view subject = "") const {
    if (scenario.rules_version >= version) return;
    require(false, key, std::string(subject) + needs_rules_version(version, scenario));
  }
  void in_world(Vec2 point, std::string_view key) const {
    require(bounds::kWorld.contains(point), key,
            "reaches outside the world, which ends at ±2,097,152 cm");
  }
  void in_world(const Rect& area, std::string_view key) const {
    in_world(area.min, key);
    in_world(area.max, key);
    require(area.min.x <= area.max.x && area.min.y <= area.max.y, key, "has its corners swapped");
  }
  void name(const std::string& text, std::string_view key) const {
    at_most(std::ssize(text), bounds::kMaxNameBytes, key, "bytes");
  }

 private:
  std::string path_to(std::string_view key) const {
    return prefix_ + (prefix_.empty() || key.empty() ? "" : ".") + std::string(key);
  }

  std::optional<RuleError>& error_;
  std::string prefix_;
};

// Runs checks(checker), and returns the first failure.
template <class Checks>
tl::expected<void, RuleError> run_checks(const Checks& checks) {
  std::optional<RuleError> error;
  checks(RuleChecker(error));
  if (error) return tl::unexpected(*std::move(error));
  return {};
}

// For a scenario whose types are valid. The selection is checked apart, as a regiment's order has
// none.
void check_order_terms(const RuleChecker& check, const Scenario& scenario, const Order& order);
void check_team_order(const RuleChecker& check, const Scenario& scenario, const TeamOrder& order);

void check_regiment(const RuleChecker& check, const Scenario& scenario, const Regiment& regiment);
void check_ability(const RuleChecker& check, const Scenario& scenario, const Ability& ability);
void check_unit_type(const RuleChecker& check, const Scenario& scenario, const UnitType& type);
void check_shape(const RuleChecker& check, const Scenario& scenario, const Shape& shape);
void check_map(const RuleChecker& check, const Scenario& scenario, const Map& map);

// The totals that a match starts with, for a scenario whose parts are each valid.
void check_totals(const RuleChecker& check, const Scenario& scenario);

}  // namespace phalanx::sim
