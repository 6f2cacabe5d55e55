#include <algorithm>
#include <array>
#include <string_view>

#include "config/scenario/sections.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

// The keys that a kind of order takes, beside `kind` and those that select units.
struct OrderForm {
  std::string_view kind;
  std::array<std::string_view, 2> required;
  std::array<std::string_view, 6> optional;

  [[nodiscard]] bool needs(std::string_view key) const {
    return std::find(required.begin(), required.end(), key) != required.end();
  }
  [[nodiscard]] bool takes(std::string_view key) const {
    return needs(key) || std::find(optional.begin(), optional.end(), key) != optional.end();
  }
};

// In the order of sim::OrderKind.
constexpr auto kOrderForms = std::to_array<OrderForm>({
    {"move", {"to_cm"}, {"queued", "pathfind", "facing_deg"}},
    {"attack_move", {"to_cm"}, {"queued", "pathfind", "facing_deg"}},
    {"attack_unit", {"target"}, {"queued", "pathfind"}},
    {"attack_obstacle", {"obstacle"}, {"queued", "pathfind"}},
    {"stop", {}, {"queued"}},
    {"hold", {}, {"queued"}},
    {"patrol", {"to_cm"}, {"queued", "pathfind", "facing_deg"}},
    {"set_formation", {"formation"}, {"spacing_cm", "facing_deg"}},
    {"spawn", {"type", "to_cm"}, {"count", "facing_deg"}},
    {"surrender", {}, {}},
    {"open_obstacle", {"obstacle"}, {}},
    {"close_obstacle", {"obstacle"}, {}},
    {"place_obstacle", {"obstacle", "to_cm"}, {"facing_deg"}},
    {"destroy_obstacle", {"obstacle"}, {}},
    {"custom", {"name"}, {"arguments", "to_cm", "facing_deg", "target", "obstacle", "queued"}},
});
static_assert(kOrderForms.size() == sim::raw(sim::OrderKind::kCustom) + 1);

std::optional<sim::OrderKind> read_order_kind(const Value& value) {
  if (!value.present()) return sim::OrderKind::kMove;
  std::vector<std::string> kinds;
  kinds.reserve(kOrderForms.size());
  for (const OrderForm& form : kOrderForms) kinds.emplace_back(form.kind);
  return read_id<sim::OrderKind>(value, kinds);
}

sim::Order read_order(const Value& table, const Draft& draft) {
  const std::optional<sim::OrderKind> kind = read_order_kind(table["kind"]);
  const auto checked = [&](std::string_view key) {
    Value value = table[key];
    if (!kind) return value;
    const OrderForm& form = kOrderForms[sim::raw(*kind)];
    if (value.present() && !form.takes(key)) {
      value.fail("an order of kind " + quoted_text(form.kind) + " does not take this key");
    }
    return value.required_if(form.needs(key));
  };

  sim::Order order;
  order.kind = kind.value_or(sim::OrderKind::kStop);
  order.queued = checked("queued").boolean().value_or(false);
  order.pathfind = checked("pathfind").boolean().value_or(true);
  order.to_subcm = read_position(checked("to_cm"));
  order.facing_q16 = read_angle_q16(checked("facing_deg"));
  order.target = sim::Uid{read_whole(checked("target"), bounds::kId).value_or(0)};
  order.obstacle = read_obstacle_id(checked("obstacle"), draft).value_or(sim::ObstacleId{});
  order.formation = read_formation(checked("formation"));
  order.spacing_subcm = read_quantity(checked("spacing_cm"), kCm, bounds::kSpacingSubcm, 0);
  order.type = read_id<sim::TypeId>(checked("type"), draft.types).value_or(sim::TypeId{});
  order.count = read_whole(checked("count"), bounds::kSpawnCount).value_or(1);
  if (const auto index = checked("name").choice(draft.custom_orders)) {
    order.custom_name = draft.custom_orders[*index];
  }
  for (const Value& argument : checked("arguments").items(bounds::kMaxCustomArguments)) {
    order.custom_arguments.push_back(read_whole(argument, bounds::kAny).value_or(0));
  }
  return order;
}

bool can_address_units(sim::OrderKind kind) {
  return sim::addresses_units(kind) || kind == sim::OrderKind::kCustom;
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
    selection.rectangle_subcm = read_area(area).value_or(bounds::kWorld);
  }
  return selection;
}

sim::TeamId read_ordering_team(const Value& team, const sim::Selection& units, const Draft& draft) {
  if (units.kind != sim::SelectionKind::kRegiment) {
    return read_id<sim::TeamId>(team, draft.teams).value_or(sim::TeamId{});
  }
  const sim::Regiment& regiment = draft.scenario.regiments[sim::raw(units.regiment) - 1];
  if (read_id<sim::TeamId>(team, draft.teams).value_or(regiment.team) != regiment.team) {
    team.fail("the regiment " + quoted_text(regiment.name) + " belongs to another team");
  }
  return regiment.team;
}

}  // namespace

sim::Formation read_formation(const Value& name) {
  return read_id<sim::Formation>(name, {"none", "line", "column", "wedge", "box"})
      .value_or(sim::Formation::kNone);
}

sim::Order read_regiment_order(const Value& table, const Draft& draft) {
  sim::Order order = read_order(table, draft);
  if (!can_address_units(order.kind)) {
    table["kind"].fail("not an order for a regiment; give it in a [[script]] table");
  }
  return order;
}

void read_script(const Value& root, Draft& draft) {
  for (const Value& table : root["script"].items(bounds::kMaxScriptedOrders)) {
    sim::ScriptedOrder scripted;
    scripted.tick = sim::Tick{read_period_ticks(table["at_s"], draft.scales, 0)};
    const Value order = table["order"].required();
    scripted.order = read_order(order, draft);
    scripted.order.units = read_selection(order, scripted.order.kind, draft);
    const Value team = table["team"].required_if(!order["regiment"].present());
    scripted.team = read_ordering_team(team, scripted.order.units, draft);
    draft.scenario.script.push_back(std::move(scripted));
  }
}

}  // namespace phalanx::config
