// What scripts set up while they load: state, hooks, timers, areas to watch and custom orders.
#include <algorithm>
#include <cctype>

#include "sim/script/arguments.h"
#include "sim/script/properties.h"
#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/tokens.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

constexpr std::size_t kMaxDeclarations = 1'024;  // of each kind
constexpr std::size_t kMaxUnitFields = 64;
constexpr std::size_t kMaxWatchedAreas = 64;

Declarations& declaring(lua_State* lua) {
  Host& host = Host::of(lua);
  if (host.is_sealed()) raise(lua, "declare this at the top level of a file, outside any handler");
  return host.declared;
}

void check_room(lua_State* lua, std::size_t count, std::size_t limit, const std::string& what) {
  if (count >= limit) raise(lua, "there are more than " + std::to_string(limit) + " " + what);
}

std::string declared_name(lua_State* lua) {
  const Argument argument(lua, 1, "name");
  const std::string_view name = argument.text();
  const auto is_allowed = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  if (name.empty() || std::ssize(name) > bounds::kMaxNameBytes / 2 ||
      !std::all_of(name.begin(), name.end(), is_allowed)) {
    argument.refuse("1 to " + std::to_string(bounds::kMaxNameBytes / 2) +
                    " letters, digits and underscores");
  }
  return std::string(name);
}

int keep_handler(lua_State* lua) {
  if (!lua_isfunction(lua, 2)) Argument(lua, 2, "handler").refuse("a function");
  lua_settop(lua, 2);
  return Host::of(lua).keep(lua, "handler");
}

// Its first value says what a field holds.
void read_type(lua_State* lua, const Argument& initial, DeclaredField& field) {
  const int type = lua_type(lua, initial.index());
  if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
    field.type = type == LUA_TBOOLEAN                  ? DeclaredField::kFlag
                 : lua_isinteger(lua, initial.index()) ? DeclaredField::kWhole
                                                       : DeclaredField::kThousandths;
    field.initial = stored_value(lua, field, initial.index());
  } else if (type == LUA_TTABLE && initial.length() > 0) {
    field.type = DeclaredField::kChoice;
    for (lua_Integer place = 1; place <= initial.length(); ++place) {
      check_room(lua, field.choices.size(), kMaxDeclarations, "choices");
      const Argument choice = initial.item(place);
      if (choice.text().empty() || std::ssize(choice.text()) > bounds::kMaxNameBytes)
        choice.refuse("a name of 1 to " + std::to_string(bounds::kMaxNameBytes) + " bytes");
      charge(lua, bounds::kMaxNameBytes);
      field.choices.emplace_back(choice.text());
      lua_pop(lua, 1);
    }
  } else if (type == LUA_TSTRING && (initial.text() == "unit" || initial.text() == "regiment")) {
    field.type = initial.text() == "unit" ? DeclaredField::kUnit : DeclaredField::kRegiment;
  } else {
    initial.refuse(R"(a number, a boolean, a list of names, "unit" or "regiment")");
  }
}

template <Handle::Kind Owner>
int declare_field(lua_State* lua) {
  check_room(lua, declaring(lua).fields[Owner].size(),
             Owner == Handle::kUnit ? kMaxUnitFields : kMaxDeclarations,
             std::string(Handle::kKindNames[Owner]) + " fields");
  lua_settop(lua, 3);
  DeclaredField field{declared_name(lua)};
  read_type(lua, Argument(lua, 2, "initial"), field);
  const Argument options(lua, 3, "options");
  options.allow_keys({"visible"});
  if (const Argument visible = options["visible"]; visible.is_given()) {
    field.is_public = lua_type(lua, visible.index()) == LUA_TSTRING && visible.text() == "all";
    if (!field.is_public && !lua_isboolean(lua, visible.index()))
      visible.refuse(R"(true, false or "all")");
    field.is_visible = field.is_public || visible.flag();
  }
  add_field(lua, Owner, std::move(field));
  return 0;
}

template <bool Repeats>
int declare_schedule(lua_State* lua) {
  std::vector<Schedule>& schedules = declaring(lua).schedules;
  check_room(lua, schedules.size(), kMaxDeclarations, "calls of battle.at and battle.every");
  const std::int32_t ticks = std::max(1, Argument(lua, 1, "seconds").ticks());
  schedules.push_back({ticks, Repeats, keep_handler(lua)});
  return 0;
}

int declare_named(lua_State* lua, std::vector<NamedFunction>& list, const std::string& what) {
  check_room(lua, list.size(), kMaxDeclarations, what + "s");
  std::string name = declared_name(lua);
  if (find_named<std::size_t>(list, name))
    raise(lua, "there is a " + what + " \"" + name + "\" already");
  list.push_back({std::move(name), keep_handler(lua)});
  return 0;
}

int declare_timer(lua_State* lua) { return declare_named(lua, declaring(lua).timers, "timer"); }
int declare_order(lua_State* lua) {
  return declare_named(lua, declaring(lua).orders, "custom order");
}

