#include "sim/script/timers.h"

#include <algorithm>
#include <utility>

#include "sim/script/arguments.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

struct StoredArgument {
  // A handle's kind is added to kHandle.
  enum Kind : std::int32_t { kNil, kFlag, kWhole, kThousandths, kName, kHandle };
  static constexpr Range kKinds{kNil, kHandle + std::int32_t{Handle::kKindNames.size()} - 1};

  std::int32_t kind = kNil;
  std::int32_t value = 0;
};

// The strings that a timer can hold, by their place here.
std::vector<std::string_view> names_in(lua_State* lua) {
  const Scenario& scenario = Host::of(lua).scenario;
  std::vector<std::string_view> names;
  const auto add = [&](const auto&... lists) {
    const auto add_one = [&](const auto& list) {
      for (const auto& named : list) names.emplace_back(named.name);
    };
    (add_one(lists), ...);
  };
  add(scenario.teams, scenario.types, scenario.resources, scenario.statuses, scenario.abilities,
      scenario.upgrades, scenario.areas);
  charge(lua, std::ssize(names));
  return names;
}

StoredArgument store_argument(lua_State* lua, int index) {
  const Argument argument(lua, index, "a timer's argument");
  if (!argument.is_given()) return {};
  if (lua_isboolean(lua, index)) return {StoredArgument::kFlag, argument.flag() ? 1 : 0};
  if (lua_isinteger(lua, index)) return {StoredArgument::kWhole, argument.whole()};
  if (lua_type(lua, index) == LUA_TNUMBER)
    return {StoredArgument::kThousandths, argument.scaled(kMilli)};
  if (const std::optional<Handle> handle = handle_at(lua, index))
    return {StoredArgument::kHandle + std::int32_t{handle->kind}, handle->key};
  if (lua_type(lua, index) == LUA_TSTRING) {
    const std::vector<std::string_view> names = names_in(lua);
    const auto found = std::find(names.begin(), names.end(), argument.text());
    if (found != names.end())
      return {StoredArgument::kName, static_cast<std::int32_t>(found - names.begin())};
  }
  argument.refuse("a number, a boolean, a unit, a regiment, or one of the scenario's names");
}

// It may come from a snapshot, and so be anything.
void push_stored(lua_State* lua, StoredArgument stored) {
  if (stored.kind == StoredArgument::kFlag) return lua_pushboolean(lua, stored.value);
  if (stored.kind == StoredArgument::kWhole) return lua_pushinteger(lua, stored.value);
  if (stored.kind == StoredArgument::kThousandths) return push_scaled(lua, stored.value, kMilli);
  if (stored.kind == StoredArgument::kName) {
    const std::vector<std::string_view> names = names_in(lua);
    if (stored.value >= 0 && stored.value < std::ssize(names))
      return push_text(lua, names[stored.value]);
  } else if (stored.kind >= StoredArgument::kHandle) {
    const Handle handle{static_cast<Handle::Kind>(stored.kind - StoredArgument::kHandle),
                        stored.value};
    return handle.kind <= Handle::kTeam ? push_if_known(lua, handle) : push_handle(lua, handle);
  }
  lua_pushnil(lua);
}

}  // namespace

Timers::Timers(std::size_t handlers, Column& last_id)
    : handler_(table_, "handler", {0, static_cast<std::int32_t>(handlers) - 1}),
      due_tick_(table_, "due_tick", bounds::kFutureTick),
      last_id_(last_id) {
  for (int argument = 1; argument <= kMaxArguments; ++argument) {
    const std::string name = "argument_" + std::to_string(argument);
    kinds_.emplace_back(table_, name + "_kind", StoredArgument::kKinds);
    values_.emplace_back(table_, name, bounds::kAny);
  }
}

std::int32_t Timers::start(lua_State* lua, std::size_t handler, Tick due, int first_argument) {
  if (lua_gettop(lua) >= first_argument + kMaxArguments)
    raise(lua, "a timer takes at most " + std::to_string(kMaxArguments) + " arguments");
  std::array<StoredArgument, kMaxArguments> arguments;
  for (int index = first_argument; index <= lua_gettop(lua); ++index)
    arguments[index - first_argument] = store_argument(lua, index);

  const std::int32_t last_id = std::max(last_id_[Globals::kRow], table_.last_key());
  if (!table_.has_room(1, last_id))
    raise(lua, "more than " + std::to_string(kMaxWaiting) + " timers are waiting");
  charge(lua, 40);
  const Slot row = table_.append_row(last_id + 1);
  handler_[row] = static_cast<std::int32_t>(handler);
  due_tick_[row] = raw(due);
  for (int argument = 0; argument < kMaxArguments; ++argument) {
    kinds_[argument][row] = arguments[argument].kind;
    values_[argument][row] = arguments[argument].value;
  }
  return last_id_[Globals::kRow] = last_id + 1;
}

bool Timers::cancel(std::int32_t id) {
  const std::optional<Slot> row = table_.find_key(id);
  return row && std::exchange(due_tick_[*row], 0) != 0;
}

bool Timers::has_any_due(Tick tick) const {
  return std::ranges::any_of(due_tick_.values(),
                             [&](std::int32_t due) { return due <= raw(tick); });
}

void Timers::fire(lua_State* lua, Tick tick, Workers& workers) {
  std::vector<Slot> finished;
  for (const Slot row : table_.slots()) {
    if (due_tick_[row] > raw(tick)) continue;
    finished.push_back(row);
    if (std::exchange(due_tick_[row], 0) == 0) continue;
    Sandbox::push_kept(lua, Host::of(lua).declared.timers[handler_[row]].function);
    for (int argument = 0; argument < kMaxArguments; ++argument)
      push_stored(lua, {kinds_[argument][row], values_[argument][row]});
    lua_call(lua, kMaxArguments, 0);
  }
  table_.remove_rows(finished, workers);
}

}  // namespace phalanx::sim::script
