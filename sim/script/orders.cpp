// Orders and spawns, with the keys that scenario files give them.
#include <map>

#include "sim/rules/fields/order_fields.h"
#include "sim/rules/footprint.h"
#include "sim/rules/rule_checker.h"
#include "sim/script/arguments.h"
#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

constexpr std::int64_t kStepsPerOrder = 500;
constexpr std::int64_t kStepsPerUnitOrdered = 20;

// Reads one member of an Order.
struct TermReader {
  const Argument& value;
  const fields::Key& key;
  const Scenario& scenario;

  void read(bool& flag) const { flag = value.flag(); }
  void read(std::int32_t& number) const {
    number =
        key.unit == fields::kCm ? value.scaled(kSubcmPerCm, key.range) : value.whole(key.range);
  }
  void read(std::optional<std::int32_t>& heading) const { heading = value.heading_q16(); }
  void read(std::string& text) const { text = value.text(); }
  void read(Vec2& point) const { point = value.point_subcm(); }
  void read(Uid& uid) const { uid = Uid{value.handle(Handle::kUnit).key}; }
  void read(RegimentId& id) const { id = RegimentId{value.handle(Handle::kRegiment).key}; }
  void read(ObstacleId& id) const { id = ObstacleId{value.handle(Handle::kObstacle).key}; }
  void read(TypeId& type) const { type = value.among<TypeId>(scenario.types); }
  void read(std::vector<std::int32_t>& numbers) const {
    if (value.length() > key.max_count) value.refuse("at most " + std::to_string(key.max_count));
    for (lua_Integer place = 1; place <= std::min<lua_Integer>(value.length(), key.max_count);
         ++place)
      numbers.push_back(value.item(place).whole());
  }
  template <Choice Enum>
  void read(Enum& choice) const {
    choice = value.named<Enum>();
  }
  // The selection, which is an argument of its own.
  void read(Rect& /*area*/) const {}
  void read(std::vector<Uid>& /*uids*/) const {}
};

bool is_cast_at_a_point(const Scenario& scenario, const Order& order) {
  if (order.kind != OrderKind::kCast) return false;
  const auto ability = find_named<std::size_t>(scenario.abilities, order.custom_name);
  return ability && scenario.abilities[*ability].target == AbilityTarget::kPoint;
}

Order read_order(lua_State* lua, const Argument& table) {
  if (!lua_istable(lua, table.index())) table.refuse(R"(a table such as {kind = "hold"})");
  const Argument kind = table["kind"];
  Order order{.kind = kind.is_given() ? kind.named<OrderKind>() : OrderKind::kMove};
  const OrderTraits traits = traits_of(order.kind);

  std::vector<std::string_view> keys{"kind"};
  fields::for_each_field<Order>([&](const auto& field) {
    if (traits.takes(field.key.term)) keys.push_back(field.key.name);
  });
  table.allow_keys(keys);
  fields::for_each_field<Order>([&](const auto& field) {
    if (!traits.takes(field.key.term)) return;
    const Argument value = table[field.key.name];
    if (value.is_given() || traits.needs(field.key.term))
      TermReader{value, field.key, Host::of(lua).scenario}.read(field.of(order));
  });
  if (is_cast_at_a_point(Host::of(lua).scenario, order))
    order.to_subcm = table["to_cm"].point_subcm();  // no later check can tell none from 0, 0
  return order;
}

// The first argument is a team, or units. Each team among it gets as few orders as will hold them.
std::vector<TeamOrder> address(lua_State* lua, const Order& order) {
  const Host& host = Host::of(lua);
  const Units& units = host.reading(lua).state().units;
  const Argument who(lua, 1, "who");
  const std::optional<Handle> handle = handle_at(lua, 1);
  const bool is_team = handle
                           ? handle->kind == Handle::kTeam
                           : lua_type(lua, 1) == LUA_TSTRING && host.scenario.find_team(who.text());
  const bool takes_units = traits_of(order.kind).takes(order_term::kUnits);
  if (is_team || !takes_units) {
    TeamOrder whole_team{who.team(), order};
    if (takes_units) {
      whole_team.order.units = {.kind = SelectionKind::kRectangle,
                                .rectangle_subcm = bounds::kWorld};
      charge(lua, kStepsPerUnitOrdered * static_cast<std::int64_t>(units.size()));
    }
    return {whole_team};
  }

  std::map<TeamId, std::vector<Uid>> uids_by_team;
  for (const Slot unit : who.units()) uids_by_team[units.team_of(unit)].push_back(units.uid(unit));
  std::vector<TeamOrder> orders;
  for (const auto& [team, uids] : uids_by_team) {
    charge(lua, kStepsPerUnitOrdered * std::ssize(uids));
    for (auto first = uids.begin(); first != uids.end();) {
      const auto last =
          first + std::min<std::ptrdiff_t>(bounds::kMaxUidsPerOrder, uids.end() - first);
      orders.push_back({team, order});
      orders.back().order.units = {.kind = SelectionKind::kUids, .uids = std::vector(first, last)};
      first = last;
    }
  }
  return orders;
}

int return_refusal(lua_State* lua, const std::string& reason) {
  push_text(lua, reason);
  return 2;
}

