#include "sim/rules/footprint.h"
#include "sim/rules/rule_checker.h"

namespace phalanx::sim {
namespace {

void check_selection_terms(const RuleChecker& check, const Order& order) {
  const Selection& selection = order.units;
  check.known(selection.kind, SelectionKind::kRectangle, "units");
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

}  // namespace

void check_order_terms(const RuleChecker& check, const Scenario& scenario, const Order& order) {
  check.known(order.kind, OrderKind::kCustom, "kind");
  check.in_world(order.to_subcm, "to_cm");
  check.within(order.facing_q16.value_or(0), bounds::kAngleQ16, "facing_deg");
  check.known(order.formation, Formation::kBox, "formation");
  check.within(order.spacing_subcm, bounds::kSpacingSubcm, "spacing_cm");
  check.name(order.custom_name, "name");
  check.list_fits(order.custom_arguments, bounds::kMaxCustomArguments, "arguments");
  switch (order.kind) {
    case OrderKind::kAttackUnit:
      return check.within(raw(order.target), bounds::kId, "target");
    case OrderKind::kAttackObstacle:
    case OrderKind::kOpenObstacle:
    case OrderKind::kCloseObstacle:
    case OrderKind::kDestroyObstacle:
      return check.within(raw(order.obstacle), bounds::kId, "obstacle");
    case OrderKind::kPlaceObstacle:
      return check.indexes(std::max(raw(order.obstacle), 0) - 1, scenario.obstacles, "obstacle");
    case OrderKind::kSpawn:
      check.indexes(raw(order.type), scenario.types, "type");
      check.within(order.count, bounds::kSpawnCount, "count");
      if (check.passed())
        check.in_world(extent_of(regiment_for_spawn(scenario, {{}, order})), "to_cm");
      return;
    default:
      return;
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
