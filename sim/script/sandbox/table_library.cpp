// Lua's own functions use its # and run uncounted, and its sort may take a pivot from the clock.
#include <lualib.h>

#include <algorithm>
#include <numeric>

#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

// No table is this long, and sums of such numbers cannot overflow.
constexpr lua_Integer kFarthestPlace = LUA_MAXINTEGER / 4;

lua_Integer within_reach(lua_State* lua, lua_Integer place) {
  if (place > kFarthestPlace || place < -kFarthestPlace) raise(lua, "position out of bounds");
  return place;
}

lua_Integer place_argument(lua_State* lua, int argument, lua_Integer fallback) {
  return within_reach(lua, luaL_optinteger(lua, argument, fallback));
}

lua_Integer list_length(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  return within_reach(lua, length_of(lua, 1));
}

// Copies `count` items of the first argument into the table at `into`. They may overlap.
void copy_items(lua_State* lua, lua_Integer from, lua_Integer count, int into, lua_Integer to) {
  charge(lua, std::clamp<lua_Integer>(count, 0, kFarthestPlace) * 2);
  for (lua_Integer step = 0; step < count; ++step) {
    const lua_Integer offset = to > from && to < from + count ? count - 1 - step : step;
    charge(lua, 0);  // for the memory
    lua_geti(lua, 1, from + offset);
    lua_seti(lua, into, to + offset);
  }
}

int table_insert(lua_State* lua) {
  const lua_Integer end = list_length(lua) + 1;
  lua_Integer place = end;
  if (lua_gettop(lua) == 3) {
    place = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    copy_items(lua, place, end - place, 1, place + 1);
  } else if (lua_gettop(lua) != 2) {
    raise(lua, "wrong number of arguments to 'insert'");
  }
  lua_seti(lua, 1, place);
  return 0;
}

int table_remove(lua_State* lua) {
  const lua_Integer length = list_length(lua);
  const lua_Integer place = place_argument(lua, 2, length);
  luaL_argcheck(lua, place == length || (place >= 1 && place <= length + 1), 2,
                "position out of bounds");
  lua_geti(lua, 1, place);
  copy_items(lua, place + 1, length - place, 1, place);
  lua_pushnil(lua);
  lua_seti(lua, 1, std::max(place, length));
  return 1;
}

int table_move(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer first = within_reach(lua, luaL_checkinteger(lua, 2));
  const lua_Integer last = within_reach(lua, luaL_checkinteger(lua, 3));
  const lua_Integer to = within_reach(lua, luaL_checkinteger(lua, 4));
  const int into = lua_isnoneornil(lua, 5) ? 1 : 5;
  luaL_checktype(lua, into, LUA_TTABLE);
  copy_items(lua, first, last - first + 1, into, to);
  lua_pushvalue(lua, into);
  return 1;
}

int table_concat(lua_State* lua) {
  const lua_Integer length = list_length(lua);
  const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : check_string(lua, 2);
  const lua_Integer first = place_argument(lua, 3, 1);
  const lua_Integer last = place_argument(lua, 4, length);
  std::string joined;
  for (lua_Integer place = first; place <= last; ++place) {
    charge(lua, 4);
    lua_geti(lua, 1, place);
    if (lua_isstring(lua, -1) == 0) {
      raise(lua, "invalid value (at index " + std::to_string(place) + ") in table for 'concat'");
    }
    if (place > first) joined += separator;
    joined += text_of(lua, -1);
    check_string_size(lua, joined.size());
    lua_pop(lua, 1);
  }
  push_text(lua, joined);
  return 1;
}

int table_unpack(lua_State* lua) {
  const lua_Integer length = list_length(lua);
  const lua_Integer first = place_argument(lua, 2, 1);
  const lua_Integer count = std::max<lua_Integer>(0, place_argument(lua, 3, length) - first + 1);
  if (count > kMaxValues) raise(lua, "more than " + std::to_string(kMaxValues) + " to unpack");
  charge(lua, count);
  luaL_checkstack(lua, static_cast<int>(count), nullptr);
  for (lua_Integer offset = 0; offset < count; ++offset) lua_geti(lua, 1, first + offset);
  return static_cast<int>(count);
}

// The stack is the list, the script's comparison or nil, and a copy of the list.
bool comes_before(lua_State* lua, int a, int b) {
  charge(lua, 4);
  const bool has_comparison = !lua_isnil(lua, 2);
  lua_pushvalue(lua, 2);
  lua_rawgeti(lua, 3, a);
  lua_rawgeti(lua, 3, b);
  if (has_comparison) {
    lua_call(lua, 2, 1);
  } else {
    if (lua_type(lua, -1) == LUA_TSTRING) charge(lua, std::ssize(string_at(lua, -1)) / 16);
    lua_pushboolean(lua, lua_compare(lua, -2, -1, LUA_OPLT));
  }
  const bool is_before = lua_toboolean(lua, -1) != 0;
  lua_settop(lua, 3);
  return is_before;
}

// A stable merge sort of our own: the result and the comparisons are the same everywhere, even if
// the script's comparison is not an order.
int table_sort(lua_State* lua) {
  const lua_Integer length = std::max<lua_Integer>(0, list_length(lua));
  if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  lua_newtable(lua);
  copy_items(lua, 1, length, 3, 1);

  std::vector<int> order(length);
  std::iota(order.begin(), order.end(), 1);
  std::vector<int> merged(length);
  for (lua_Integer width = 1; width < length; width *= 2, order.swap(merged)) {
    for (lua_Integer start = 0; start < length; start += 2 * width) {
      const lua_Integer middle = std::min(start + width, length);
      const lua_Integer end = std::min(middle + width, length);
      for (lua_Integer left = start, right = middle, out = start; out < end; ++out) {
        const bool takes_right =
            left == middle || (right < end && comes_before(lua, order[right], order[left]));
        merged[out] = order[takes_right ? right++ : left++];
      }
    }
  }
  for (lua_Integer place = 1; place <= length; ++place) {
    lua_rawgeti(lua, 3, order[place - 1]);
    lua_seti(lua, 1, place);
  }
  return 0;
}

}  // namespace

void open_table_library(lua_State* lua) {
  push_stock_members(lua, luaopen_table, {"pack"});
  add_functions(lua, {{"concat", table_concat},
                      {"insert", table_insert},
                      {"move", table_move},
                      {"remove", table_remove},
                      {"sort", table_sort},
                      {"unpack", table_unpack}});
  lua_setglobal(lua, "table");
}

}  // namespace phalanx::sim::script
