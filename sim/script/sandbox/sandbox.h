#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/math/random.h"
#include "sim/script/sandbox/watchdog.h"

namespace phalanx::sim::script {

// What scripts may use in one tick, or to load. A step is one of Lua's instructions, or about as
// much work in a library function. Nothing is freed within a tick, so all allocations count.
struct Budget {
  std::int64_t steps = 20'000'000;
  std::int64_t bytes = std::int64_t{64} << 20;
};

inline constexpr int kMaxCallDepth = 1'000;
inline constexpr int kMaxValues = 1'000;  // that one call takes or returns
inline constexpr std::size_t kMaxStringBytes = std::size_t{1} << 20;

struct Place {
  std::string file;
  int line = 0;  // 0 if there is none
};

struct Failure {
  Place place;
  std::string cause;
};

// A Lua state that gives the same results on every machine, reaches nothing outside itself and,
// once sealed, remembers nothing from one tick to the next.
//
// The members that take a lua_State may raise a Lua error, so they are for use within run().
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

  // False if `body` raised an error. After one, nothing runs again.
  bool run(const std::function<void(lua_State*)>& body);
  const std::optional<Failure>& failure() const { return failure_; }

  // Compiles and runs a file. The source must outlive the sandbox.
  void load(lua_State* lua, const std::string& name, std::string_view source);
  // Pops a value, and returns the number by which push_kept finds it. Messages call it `name`.
  int keep(lua_State* lua, std::string name);
  static void push_kept(lua_State* lua, int kept) { lua_rawgeti(lua, LUA_REGISTRYINDEX, kept); }

  // Ends loading: every table that can still be reached becomes read-only.
  void seal(lua_State* lua);
  bool is_sealed() const { return is_sealed_; }
  // Lua cannot make a local read-only, so this fails if one that outlived loading has changed.
  void check_locals(lua_State* lua);

  // Renews the budget, frees garbage, and keys math.random. The locals must have been checked.
  void begin_tick(Budget budget, Random random);
  // The next of this tick's draws.
  std::uint64_t draw();

  void charge(lua_State* lua, std::int64_t steps) {
    steps_left_ -= steps;
    if (steps_left_ < steps_left_at_next_look_ || bytes_left_ < 0) check_budget(lua);
  }
  // Raises an error that pcall cannot catch.
  [[noreturn]] void fail(lua_State* lua, std::string cause);
  [[noreturn]] void fail(lua_State* lua, Failure failure);
  // For an error that a protected call has caught: raises it again unless scripts may handle it.
  void pass_on_if_fatal(lua_State* lua, int status);

 private:
  struct File {
    std::string name;
    std::string_view source;
  };
  struct Kept {
    int reference = 0;
    std::string name;
  };
  // An upvalue, with all the functions that share it.
  struct Local {
    std::string name;
    int value = 0;  // references, as are the next
    std::vector<int> functions;
    int index_in_first = 0;
  };
  friend class Sealing;

  static void* allocate(void* sandbox, void* block, std::size_t old_bytes, std::size_t new_bytes);
  static void count_steps(lua_State* lua, lua_Debug* function);
  static int note_error(lua_State* lua);

  void check_budget(lua_State* lua);
  Place running_place(lua_State* lua) const;
  Failure failure_from(lua_State* lua, std::string_view message) const;
  Place place_of_change(lua_State* lua, const Local& local) const;

  lua_State* lua_ = nullptr;
  std::vector<File> files_;
  std::vector<Kept> kept_;
  std::vector<Local> locals_;
  bool is_sealed_ = false;
  std::optional<Failure> failure_;

  Budget budget_;
  std::int64_t steps_left_ = budget_.steps;
  std::int64_t steps_left_at_next_look_ = steps_left_;  // at the clock; never below 0
  Watchdog watchdog_;
  std::int64_t bytes_left_ = budget_.bytes;
  std::int64_t bytes_until_collection_ = 0;
  std::size_t longest_string_bytes_ = 0;
  std::size_t longest_sealed_string_bytes_ = 0;
  Random random_{0, Tick{}};
  std::int32_t draws_ = 0;
};

// Raises an ordinary error, at the line of the script that is running.
[[noreturn]] void raise(lua_State* lua, const std::string& cause);

inline void charge(lua_State* lua, std::int64_t steps) { Sandbox::of(lua).charge(lua, steps); }

}  // namespace phalanx::sim::script
