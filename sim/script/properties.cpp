#include "sim/script/properties.h"

#include <algorithm>
#include <cmath>

#include "sim/script/arguments.h"
#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/values.h"
#include "sim/terrain/shapes.h"

namespace phalanx::sim::script {
namespace {

std::string name_of_handle(const Host& host, Handle handle) {
  if (handle.kind == Handle::kVariables) return "state";
  if (handle.kind == Handle::kTeam) return host.scenario.team(TeamId{handle.key - 1}).name;
  return std::string(Handle::kKindNames[handle.kind]) + ' ' + std::to_string(handle.key);
}

// The handle whose property is being read. Each member raises an error if it cannot answer.
struct Subject {
  lua_State* lua;
  Host& host;
  Handle handle;

  const State& state() const { return host.reading(lua).state(); }
  const GameView& game() const { return host.reading(lua).game(); }
  std::optional<Slot> find() const { return host.row_of(lua, handle); }
  Slot row() const {
    if (const std::optional<Slot> found = find()) return *found;
    raise(lua, name_of_handle(host, handle) +
                   " is not in the battle, or not any more; test its `alive` first");
  }
  // One of the scenario's regiments, of which some things stay known.
  const Regiment* listed() const {
    const std::vector<Regiment>& regiments = host.scenario.regiments;
    return handle.kind == Handle::kRegiment && handle.key <= std::ssize(regiments)
               ? &regiments[handle.key - 1]
               : nullptr;
  }

  bool is_unit() const { return handle.kind == Handle::kUnit; }
  TeamId team() const {
    if (listed() != nullptr) return listed()->team;
    return TeamId{(is_unit() ? state().units.team : state().regiments.team)[row()]};
  }
  const UnitType& type() const {
    if (listed() != nullptr) return host.scenario.type(listed()->type);
    return host.scenario.types[(is_unit() ? state().units.type : state().regiments.type)[row()]];
  }
  SlotRange members() const {
    const SlotRange slots = find() ? state().regiments.members(row(), state().units) : SlotRange{};
    charge(lua, static_cast<std::int64_t>(slots.size() / 4));
    return slots;
  }
  std::int64_t living_members() const {
    const SlotRange slots = members();
    const auto health = state().units.health.values().subspan(slots.first, slots.size());
    return std::ssize(health) - std::count(health.begin(), health.end(), 0);
  }
  Vec2 centre() const {
    const SlotRange slots = members();
    if (slots.size() == 0) raise(lua, name_of_handle(host, handle) + " has no units, so no place");
    const Vec2Column& position = state().units.position;
    std::int64_t x = 0;
    std::int64_t y = 0;
    for (const Slot unit : slots) {
      x += position.x[unit];
      y += position.y[unit];
    }
    const auto count = static_cast<std::int64_t>(slots.size());
    return {static_cast<std::int32_t>(x / count), static_cast<std::int32_t>(y / count)};
  }
  Vec2 position() const {
    if (handle.kind == Handle::kRegiment) return centre();
    return is_unit() ? state().units.position[row()]
                     : centre_of(host.scenario, state().obstacles, row());
  }
  std::optional<RegimentMorale> morale() const {
    return find() ? game().morale(row()) : std::nullopt;
  }
  std::int32_t& field(std::size_t index) const {
    const Slot slot = row();
    return (*host.declared.fields[handle.kind][index].column)[slot];
  }

