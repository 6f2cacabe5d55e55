#include "sim/rules/fields/checks.h"
#include "sim/rules/fields/order_fields.h"
#include "sim/rules/footprint.h"

namespace phalanx::sim {
namespace {

constexpr bool has_each_kind_in_its_row() {
  for (std::size_t row = 0; row < kOrderTraits.size(); ++row) {
    if (raw(kOrderTraits[row].kind) != row) return false;
  }
  return true;
}
static_assert(has_each_kind_in_its_row());

// These have no valid value for "none", so they are checked only where the rules read them.
std::uint32_t unchecked_terms_of(OrderKind kind) {
  constexpr std::uint32_t kSubjects = order_term::kTarget | order_term::kObstacle |
                                      order_term::kType | order_term::kCount |
                                      order_term::kTargetRegiment;
  const OrderTraits traits = traits_of(kind);
  // Whether a cast has a target depends on its ability.
  return kind == OrderKind::kCustom || kind == OrderKind::kCast
             ? kSubjects
             : kSubjects & ~(traits.needed | traits.optional);
}

void check_selection_terms(const RuleChecker& check, const Order& order) {
  const Selection& selection = order.units;
  check.known(selection.kind, "units");
  check.require(selection.kind != SelectionKind::kNone || !addresses_units(order.kind), "kind",
                "needs units: a regiment, a list of UIDs or an area");
  check.list_fits(selection.uids, bounds::kMaxUidsPerOrder, "uids");
  if (selection.kind == SelectionKind::kRegiment) {
    check.within(raw(selection.regiment), bounds::kId, "regiment");
  } else if (selection.kind == SelectionKind::kUids) {
    for (const Uid uid : selection.uids) check.within(raw(uid), bounds::kId, "uids");
  } else if (selection.kind == SelectionKind::kRectangle) {
    check.in_world(selection.rectangle_subcm, "area_cm");
  }
}

void check_cast(const RuleChecker& check, const Scenario& scenario, const Order& order) {
  const auto ability = find_named<AbilityId>(scenario.abilities, order.custom_name);
  check.require(ability.has_value(), "name", "is none of the scenario's abilities");
  if (ability && scenario.abilities[raw(*ability)].target == AbilityTarget::kUnit)
    check.require(raw(order.target) > 0, "target",
                  "is needed, since this ability is cast on a unit");
}

}  // namespace

void check_order_terms(const RuleChecker& check, const Scenario& scenario, const Order& order) {
  const OrderTraits traits = traits_of(order.kind);
  if (scenario.rules_version < traits.rules_version) {
    return check.has_version(scenario, traits.rules_version, "kind",
                             '"' + std::string(traits.name) + "\" ");
  }
  if (order.kind == OrderKind::kPlaceObstacle) {
    check.indexes(std::max(raw(order.obstacle), 0) - 1, scenario.obstacles, "obstacle");
  }
  check_fields(check, scenario, order, unchecked_terms_of(order.kind));
  if (order.kind == OrderKind::kCast) check_cast(check, scenario, order);
  if (order.kind == OrderKind::kResearch) {
    check.require(find_named<UpgradeId>(scenario.upgrades, order.custom_name).has_value(), "name",
                  "is none of the scenario's upgrades");
  }
  if (order.kind == OrderKind::kSpawn && check.passed()) {
    check.in_world(extent_of(regiment_for_spawn(scenario, {{}, order})), "to_cm");
  }
}

void check_team_order(const RuleChecker& check, const Scenario& scenario, const TeamOrder& order) {
  check.indexes(raw(order.team), scenario.teams, "team");
  check_order_terms(check, scenario, order.order);
  check_selection_terms(check, order.order);
}

tl::expected<void, RuleError> validate(const Scenario& scenario, const TeamOrder& order) {
  return run_checks([&](const RuleChecker& check) { check_team_order(check, scenario, order); });
}

tl::expected<void, RuleError> validate(const Scenario& scenario, const TickInput& input) {
  return run_checks([&](const RuleChecker& check) {
    check.within(raw(input.tick), {1, bounds::kTick.max}, "tick");
    check.list_fits(input.orders, bounds::kMaxOrdersPerTick, "orders");
    for (std::size_t index = 0; index < input.orders.size() && check.passed(); ++index) {
      check_team_order(check.under("orders", index), scenario, input.orders[index]);
    }
  });
}

}  // namespace phalanx::sim
