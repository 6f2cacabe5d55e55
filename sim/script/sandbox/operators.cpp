#include "sim/script/sandbox/operators.h"

#include "sim/script/sandbox/exact_math.h"
#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/sandbox/tokens.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

constexpr std::int64_t kStepsPerOperator = 6;

[[noreturn]] void refuse_operand(lua_State* lua, const std::string& action, int operand) {
  raise(lua, "attempt to " + action + " a " + luaL_typename(lua, operand) + " value");
}

int length_operator(lua_State* lua) {
  if (lua_type(lua, 2) == LUA_TSTRING) {
    lua_len(lua, 2);
  } else if (lua_istable(lua, 2)) {
    lua_pushinteger(lua, length_of(lua, 2));
  } else {
    refuse_operand(lua, "get length of", 2);
  }
  return 1;
}

// Both halves of a ^ (false ^ b) follow each other at once, so one stand-in serves for every b.
int power_operator(lua_State* lua) {
  constexpr int kStandIn = lua_upvalueindex(1);
  charge(lua, kStepsPerOperator);
  if (lua_rawequal(lua, 2, kStandIn) == 0) {
    if (lua_toboolean(lua, 1) != 0) return length_operator(lua);
    lua_setiuservalue(lua, kStandIn, 1);
    lua_pushvalue(lua, kStandIn);
    return 1;
  }
  lua_getiuservalue(lua, kStandIn, 1);
  lua_replace(lua, 2);
  for (const int operand : {1, 2}) {
    if (lua_type(lua, operand) != LUA_TNUMBER)
      refuse_operand(lua, "perform arithmetic on", operand);
  }
  charge(lua, kStepsPerSeries);
  lua_pushnumber(lua, exact::pow(lua_tonumber(lua, 1), lua_tonumber(lua, 2)));
  return 1;
}

std::string text_to_join(lua_State* lua, int operand) {
  charge(lua, kStepsPerOperator);
  if (lua_isstring(lua, operand) == 0 && !lua_islightuserdata(lua, operand))
    refuse_operand(lua, "concatenate", operand);
  return text_of(lua, operand);
}

// a >> true. The upvalue is the metatable of its stand-in.
int begin_join(lua_State* lua) {
  lua_newuserdatauv(lua, 0, 1);
  lua_pushvalue(lua, 1);
  lua_setiuservalue(lua, -2, 1);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_setmetatable(lua, -2);
  return 1;
}

int finish_join(lua_State* lua) {
  if (lua_type(lua, 1) != LUA_TUSERDATA) refuse_operand(lua, "concatenate", 2);
  lua_getiuservalue(lua, 1, 1);
  const std::string left = text_to_join(lua, 3);
  push_text(lua, left + text_to_join(lua, 2));
  return 1;
}

}  // namespace

std::string with_exact_operators(std::string_view source) {
  std::string changed;
  std::size_t copied = 0;
  for (const Token& token : tokens_of(source)) {
    if (token.text != "#" && token.text != "^" && token.text != "..") continue;
    const std::size_t start = token.text.data() - source.data();
    changed += source.substr(copied, start - copied);
    changed += token.text == "#" ? " true^" : token.text == "^" ? "^false^" : " >>true>> ";
    copied = start + token.text.size();
  }
  return changed += source.substr(copied);
}

void open_operators(lua_State* lua) {
  lua_newuserdatauv(lua, 0, 1);
  const int stand_in = lua_gettop(lua);
  lua_newtable(lua);
  lua_pushvalue(lua, stand_in);
  lua_pushcclosure(lua, power_operator, 1);
  lua_setfield(lua, -2, "__pow");
  lua_newtable(lua);
  add_functions(lua, {{"__shr", finish_join}});
  lua_pushcclosure(lua, begin_join, 1);
  lua_setfield(lua, -2, "__shr");

  lua_pushboolean(lua, 1);
  lua_pushvalue(lua, -2);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
  lua_setmetatable(lua, stand_in);
  lua_pop(lua, 1);
}

}  // namespace phalanx::sim::script