// A malformed order is an error. One that the battle cannot follow now is only refused.
int act_order(lua_State* lua) {
  const Host& host = Host::of(lua);
  SystemContext& context = host.acting(lua);
  lua_settop(lua, 2);
  const Order order = read_order(lua, Argument(lua, 2, "order"));
  const std::vector<TeamOrder> orders = address(lua, order);
  std::optional<std::string> refusal;
  if (orders.empty()) refusal = "none of the units is alive";
  for (const TeamOrder& addressed : orders) {
    if (const auto valid = validate(host.scenario, addressed); !valid)
      raise(lua, valid.error().message());
    const bool passes_over_all_units = !addresses_units(order.kind);
    charge(lua,
           kStepsPerOrder + (order.kind == OrderKind::kSpawn ? order.count : 0) +
               (passes_over_all_units ? static_cast<int>(context.state().units.size() / 8) : 0));
    if (const auto done = context.control().give(addressed); !done) refusal = done.error();
  }
  lua_pushboolean(lua, static_cast<int>(!refusal));
  return refusal ? return_refusal(lua, *refusal) : 1;
}

void read_arrangement(lua_State* lua, const Argument& table, Regiment& regiment) {
  if (const Argument given = table["spacing_cm"]; given.is_given())
    regiment.spacing_subcm = given.scaled(kSubcmPerCm, bounds::kSpacingSubcm);
  if (const Argument given = table["jitter_cm"]; given.is_given())
    regiment.jitter_subcm = given.scaled(kSubcmPerCm, bounds::kSpacingSubcm);
  if (const Argument given = table["facing_deg"]; given.is_given())
    regiment.facing_q16 = given.heading_q16();
  if (const Argument given = table["formation"]; given.is_given())
    regiment.formation = given.named<Formation>();
  if (const Argument given = table["stance"]; given.is_given())
    regiment.stance = given.named<Stance>();
  if (const Argument given = table["order"]; given.is_given())
    regiment.order = read_order(lua, given);
}

int act_spawn(lua_State* lua) {
  const Host& host = Host::of(lua);
  GameControl& control = host.acting(lua).control();
  lua_settop(lua, 1);
  const Argument table(lua, 1, "regiment");
  table.allow_keys({"team", "type", "at_cm", "count", "size", "spacing_cm", "jitter_cm",
                    "facing_deg", "formation", "stance", "order"});
  TeamOrder block{table["team"].team(), {.kind = OrderKind::kSpawn}};
  block.order.type = table["type"].among<TypeId>(host.scenario.types);
  block.order.to_subcm = table["at_cm"].point_subcm();
  const Argument count = table["count"];
  if (count.is_given()) block.order.count = count.whole(bounds::kSpawnCount);
  Regiment regiment = regiment_for_spawn(host.scenario, block);

  std::int64_t units = block.order.count;
  if (const Argument size = table["size"]; size.is_given()) {
    if (count.is_given() || size.length() != 2) size.refuse("{along x, along y}, and no count");
    regiment.size_x = size.item(1).whole(bounds::kRegimentSide);
    regiment.size_y = size.item(2).whole(bounds::kRegimentSide);
    units = std::int64_t{regiment.size_x} * regiment.size_y;
  }
  read_arrangement(lua, table, regiment);
  const auto valid =
      run_checks([&](const RuleChecker& check) { check_regiment(check, host.scenario, regiment); });
  if (!valid) raise(lua, valid.error().message());

  charge(lua, kStepsPerOrder + kStepsPerUnitOrdered * units);
  const auto id = control.spawn(regiment, static_cast<std::int32_t>(units));
  push_handle(lua, {Handle::kRegiment, id ? raw(*id) : 0});
  return id ? 1 : return_refusal(lua, id.error());
}

// Pushes one member of an Order, as read_order would take it.
struct TermWriter {
  lua_State* lua;
  const fields::Key& key;

  void push(bool flag) const { lua_pushboolean(lua, static_cast<int>(flag)); }
  void push(std::int32_t number) const {
    push_scaled(lua, number, key.unit == fields::kCm ? kSubcmPerCm : 1);
  }
  void push(const std::optional<std::int32_t>& heading) const {
    heading ? push_heading(lua, *heading) : lua_pushnil(lua);
  }
  void push(const std::string& text) const { push_text(lua, text); }
  void push(Vec2 point) const { push_point(lua, point); }
  void push(Uid uid) const { push_if_known(lua, {Handle::kUnit, raw(uid)}); }
  void push(RegimentId id) const { push_if_known(lua, {Handle::kRegiment, raw(id)}); }
  void push(ObstacleId id) const { push_handle(lua, {Handle::kObstacle, raw(id)}); }
  void push(TypeId type) const { push_text(lua, Host::of(lua).scenario.type(type).name); }
  void push(const std::vector<std::int32_t>& numbers) const {
    lua_newtable(lua);
    for (lua_Integer place = 1; place <= std::ssize(numbers); ++place) {
      lua_pushinteger(lua, numbers[place - 1]);
      lua_rawseti(lua, -2, place);
    }
  }
  template <Choice Enum>
  void push(Enum choice) const {
    push_text(lua, name_of(choice));
  }
  void push(const Rect& /*area*/) const {}
  void push(const std::vector<Uid>& /*uids*/) const {}
};

}  // namespace

void add_order_functions(lua_State* lua) {
  add_functions(lua, {{"order", act_order}, {"spawn", act_spawn}});
}

void push_order(lua_State* lua, const TeamOrder& order, std::span<const Slot> units) {
  const OrderTraits traits = traits_of(order.order.kind);
  lua_newtable(lua);
  push_text(lua, traits.name);
  lua_setfield(lua, -2, "kind");
  push_text(lua, Host::of(lua).scenario.team(order.team).name);
  lua_setfield(lua, -2, "team");
  push_units(lua, units);
  lua_setfield(lua, -2, "units");
  fields::for_each_field<Order>([&](const auto& field) {
    if (!traits.takes(field.key.term)) return;
    push_text(lua, field.key.name);
    TermWriter{lua, field.key}.push(field.of(order.order));
    lua_rawset(lua, -3);
  });
}

}  // namespace phalanx::sim::script