template <std::vector<int> WatchedArea::*Handlers>
int declare_watch(lua_State* lua) {
  std::vector<WatchedArea>& areas = declaring(lua).areas;
  const auto area = Argument(lua, 1, "area").among<std::size_t>(Host::of(lua).scenario.areas);
  auto watched = std::ranges::find(areas, area, &WatchedArea::area);
  if (watched == areas.end()) {
    check_room(lua, areas.size(), kMaxWatchedAreas, "watched areas");
    watched = areas.insert(areas.end(), {area});
  }
  check_room(lua, (*watched.*Handlers).size(), kMaxDeclarations, "handlers for this area");
  (*watched.*Handlers).push_back(keep_handler(lua));
  return 0;
}

// "onTick" and "On_Tick" both become "ontick".
std::string without_style(std::string_view name) {
  std::string plain;
  for (const unsigned char letter : name) {
    if (letter != '_') plain += static_cast<char>(std::tolower(letter));
  }
  return plain;
}

// Why a global of this name is a mistake, or else nothing.
std::string objection_to_global(std::string_view name) {
  std::string hooks;
  for (const std::string_view hook : kHookNames) {
    if (name == hook) return "";
    if (without_style(name) == without_style(hook))
      return "did you mean " + std::string(hook) + "?";
    hooks.append(hooks.empty() ? "" : ", ").append(hook);
  }
  if (!name.starts_with("on_")) return "";
  if (name == "on_enter" || name == "on_leave" || name == "on_timer" || name == "on_order")
    return "call battle." + std::string(name) + "(name, function) instead";
  return "the handlers are " + hooks + "; make any other function `local`";
}

// Where the file defines the function that is on top of the stack.
Place place_of_definition(lua_State* lua, const ScriptFile& file) {
  if (!lua_isfunction(lua, -1)) return {file.name};
  lua_Debug function;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">S", &function);
  return {file.name, std::max(function.linedefined, 0)};
}

void refuse_misspelt_hooks(lua_State* lua, const ScriptFile& file, int globals) {
  const lua_Integer count = push_keys_in_order(lua, globals, Unordered::kLast);
  const int names = lua_gettop(lua);
  for (lua_Integer place = 1; place <= count; ++place, lua_settop(lua, names)) {
    if (lua_rawgeti(lua, names, place) != LUA_TSTRING) continue;
    const std::string_view name = string_at(lua, -1).substr(0, bounds::kMaxNameBytes);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, globals) != LUA_TFUNCTION || !without_style(name).starts_with("on"))
      continue;
    charge(lua, 100);
    const std::string objection = objection_to_global(name);
    if (objection.empty()) continue;
    Host::of(lua).fail(lua, {place_of_definition(lua, file),
                             std::string(name).append(" is not a handler; ").append(objection)});
  }
}

// `local function on_tick` would never be called.
void refuse_local_hooks(lua_State* lua, const ScriptFile& file) {
  const std::vector<Token> tokens = tokens_of(file.source);
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    if (tokens[at - 2].text != "local" || tokens[at - 1].text != "function") continue;
    const std::string_view name = tokens[at].text;
    const auto is_it = [&](const Token& token) { return token.text == name; };
    if (std::find(kHookNames.begin(), kHookNames.end(), name) == kHookNames.end()) continue;
    charge(lua, std::ssize(tokens));
    if (std::count_if(tokens.begin(), tokens.end(), is_it) > 1) continue;  // the script uses it
    Host::of(lua).fail(lua, {{file.name, tokens[at].line},
                             std::string(name).append(" is never called, since it is `local`")});
  }
}

}  // namespace

void add_declaring_functions(lua_State* lua) {
  add_functions(lua, {{"variable", declare_field<Handle::kVariables>},
                      {"team_field", declare_field<Handle::kTeam>},
                      {"regiment_field", declare_field<Handle::kRegiment>},
                      {"unit_field", declare_field<Handle::kUnit>},
                      {"at", declare_schedule<false>},
                      {"every", declare_schedule<true>},
                      {"on_timer", declare_timer},
                      {"on_order", declare_order},
                      {"on_enter", declare_watch<&WatchedArea::on_enter>},
                      {"on_leave", declare_watch<&WatchedArea::on_leave>}});
}

void collect_hooks(lua_State* lua, const ScriptFile& file) {
  Host& host = Host::of(lua);
  lua_pushglobaltable(lua);
  const int globals = lua_gettop(lua);
  refuse_misspelt_hooks(lua, file, globals);
  refuse_local_hooks(lua, file);
  const Place place{file.name};
  for (std::size_t hook = 0; hook < kHookNames.size(); ++hook, lua_settop(lua, globals)) {
    const std::string name = kHookNames[hook];
    push_text(lua, name);
    const int type = lua_rawget(lua, globals);
    if (type == LUA_TNIL) continue;
    if (type != LUA_TFUNCTION) host.fail(lua, {place, name + " is not a function"});
    std::vector<int>& functions = host.declared.hooks[hook];
    if (!functions.empty()) {
      Sandbox::push_kept(lua, functions.back());
      if (lua_rawequal(lua, -1, -2) != 0) continue;  // an earlier file's
      lua_pop(lua, 1);
    }
    functions.push_back(host.keep(lua, name));
  }
  lua_settop(lua, globals - 1);
}

}  // namespace phalanx::sim::script
