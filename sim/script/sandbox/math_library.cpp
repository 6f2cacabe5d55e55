#include <lualib.h>

#include <cmath>

#include "sim/script/sandbox/exact_math.h"
#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/sandbox.h"

namespace phalanx::sim::script {
namespace {

int return_series(lua_State* lua, double result) {
  charge(lua, kStepsPerSeries);
  lua_pushnumber(lua, result);
  return 1;
}

template <double (*Function)(double)>
int of_one_number(lua_State* lua) {
  return return_series(lua, Function(luaL_checknumber(lua, 1)));
}

double tangent_of(double radians) { return exact::sin(radians) / exact::cos(radians); }

int math_atan(lua_State* lua) {
  const double y = luaL_checknumber(lua, 1);
  return return_series(lua, exact::atan2(y, luaL_optnumber(lua, 2, 1)));
}

int math_log(lua_State* lua) {
  const double number = luaL_checknumber(lua, 1);
  return return_series(lua, lua_isnoneornil(lua, 2) ? exact::log(number)
                                                    : exact::log(number, luaL_checknumber(lua, 2)));
}

int math_random(lua_State* lua) {
  const std::uint64_t bits = Sandbox::of(lua).draw();
  if (lua_gettop(lua) == 0) {
    lua_pushnumber(lua, std::ldexp(static_cast<double>(bits >> 11), -53));
    return 1;
  }
  const int last = lua_gettop(lua) == 1 ? 1 : 2;
  const lua_Integer low = last == 1 ? 1 : luaL_checkinteger(lua, 1);
  const lua_Integer high = luaL_checkinteger(lua, last);
  if (last == 1 && high == 0) {  // Lua's way to ask for any integer
    lua_pushinteger(lua, static_cast<lua_Integer>(bits));
    return 1;
  }
  luaL_argcheck(lua, low <= high, last, "interval is empty");
  const std::uint64_t count = static_cast<std::uint64_t>(high) - low + 1;  // 0 for every integer
  lua_pushinteger(lua, static_cast<lua_Integer>(low + (count == 0 ? bits : bits % count)));
  return 1;
}

}  // namespace

void open_math_library(lua_State* lua) {
  push_stock_members(lua, luaopen_math,
                     {"abs", "ceil", "deg", "floor", "fmod", "huge", "max", "maxinteger", "min",
                      "mininteger", "modf", "pi", "rad", "sqrt", "tointeger", "type", "ult"});
  add_functions(lua, {{"acos", of_one_number<exact::acos>},
                      {"asin", of_one_number<exact::asin>},
                      {"atan", math_atan},
                      {"cos", of_one_number<exact::cos>},
                      {"exp", of_one_number<exact::exp>},
                      {"log", math_log},
                      {"random", math_random},
                      {"sin", of_one_number<exact::sin>},
                      {"tan", of_one_number<tangent_of>}});
  lua_setglobal(lua, "math");
}

}  // namespace phalanx::sim::script
