#include <lualib.h>

#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/sandbox/sealing.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

constexpr std::int64_t kStepsPerCaughtError = 1'000;  // it is a C++ exception

// Calls the function with all that follows it, and puts its success before its results.
bool call_protected(lua_State* lua, int function) {
  const int status = lua_pcall(lua, lua_gettop(lua) - function, LUA_MULTRET, 0);
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  if (status != LUA_OK) {
    Sandbox::of(lua).pass_on_if_fatal(lua, status);
    charge(lua, kStepsPerCaughtError);
  }
  lua_pushboolean(lua, static_cast<int>(status == LUA_OK));
  lua_insert(lua, function);
  return status == LUA_OK;
}

int base_pcall(lua_State* lua) {
  luaL_checkany(lua, 1);
  call_protected(lua, 1);
  return lua_gettop(lua);
}

int base_xpcall(lua_State* lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 2);
  lua_remove(lua, 2);
  lua_insert(lua, 1);
  if (!call_protected(lua, 2)) {
    lua_pushvalue(lua, 1);
    lua_insert(lua, -2);
    lua_call(lua, 1, 1);
  }
  return lua_gettop(lua) - 1;
}

// Pushes the value of the key that is on top of the stack.
int push_raw_value(lua_State* lua, int table) {
  push_contents(lua, table);
  lua_pushvalue(lua, -2);
  const int type = lua_rawget(lua, -2);
  lua_remove(lua, -2);
  return type;
}

int base_next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  if (!push_next_key(lua, 1, 2)) {
    lua_pushnil(lua);
    return 1;
  }
  push_raw_value(lua, 1);
  return 2;
}

int next_of_pairs(lua_State* lua) {
  constexpr int kTable = lua_upvalueindex(2);
  constexpr int kKeys = lua_upvalueindex(3);
  constexpr int kDone = lua_upvalueindex(4);
  for (lua_Integer place = lua_tointeger(lua, kDone) + 1;; ++place) {
    lua_settop(lua, 0);
    charge(lua, 4);
    if (lua_rawgeti(lua, kKeys, place) == LUA_TNIL) return 1;
    lua_pushinteger(lua, place);
    lua_replace(lua, kDone);
    if (push_raw_value(lua, kTable) != LUA_TNIL) return 2;
  }
}

int base_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_insert(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  lua_pushvalue(lua, 1);
  push_keys_in_order(lua, 1, Unordered::kRefuse);
  lua_pushinteger(lua, 0);
  push_iterator(lua, next_of_pairs, 3);
  lua_insert(lua, 1);
  lua_pushnil(lua);
  return 3;
}

int base_rawget(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  push_raw_value(lua, 1);
  return 1;
}

int base_rawset(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 3);
  refuse_if_sealed(lua, 1, 2);
  lua_rawset(lua, 1);
  return 1;
}

int base_rawlen(lua_State* lua) {
  lua_pushinteger(lua, lua_istable(lua, 1) ? raw_length_of(lua, 1)
                                           : static_cast<lua_Integer>(check_string(lua, 1).size()));
  return 1;
}

// The metatables of strings, booleans and handles are ours.
int base_getmetatable(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (!lua_istable(lua, 1)) {
    lua_pushnil(lua);
  } else if (luaL_getmetafield(lua, 1, "__metatable") == LUA_TNIL) {
    push_given_metatable(lua, 1);
  }
  return 1;
}

int base_setmetatable(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
  refuse_if_sealed(lua, 1, 0);
  if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
    raise(lua, "cannot change a protected metatable");
  lua_settop(lua, 2);
  if (lua_istable(lua, 2)) {
    push_contents(lua, 2);
    // The first two would show when garbage is collected. For the others, see operators.h.
    for (const char* name : {"__gc", "__mode", "__pow", "__concat"}) {
      lua_pushstring(lua, name);
      if (lua_rawget(lua, -2) != LUA_TNIL)
        raise(lua, std::string("a script's metatable cannot have ") + name);
      lua_pop(lua, 1);
    }
  }
  charge(lua, 16);
  lua_setmetatable(lua, 1);
  lua_settop(lua, 1);
  return 1;
}

int base_tostring(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_text(lua, text_of(lua, 1));
  return 1;
}

// The upvalue is Lua's own.
int base_tonumber(lua_State* lua) {
  if (lua_type(lua, 1) == LUA_TSTRING) charge(lua, 16 + std::ssize(string_at(lua, 1)));
  return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

}  // namespace

void add_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
  for (const luaL_Reg& function : functions) {
    lua_pushcfunction(lua, function.func);
    lua_setfield(lua, -2, function.name);
  }
}

void push_stock_members(lua_State* lua, lua_CFunction open,
                        std::initializer_list<const char*> names) {
  lua_newtable(lua);
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  for (const char* name : names) {
    lua_getfield(lua, -1, name);
    lua_setfield(lua, -3, name);
  }
  lua_pop(lua, 1);
}

void open_base_library(lua_State* lua) {
  push_stock_members(
      lua, luaopen_base,
      {"_VERSION", "assert", "error", "ipairs", "rawequal", "select", "tonumber", "type"});
  lua_getfield(lua, -1, "tonumber");
  lua_pushcclosure(lua, base_tonumber, 1);
  lua_setfield(lua, -2, "tonumber");
  add_functions(lua, {{"getmetatable", base_getmetatable},
                      {"next", base_next},
                      {"pairs", base_pairs},
                      {"pcall", base_pcall},
                      {"rawget", base_rawget},
                      {"rawlen", base_rawlen},
                      {"rawset", base_rawset},
                      {"setmetatable", base_setmetatable},
                      {"tostring", base_tostring},
                      {"xpcall", base_xpcall}});
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "_G");
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

std::string hint_about_missing_library(std::string_view message) {
  const auto is_about = [&](const char* name) {
    return message.ends_with(std::string(" '") + name + "')");
  };
  if (is_about("randomseed")) return "; the scenario's seed decides math.random";
  for (const char* name : {"require", "dofile", "loadfile", "package"}) {
    if (is_about(name)) return "; list each file in the scenario's `lua`, and share globals";
  }
  for (const char* name : {"collectgarbage", "coroutine", "debug", "io", "load", "os", "utf8"}) {
    if (is_about(name)) return std::string("; scripts have no ") + name;
  }
  return "";
}

}  // namespace phalanx::sim::script
