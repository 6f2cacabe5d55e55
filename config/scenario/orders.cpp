#include <array>

#include "config/scenario/field_reader.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

std::string read_order_name(const Value& name, sim::OrderKind kind, const Draft& draft) {
  // A script's orders are known only once it has run.
  if (kind == sim::OrderKind::kCustom && !draft.scenario.lua.empty()) return read_name(name);
  const std::vector<std::string>* names = &draft.custom_orders;
  if (kind == sim::OrderKind::kCast) names = &draft.abilities;
  if (kind == sim::OrderKind::kResearch) names = &draft.upgrades;
  const std::optional<std::size_t> index = name.choice(*names);
  return index ? (*names)[*index] : "";
}

void require_target_of_cast(const Value& table, const sim::Order& order, const Draft& draft) {
  for (const sim::Ability& ability : draft.scenario.abilities) {
    if (ability.name != order.custom_name) continue;
    table["to_cm"].require_if(ability.target == sim::AbilityTarget::kPoint);
    table["target"].require_if(ability.target == sim::AbilityTarget::kUnit);
  }
}

sim::Order read_order(const Value& table, const Draft& draft) {
  const Value name = table["kind"];
  const std::optional<sim::OrderKind> known =
      name.present() ? FieldReader::read_choice<sim::OrderKind>(name) : sim::OrderKind::kMove;
  sim::Order order{.kind = known.value_or(sim::OrderKind::kStop)};
  KindOfTable kind;
  if (known) {
    const sim::OrderTraits traits = traits_of(*known);
    has_rules_version(name, draft, traits.rules_version, quoted_text(traits.name) + " ");
    kind = {{traits.needed, traits.optional},
            "an order of kind " + quoted_text(traits.name) + " does not take this key"};
  }
  read_fields(table, draft, order, kind);
  order.custom_name = read_order_name(table["name"], order.kind, draft);
  if (order.kind == sim::OrderKind::kCast) require_target_of_cast(table, order, draft);
  return order;
}

bool can_address_units(sim::OrderKind kind) {
  return traits_of(kind).takes(sim::order_term::kUnits);
}

// With none of its keys, an order for units is for the whole team.
sim::Selection read_selection(const Value& table, sim::OrderKind kind, const Draft& draft) {
  const std::array<Value, 3> keys{table["regiment"], table["uids"], table["area_cm"]};
  const auto& [regiment, uids, area] = keys;
  bool allowed = can_address_units(kind);
  for (const Value& key : keys) {
    if (!key.present()) continue;
    if (!allowed) key.fail("only an order for units takes regiment, uids or area_cm, and only one");
    allowed = false;
  }

  sim::Selection selection;
  if (const auto index = regiment.choice(draft.regiments)) {
    selection.kind = sim::SelectionKind::kRegiment;
    selection.regiment = static_cast<sim::RegimentId>(*index + 1);
  } else if (uids.present()) {
    selection.kind = sim::SelectionKind::kUids;
    for (const Value& uid : uids.items(bounds::kMaxUidsPerOrder)) {
      selection.uids.push_back(sim::Uid{read_whole(uid, bounds::kId).value_or(1)});
    }
  } else if (can_address_units(kind)) {
    selection.kind = sim::SelectionKind::kRectangle;
    selection.rectangle_subcm = read_area_or_its_name(area, draft).value_or(bounds::kWorld);
  }
  return selection;
}

sim::TeamId read_ordering_team(const Value& team, sim::TeamId fallback, const sim::Selection& units,
                               const Draft& draft) {
  if (units.kind != sim::SelectionKind::kRegiment) {
    return read_id<sim::TeamId>(team, draft.teams).value_or(fallback);
  }
  const sim::Regiment& regiment = draft.scenario.regiments[sim::raw(units.regiment) - 1];
  if (read_id<sim::TeamId>(team, draft.teams).value_or(regiment.team) != regiment.team) {
    team.fail("the regiment " + quoted_text(regiment.name) + " belongs to another team");
  }
  return regiment.team;
}

}  // namespace

sim::Order read_regiment_order(const Value& table, const Draft& draft) {
  sim::Order order = read_order(table, draft);
  if (!can_address_units(order.kind)) {
    table["kind"].fail("not an order for a regiment; give it in a [[script]] table");
  }
  return order;
}

sim::TeamOrder read_team_order(const Value& table, const Value& team, sim::TeamId fallback,
                               const Draft& draft) {
  sim::Order order = read_order(table, draft);
  order.units = read_selection(table, order.kind, draft);
  const sim::TeamId ordering = read_ordering_team(team, fallback, order.units, draft);
  return {ordering, std::move(order)};
}

void read_script(const Value& root, Draft& draft) {
  for (const Value& table : root["script"].items(bounds::kMaxScriptedOrders)) {
    sim::ScriptedOrder scripted;
    read_fields(table, draft, scripted);
    const Value order = table["order"];
    auto [team, given] = read_team_order(order, table["team"], {}, draft);
    table["team"].require_if(!order["regiment"].present());
    draft.scenario.script.push_back({scripted.tick, team, std::move(given), scripted.yields});
  }
}

}  // namespace phalanx::config
