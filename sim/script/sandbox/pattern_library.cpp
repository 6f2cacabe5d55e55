#include <algorithm>

#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/pattern.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/sandbox/sealing.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

using Span = PatternMatcher::Span;

// From 0. It may lie past the end.
std::size_t start_argument(lua_State* lua, int argument, std::string_view text) {
  const lua_Integer given = luaL_optinteger(lua, argument, 1);
  const lua_Integer from_zero = given < 0 ? std::ssize(text) + given : given - 1;
  return static_cast<std::size_t>(std::clamp<lua_Integer>(from_zero, 0, std::ssize(text) + 1));
}

bool take_anchor(std::string_view& pattern) {
  const bool is_anchored = pattern.starts_with('^');
  if (is_anchored) pattern.remove_prefix(1);
  return is_anchored;
}

void push_span(lua_State* lua, Span span) {
  lua_pushinteger(lua, static_cast<lua_Integer>(span.start) + 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(span.end));
}

int find_plain(lua_State* lua, std::string_view text, std::string_view wanted, std::size_t start) {
  for (; start + wanted.size() <= text.size(); ++start) {
    charge(lua, 1 + std::ssize(wanted) / 64);
    if (!text.substr(start).starts_with(wanted)) continue;
    push_span(lua, {start, start + wanted.size()});
    return 2;
  }
  lua_pushnil(lua);
  return 1;
}

template <bool GivesPlace>
int search(lua_State* lua) {
  const std::string_view text = check_string(lua, 1);
  std::string_view pattern = check_string(lua, 2);
  std::size_t start = start_argument(lua, 3, text);
  if (GivesPlace) {
    charge(lua, std::ssize(pattern));
    const bool is_plain = pattern.find_first_of("^$*+?.([%-") == std::string_view::npos;
    if (is_plain || lua_toboolean(lua, 4) != 0) return find_plain(lua, text, pattern, start);
  }
  const bool is_anchored = take_anchor(pattern);
  PatternMatcher matcher(lua, text, pattern);
  for (; start <= text.size(); ++start) {
    if (const auto end = matcher.match_at(start)) {
      if (!GivesPlace) return matcher.push_captures({start, *end});
      push_span(lua, {start, *end});
      return 2 + (matcher.capture_count() > 0 ? matcher.push_captures({start, *end}) : 0);
    }
    if (is_anchored) break;
  }
  lua_pushnil(lua);
  return 1;
}

int next_of_gmatch(lua_State* lua) {
  constexpr int kStart = lua_upvalueindex(4);
  constexpr int kLastEnd = lua_upvalueindex(5);
  const std::string_view text = string_at(lua, lua_upvalueindex(2));
  PatternMatcher matcher(lua, text, string_at(lua, lua_upvalueindex(3)));
  for (auto start = static_cast<std::size_t>(lua_tointeger(lua, kStart)); start <= text.size();
       ++start) {
    const auto end = matcher.match_at(start);
    if (!end || static_cast<lua_Integer>(*end) == lua_tointeger(lua, kLastEnd)) continue;
    lua_pushinteger(lua, static_cast<lua_Integer>(*end));
    lua_copy(lua, -1, kStart);
    lua_replace(lua, kLastEnd);
    return matcher.push_captures({start, *end});
  }
  return 0;
}

int string_gmatch(lua_State* lua) {
  const std::string_view text = check_string(lua, 1);
  check_string(lua, 2);
  const std::size_t start = start_argument(lua, 3, text);
  lua_settop(lua, 2);
  lua_pushinteger(lua, static_cast<lua_Integer>(start));
  lua_pushinteger(lua, -1);
  push_iterator(lua, next_of_gmatch, 4);
  return 1;
}

// gsub's third argument is a string, in which %0 to %9 stand for captures.
void append_expanded(lua_State* lua, const PatternMatcher& matcher, Span match,
                     std::string_view matched, std::string& result) {
  const std::string_view replacement = string_at(lua, 3);
  charge(lua, std::ssize(replacement));
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    check_string_size(lua, result.size());
    if (replacement[at] != '%') {
      result += replacement[at];
      continue;
    }
    const char name = ++at < replacement.size() ? replacement[at] : '\0';
    if (name == '%' || name == '0') {
      result += name == '%' ? "%" : matched;
      continue;
    }
    if (name < '1' || name > '9') raise(lua, "invalid use of '%' in replacement string");
    matcher.push_capture(name - '1', match);
    result += plain_text_of(lua, -1);
    lua_pop(lua, 1);
  }
}

// gsub's third argument is a function or a table.
void append_looked_up(lua_State* lua, const PatternMatcher& matcher, Span match,
                      std::string_view matched, std::string& result) {
  if (lua_isfunction(lua, 3)) {
    lua_pushvalue(lua, 3);
    lua_call(lua, matcher.push_captures(match), 1);
  } else {
    matcher.push_capture(0, match);
    lua_gettable(lua, 3);
  }
  if (lua_toboolean(lua, -1) == 0) {
    result += matched;
  } else if (lua_isstring(lua, -1) != 0) {
    result += text_of(lua, -1);
  } else {
    raise(lua, std::string("invalid replacement value (a ") + luaL_typename(lua, -1) + ")");
  }
  lua_pop(lua, 1);
}

int string_gsub(lua_State* lua) {
  const std::string_view text = check_string(lua, 1);
  std::string_view pattern = check_string(lua, 2);
  const bool looks_up = lua_isfunction(lua, 3) || lua_istable(lua, 3);
  if (!looks_up) check_string(lua, 3);
  const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
  const bool is_anchored = take_anchor(pattern);

  PatternMatcher matcher(lua, text, pattern);
  std::string result;
  std::size_t at = 0;
  std::size_t last_end = std::string_view::npos;
  lua_Integer count = 0;
  while (count < most) {
    const std::size_t end = matcher.match_at(at).value_or(last_end);
    if (end != last_end) {
      ++count;
      (looks_up ? append_looked_up : append_expanded)(lua, matcher, {at, end},
                                                      text.substr(at, end - at), result);
      check_string_size(lua, result.size());
      at = last_end = end;
    } else if (at < text.size()) {
      result += text[at++];
    } else {
      break;
    }
    if (is_anchored) break;
  }
  push_text(lua, result += text.substr(at));
  lua_pushinteger(lua, count);
  return 2;
}

}  // namespace

void add_pattern_functions(lua_State* lua) {
  add_functions(lua, {{"find", search<true>},
                      {"gmatch", string_gmatch},
                      {"gsub", string_gsub},
                      {"match", search<false>}});
}

}  // namespace phalanx::sim::script