  void give(bool flag) const { lua_pushboolean(lua, static_cast<int>(flag)); }
  void give(const std::string& name) const {
    name.empty() ? lua_pushnil(lua) : push_text(lua, name);
  }
};

struct Property {
  unsigned kinds = 0;  // a bit for each
  const char* name = "";
  void (*push)(const Subject&) = nullptr;
};

constexpr unsigned kOfTeams = 1U << Handle::kTeam;
constexpr unsigned kOfRegiments = 1U << Handle::kRegiment;
constexpr unsigned kOfUnits = 1U << Handle::kUnit;
constexpr unsigned kOfObstacles = 1U << Handle::kObstacle;

constexpr std::array kTaskNames{"idle", "move",  "attack_move", "attack_unit", "attack_obstacle",
                                "hold", "patrol"};
static_assert(kTaskNames.size() == bounds::kTask.max + 1);

void push_key(const Subject& it) { lua_pushinteger(it.lua, it.handle.key); }

constexpr auto kProperties = std::to_array<Property>({
    {kOfUnits, "uid", push_key},
    {kOfRegiments | kOfObstacles, "id", push_key},
    {kOfUnits | kOfObstacles, "alive",
     [](const Subject& it) { it.give(it.host.living_row_of(it.lua, it.handle).has_value()); }},
    {kOfRegiments, "alive", [](const Subject& it) { it.give(it.living_members() > 0); }},
    {kOfUnits | kOfRegiments, "team",
     [](const Subject& it) { it.give(it.host.scenario.team(it.team()).name); }},
    {kOfUnits | kOfRegiments, "type", [](const Subject& it) { it.give(it.type().name); }},
    {kOfUnits | kOfRegiments | kOfObstacles, "x",
     [](const Subject& it) { push_scaled(it.lua, it.position().x, kSubcmPerCm); }},
    {kOfUnits | kOfRegiments | kOfObstacles, "y",
     [](const Subject& it) { push_scaled(it.lua, it.position().y, kSubcmPerCm); }},

    {kOfUnits, "regiment",
     [](const Subject& it) {
       push_handle(it.lua, {Handle::kRegiment, it.state().units.regiment[it.row()]});
     }},
    {kOfUnits, "facing_deg",
     [](const Subject& it) {
       push_heading(it.lua, angle_q16_of(it.state().units.facing[it.row()]));
     }},
    {kOfUnits, "speed_cm_s",
     [](const Subject& it) {
       const std::int64_t speed = length(it.state().units.velocity[it.row()]);
       push_scaled(it.lua, speed * it.host.scenario.tick_rate_hz, kSubcmPerCm);
     }},
    {kOfUnits, "health",
     [](const Subject& it) {
       push_scaled(it.lua, it.find() ? it.state().units.health[it.row()] : 0, kMilli);
     }},
    {kOfUnits, "max_health",
     [](const Subject& it) { push_scaled(it.lua, it.type().health_milli, kMilli); }},
    {kOfUnits, "task",
     [](const Subject& it) {
       lua_pushstring(it.lua, kTaskNames[it.state().units.order.task[it.row()]]);
     }},
    {kOfUnits, "target",
     [](const Subject& it) {
       push_if_known(it.lua, {Handle::kUnit, it.state().units.target[it.row()]});
     }},
    {kOfUnits, "built",
     [](const Subject& it) { it.give(it.find() && it.game().finish_tick(it.row()) == Tick{}); }},

    {kOfRegiments, "name",
     [](const Subject& it) {
       it.give(it.listed() != nullptr ? it.listed()->name : std::string());
     }},
    {kOfRegiments, "size", [](const Subject& it) { lua_pushinteger(it.lua, it.living_members()); }},
    {kOfRegiments, "morale",
     [](const Subject& it) {
       const std::optional<RegimentMorale> morale = it.morale();
       morale ? push_scaled(it.lua, morale->morale_milli, kMilli) : lua_pushnil(it.lua);
     }},
    {kOfRegiments, "routing",
     [](const Subject& it) { it.give(it.morale().value_or(RegimentMorale{}).is_routing); }},

    {kOfTeams, "name", [](const Subject& it) { it.give(name_of_handle(it.host, it.handle)); }},
    {kOfTeams, "alliance",
     [](const Subject& it) {
       const Scenario& scenario = it.host.scenario;
       it.give(scenario.alliances[raw(scenario.alliance_of(TeamId{it.handle.key - 1}))]);
     }},
    {kOfTeams, "surrendered",
     [](const Subject& it) { it.give(it.state().teams.surrendered[it.row()] != 0); }},

    {kOfObstacles, "name",
     [](const Subject& it) {
       const std::vector<Obstacle>& patterns = it.host.scenario.obstacles;
       if (it.handle.key <= std::ssize(patterns)) return it.give(patterns[it.handle.key - 1].name);
       it.give(it.find() ? patterns[it.state().obstacles.pattern[it.row()]].name : std::string());
     }},
    {kOfObstacles, "open",
     [](const Subject& it) { it.give(it.state().obstacles.open[it.row()] != 0); }},
    {kOfObstacles, "health",
     [](const Subject& it) {
       push_scaled(it.lua, it.find() ? it.state().obstacles.health[it.row()] : 0, kMilli);
     }},
    {kOfObstacles, "team",
     [](const Subject& it) {
       const std::int32_t owner = it.state().obstacles.owner[it.row()];
       it.give(owner > 0 ? it.host.scenario.teams[owner - 1].name : std::string());
     }},
});

// A property's number is its place in kProperties. Declared fields count on from there.
std::size_t property_number(const Subject& subject) {
  lua_State* lua = subject.lua;
  Sandbox::push_kept(lua, subject.host.properties[subject.handle.kind]);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, -2) != LUA_TNIL) return lua_tointeger(lua, -1);

