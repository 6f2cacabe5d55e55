#include <lualib.h>

#include <algorithm>
#include <cmath>

#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

// Calls the upvalue, a function of Lua's whose work is in proportion to its results, and charges.
int call_stock(lua_State* lua) {
  const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  if (results > kMaxValues) raise(lua, "more than " + std::to_string(kMaxValues) + " results");
  const std::size_t bytes = lua_type(lua, -1) == LUA_TSTRING ? lua_rawlen(lua, -1) : 0;
  check_string_size(lua, bytes);
  charge(lua, results + static_cast<std::int64_t>(bytes / 2));
  return results;
}

int call_stock_on_text(lua_State* lua) {
  check_string(lua, 1);
  return call_stock(lua);
}

int string_byte(lua_State* lua) {
  // Lua's own would push all its results before they could be counted.
  if (lua_gettop(lua) > 2) charge(lua, std::ssize(check_string(lua, 1)));
  return call_stock_on_text(lua);
}

int string_format(lua_State* lua) {
  const std::string_view format = check_string(lua, 1);
  std::size_t bytes = format.size();
  int argument = 1;
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = format.find_first_not_of("-+ #.0123456789", at + 1);
    if (at >= format.size()) break;
    const char conversion = format[at];
    if (conversion == '%' || ++argument > lua_gettop(lua)) continue;
    // An address, and floats in hexadecimal, which C libraries spell differently.
    if (std::string_view("paAq").find(conversion) != std::string_view::npos)
      raise(lua, std::string("string.format has no %") + conversion + " in scripts");
    if (conversion == 's') {
      push_text(lua, text_of(lua, argument));
      bytes += lua_rawlen(lua, -1);
      check_string_size(lua, bytes);
      lua_replace(lua, argument);
    } else if (lua_type(lua, argument) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, argument))) {
      lua_pushnumber(lua, std::fabs(lua_tonumber(lua, argument)));
      lua_replace(lua, argument);
    }
    charge(lua, 40);
  }
  return call_stock(lua);
}

int string_rep(lua_State* lua) {
  const std::string_view text = check_string(lua, 1);
  const lua_Integer wanted = luaL_checkinteger(lua, 2);
  const std::string_view separator = lua_isnoneornil(lua, 3) ? "" : check_string(lua, 3);
  std::string repeated;
  for (lua_Integer count = 0; count < wanted && text.size() + separator.size() > 0; ++count) {
    if (count > 0) repeated += separator;
    repeated += text;
    check_string_size(lua, repeated.size());
  }
  charge(lua, std::ssize(repeated) / 2);
  push_text(lua, repeated);
  return 1;
}

}  // namespace

void open_string_library(lua_State* lua) {
  push_stock_members(lua, luaopen_string,
                     {"byte", "char", "format", "len", "lower", "reverse", "sub", "upper"});
  for (const luaL_Reg& wrapper : std::initializer_list<luaL_Reg>{{"byte", string_byte},
                                                                 {"char", call_stock},
                                                                 {"format", string_format},
                                                                 {"len", call_stock_on_text},
                                                                 {"lower", call_stock_on_text},
                                                                 {"reverse", call_stock_on_text},
                                                                 {"sub", call_stock_on_text},
                                                                 {"upper", call_stock_on_text}}) {
    lua_getfield(lua, -1, wrapper.name);
    lua_pushcclosure(lua, wrapper.func, 1);
    lua_setfield(lua, -2, wrapper.name);
  }
  add_functions(lua, {{"rep", string_rep}});
  add_pattern_functions(lua);

  // Lua's own metatable for strings also does arithmetic on them, with the C library's pow.
  lua_pushliteral(lua, "");
  lua_newtable(lua);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);

  lua_pushvalue(lua, -1);
  Sandbox::of(lua).keep(lua, "string");  // strings reach it even if the global is gone
  lua_setglobal(lua, "string");
}

}  // namespace phalanx::sim::script
