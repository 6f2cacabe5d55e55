#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

// The part of Lua's standard library that scripts get. A function is Lua's own where that is exact
// and quick, and otherwise ours.
namespace phalanx::sim::script {

inline constexpr std::int64_t kStepsPerSeries = 20;  // the cost of a sine or a power

void open_base_library(lua_State* lua);
void open_math_library(lua_State* lua);
void open_string_library(lua_State* lua);
void open_table_library(lua_State* lua);
// These add to the table on top of the stack.
void add_pattern_functions(lua_State* lua);
void add_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions);

// Pushes a table with just these members of one of Lua's own libraries.
void push_stock_members(lua_State* lua, lua_CFunction open,
                        std::initializer_list<const char*> names);

// The end of an error about something of the standard library that scripts lack, or else nothing.
std::string hint_about_missing_library(std::string_view message);

}  // namespace phalanx::sim::script