  const std::string kind(Handle::kKindNames[subject.handle.kind]);
  std::string names;
  const lua_Integer count = push_keys_in_order(lua, -2, Unordered::kRefuse);
  for (lua_Integer place = 1; place <= count; ++place) {
    lua_rawgeti(lua, -1, place);
    names.append(place == 1 ? "; it has " : ", ").append(string_at(lua, -1));
    lua_pop(lua, 1);
  }
  std::string lack = " is not declared with battle." + kind + "_field";
  if (subject.handle.kind == Handle::kVariables) lack = " is not declared with battle.variable";
  if (subject.handle.kind == Handle::kObstacle) lack = " does not exist";
  raise(lua, kind + "." + plain_text_of(lua, 2) + lack + names);
}

void push_field(lua_State* lua, const DeclaredField& field, std::int32_t value) {
  switch (field.type) {
    case DeclaredField::kWhole:
      return lua_pushinteger(lua, value);
    case DeclaredField::kThousandths:
      return push_scaled(lua, value, kMilli);
    case DeclaredField::kFlag:
      return lua_pushboolean(lua, value);
    case DeclaredField::kChoice:
      return push_text(lua, field.choices[value]);
    case DeclaredField::kUnit:
      return push_if_known(lua, {Handle::kUnit, value});
    case DeclaredField::kRegiment:
      return push_handle(lua, {Handle::kRegiment, value});
  }
}

Subject subject_of(lua_State* lua) {
  charge(lua, 8);
  return {lua, Host::of(lua), handle_at(lua, 1).value_or(Handle{})};
}

int read_property(lua_State* lua) {
  const Subject subject = subject_of(lua);
  const std::size_t number = property_number(subject);
  if (number < kProperties.size()) {
    kProperties[number].push(subject);
  } else {
    const std::size_t index = number - kProperties.size();
    push_field(lua, subject.host.declared.fields[subject.handle.kind][index], subject.field(index));
  }
  return 1;
}

int write_property(lua_State* lua) {
  const Subject subject = subject_of(lua);
  const std::size_t number = property_number(subject);
  if (number < kProperties.size()) {
    raise(lua, std::string(Handle::kKindNames[subject.handle.kind]) + "." +
                   kProperties[number].name + " is read-only; the functions of `battle` change it");
  }
  const std::size_t index = number - kProperties.size();
  const std::int32_t value =
      stored_value(lua, subject.host.declared.fields[subject.handle.kind][index], 3);
  subject.field(index) = value;
  return 0;
}

int handle_to_string(lua_State* lua) {
  const Subject subject = subject_of(lua);
  push_text(lua, name_of_handle(subject.host, subject.handle));
  return 1;
}

}  // namespace

void open_handles(lua_State* lua) {
  for (std::size_t kind = 0; kind < Handle::kKindNames.size(); ++kind) {
    lua_newtable(lua);
    for (std::size_t number = 0; number < kProperties.size(); ++number) {
      if ((kProperties[number].kinds >> kind & 1) == 0) continue;
      lua_pushinteger(lua, static_cast<lua_Integer>(number));
      lua_setfield(lua, -2, kProperties[number].name);
    }
    Host::of(lua).properties[kind] = luaL_ref(lua, LUA_REGISTRYINDEX);
  }
  push_handle(lua, {Handle::kVariables, 1});
  lua_newtable(lua);
  add_functions(lua, {{"__index", read_property},
                      {"__newindex", write_property},
                      {"__tostring", handle_to_string}});
  lua_setmetatable(lua, -2);
  lua_setglobal(lua, "state");
}

void add_field(lua_State* lua, Handle::Kind kind, DeclaredField field) {
  Host& host = Host::of(lua);
  std::vector<DeclaredField>& fields = host.declared.fields[kind];
  Sandbox::push_kept(lua, host.properties[kind]);
  if (lua_getfield(lua, -1, field.name.c_str()) != LUA_TNIL)
    raise(lua, std::string(Handle::kKindNames[kind]) + "." + field.name + " exists already");
  lua_pushinteger(lua, std::ssize(kProperties) + std::ssize(fields));
  lua_setfield(lua, -3, field.name.c_str());
  lua_pop(lua, 2);
  fields.push_back(std::move(field));
}

std::int32_t stored_value(lua_State* lua, const DeclaredField& field, int index) {
  const Argument value(lua, index, field.name);
  switch (field.type) {
    case DeclaredField::kWhole:
      if (std::floor(value.number()) != value.number())
        value.refuse("a whole number, since it was not declared with a fraction such as 0.0");
      return value.whole();
    case DeclaredField::kThousandths:
      return value.scaled(kMilli);
    case DeclaredField::kFlag:
      return value.flag() ? 1 : 0;
    case DeclaredField::kChoice:
      return static_cast<std::int32_t>(value.one_of(field.choices));
    case DeclaredField::kUnit:
    case DeclaredField::kRegiment:
      break;
  }
  if (!value.is_given()) return 0;
  return value.handle(field.type == DeclaredField::kUnit ? Handle::kUnit : Handle::kRegiment).key;
}

}  // namespace phalanx::sim::script
