#include "sim/script/host.h"

#include "sim/script/properties.h"

namespace phalanx::sim::script {
namespace {

Range bounds_of(const DeclaredField& field) {
  switch (field.type) {
    case DeclaredField::kFlag:
      return bounds::kFlag;
    case DeclaredField::kChoice:
      return {0, static_cast<std::int32_t>(field.choices.size()) - 1};
    case DeclaredField::kUnit:
    case DeclaredField::kRegiment:
      return bounds::kIdOrNone;
    case DeclaredField::kWhole:
    case DeclaredField::kThousandths:
      break;
  }
  return bounds::kAny;
}

Table& table_in(State& state, Handle::Kind kind) {
  const std::array<Table*, Handle::kKindNames.size()> tables{
      &state.globals, &state.teams, &state.regiments, &state.units, &state.obstacles};
  return *tables[kind];
}

}  // namespace

Host::Host(const Scenario& played) : scenario(played) {
  begin_tick({}, Random(~scenario.seed, Tick{}));  // other draws than those of tick 0
  run([&](lua_State* lua) {
    open_handles(lua);
    lua_newtable(lua);
    add_declaring_functions(lua);
    add_query_functions(lua);
    add_action_functions(lua);
    add_order_functions(lua);
    lua_setglobal(lua, "battle");
    for (const ScriptFile& file : scenario.lua) {
      load(lua, file.name, file.source);
      collect_hooks(lua, file);
    }
    seal(lua);
  });
}

void Host::add_columns(State& state) {
  state_ = &state;
  for (std::size_t kind = 0; kind < declared.fields.size(); ++kind) {
    Table& table = table_in(state, static_cast<Handle::Kind>(kind));
    for (DeclaredField& field : declared.fields[kind])
      field.column = &add_column(table, field.name, bounds_of(field));
  }
  for (WatchedArea& watched : declared.areas) {
    watched.inside =
        &add_column(state.units, "inside_" + scenario.areas[watched.area].name, bounds::kFlag);
  }
  if (declared.timers.empty()) return;
  timers.emplace(declared.timers.size(),
                 add_column(state.globals, "last_script_timer", bounds::kIdOrNone));
  state.added_tables.push_back(&timers->table());
}

// A script's author cannot know the names that the rules use, so a taken one is no error.
Column& Host::add_column(Table& table, std::string name, Range bounds) {
  while (table.find_column(name) != nullptr || name == "grid") name.insert(0, "lua_");
  return columns_.emplace_back(table, std::move(name), bounds);
}

const SystemContext& Host::reading(lua_State* lua) const {
  if (reader == nullptr) raise(lua, "there is no battle while scripts load; do this in on_start");
  return *reader;
}

SystemContext& Host::acting(lua_State* lua) const {
  reading(lua);
  if (actor == nullptr) {
    raise(lua,
          "on_blow and on_seat_order may only read the battle and set declared state; act in "
          "on_hit or on_tick");
  }
  return *actor;
}

const Table& Host::table_of(Handle::Kind kind) const { return table_in(*state_, kind); }

std::optional<Slot> Host::row_of(lua_State* lua, Handle handle) const {
  reading(lua);
  return table_of(handle.kind).find_key(handle.key);
}

std::optional<Slot> Host::living_row_of(lua_State* lua, Handle handle) const {
  const std::optional<Slot> row = row_of(lua, handle);
  const bool is_dying = row && handle.kind == Handle::kUnit && state_->units.health[*row] == 0;
  return is_dying ? std::nullopt : row;
}

}  // namespace phalanx::sim::script
