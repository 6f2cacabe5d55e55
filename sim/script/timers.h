#pragma once

#include <lua.h>

#include <cstdint>
#include <deque>

#include "sim/state/table.h"

namespace phalanx::sim::script {

// The calls that battle.after has put off, with their arguments, as rows of the state.
class Timers {
 public:
  static constexpr int kMaxArguments = 4;
  static constexpr std::size_t kMaxWaiting = 262'144;

  Timers(std::size_t handlers, Column& last_id);

  Table& table() { return table_; }

  // The arguments are the stack from `first_argument` on. Returns the timer's id.
  std::int32_t start(lua_State* lua, std::size_t handler, Tick due, int first_argument);
  // Whether it was waiting.
  bool cancel(std::int32_t id);

  bool has_any_due(Tick tick) const;
  // In the order in which they were started.
  void fire(lua_State* lua, Tick tick, Workers& workers);

 private:
  Table table_{"script_timers", "id", kMaxWaiting};
  Column handler_;
  Column due_tick_;  // 0 once it has fired or been cancelled
  std::deque<Column> kinds_;
  std::deque<Column> values_;
  Column& last_id_;
};

}  // namespace phalanx::sim::script
