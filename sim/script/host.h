#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "sim/extension/system.h"
#include "sim/script/handle.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/timers.h"

namespace phalanx::sim::script {

// The global functions that the battle calls.
enum class Hook : std::uint8_t {
  kStart,
  kTick,
  kSpawn,
  kBlow,
  kHit,
  kDeath,
  kCast,
  kRout,
  kRally,
  kBuilt,
  kUpgrade,
  kDestroyed,
  kSeatOrder,
};

inline constexpr std::array<const char*, 13> kHookNames{
    "on_start", "on_tick",  "on_spawn", "on_blow",    "on_hit",       "on_death",     "on_cast",
    "on_rout",  "on_rally", "on_built", "on_upgrade", "on_destroyed", "on_seat_order"};

// A variable, or a field of each team, regiment or unit.
struct DeclaredField {
  enum Type : std::uint8_t { kWhole, kThousandths, kFlag, kChoice, kUnit, kRegiment };

  std::string name;
  Type type = kWhole;
  std::int32_t initial = 0;
  std::vector<std::string> choices;
  bool is_visible = false;
  bool is_public = false;
  Column* column = nullptr;
};

// Every `function` here is a number from Sandbox::keep.
struct NamedFunction {
  std::string name;
  int function = 0;
};

struct Schedule {
  std::int32_t ticks = 1;
  bool repeats = false;
  int function = 0;
};

struct WatchedArea {
  std::size_t area = 0;  // in the scenario
  std::vector<int> on_enter;
  std::vector<int> on_leave;
  Column* inside = nullptr;
};

// What scripts set up while they load.
struct Declarations {
  std::array<std::vector<int>, kHookNames.size()> hooks;  // one for each file that has it
  std::array<std::vector<DeclaredField>, Handle::kKindNames.size()> fields;
  std::vector<Schedule> schedules;
  std::vector<NamedFunction> timers;
  std::vector<NamedFunction> orders;
  std::vector<WatchedArea> areas;
};

// A scenario's scripts, and all that the functions of `battle` work on.
class Host : public Sandbox {
 public:
  // Loads them; see failure().
  explicit Host(const Scenario& played);

  static Host& of(lua_State* lua) { return static_cast<Host&>(Sandbox::of(lua)); }

  // Gives the declared state its columns.
  void add_columns(State& state);

  // These raise an error where a script may not read the battle, or change it.
  const SystemContext& reading(lua_State* lua) const;
  SystemContext& acting(lua_State* lua) const;

  const Table& table_of(Handle::Kind kind) const;
  std::optional<Slot> row_of(lua_State* lua, Handle handle) const;
  // None for a unit with no health left, though it keeps its row until on_death has run.
  std::optional<Slot> living_row_of(lua_State* lua, Handle handle) const;

  const Scenario& scenario;
  Declarations declared;
  // For each kind of handle, a Lua table from a property's name to its number.
  std::array<int, Handle::kKindNames.size()> properties{};
  std::optional<Timers> timers;
  std::vector<std::string> printed;  // until a hook that may act sends it

  // Set while a handler runs. The second stays null for one that may not act.
  const SystemContext* reader = nullptr;
  SystemContext* actor = nullptr;

 private:
  Column& add_column(Table& table, std::string name, Range bounds);

  State* state_ = nullptr;
  std::deque<Column> columns_;
};

// Each of these adds its functions to the table `battle`, which is on top of the stack.
void add_declaring_functions(lua_State* lua);
void add_query_functions(lua_State* lua);
void add_action_functions(lua_State* lua);
void add_order_functions(lua_State* lua);

// Takes the hooks that the file just loaded has defined, and refuses misspelt ones.
void collect_hooks(lua_State* lua, const ScriptFile& file);

// An order as handlers get it.
void push_order(lua_State* lua, const TeamOrder& order, std::span<const Slot> units);

}  // namespace phalanx::sim::script
