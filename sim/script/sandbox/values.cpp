#include "sim/script/sandbox/values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <tuple>
#include <vector>

#include "sim/script/sandbox/sandbox.h"
#include "sim/script/sandbox/sealing.h"

namespace phalanx::sim::script {
namespace {

constexpr std::size_t kCopiedBytesPerStep = 8;
constexpr std::int64_t kStepsPerKey = 6;
constexpr std::int64_t kStepsPerNumberPrinted = 30;

struct SortedKey {
  enum Rank : std::uint8_t { kWhole, kFraction, kString, kBoolean, kHandle, kObject };

  Rank rank = kObject;
  lua_Integer whole = 0;
  double fraction = 0;
  std::string_view text;  // the table keeps it alive
  lua_Integer found_at = 0;

  bool operator<(const SortedKey& other) const {
    return std::tie(rank, whole, fraction, text) <
           std::tie(other.rank, other.whole, other.fraction, other.text);
  }
};

SortedKey key_at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
      int is_whole = 0;
      const lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
      if (is_whole != 0) return {SortedKey::kWhole, whole};
      return {SortedKey::kFraction, 0, lua_tonumber(lua, index)};
    }
    case LUA_TSTRING:
      return {SortedKey::kString, 0, 0, string_at(lua, index)};
    case LUA_TBOOLEAN:
      return {SortedKey::kBoolean, lua_toboolean(lua, index)};
    case LUA_TLIGHTUSERDATA:
      return {SortedKey::kHandle, reinterpret_cast<std::intptr_t>(lua_touserdata(lua, index))};
    default:
      return {};
  }
}

std::int64_t steps_to_compare(const SortedKey& key) {
  return 1 + static_cast<std::int64_t>(key.text.size() / 64);
}

[[noreturn]] void refuse_unordered(lua_State* lua) {
  raise(lua, "cannot go through a table whose keys are tables or functions: they have no order");
}

// The bytes of the well-formed UTF-8 character that starts the text, or else 0.
std::size_t character_bytes(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return 1;
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return 0;
  std::uint32_t code = lead & (0x7fU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3fU);
  }
  const std::uint32_t least = bytes == 2 ? 0x80 : 1U << (5 * bytes - 4);
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= least && code <= 0x10ffff && !is_surrogate ? bytes : 0;
}

}  // namespace

std::string_view check_string(lua_State* lua, int argument) {
  if (lua_type(lua, argument) == LUA_TNUMBER) {
    push_text(lua, plain_text_of(lua, argument));
    lua_replace(lua, argument);
  }
  luaL_checkstring(lua, argument);
  return string_at(lua, argument);
}

void check_string_size(lua_State* lua, std::size_t bytes) {
  if (bytes <= kMaxStringBytes) return;
  Sandbox::of(lua).fail(lua, "a string would take more than " +
                                 std::to_string(kMaxStringBytes >> 20) + " MiB of memory");
}

void push_text(lua_State* lua, std::string_view text) {
  check_string_size(lua, text.size());
  charge(lua, static_cast<std::int64_t>(1 + text.size() / kCopiedBytesPerStep));
  lua_pushlstring(lua, text.data(), text.size());
}

std::string plain_text_of(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TSTRING:
      return std::string(string_at(lua, index));
    case LUA_TBOOLEAN:
      return lua_toboolean(lua, index) != 0 ? "true" : "false";
    case LUA_TNUMBER: {
      if (lua_isinteger(lua, index)) return std::to_string(lua_tointeger(lua, index));
      if (std::isnan(lua_tonumber(lua, index))) return "nan";  // whose sign depends on the CPU
      lua_pushvalue(lua, index);
      std::string text(string_at(lua, -1));
      lua_pop(lua, 1);
      return text;
    }
    default:
      return luaL_typename(lua, index);
  }
}

std::string text_of(lua_State* lua, int index) {
  if (lua_type(lua, index) == LUA_TNUMBER) charge(lua, kStepsPerNumberPrinted);
  if (luaL_callmeta(lua, index, "__tostring") == 0) return plain_text_of(lua, index);
  if (lua_type(lua, -1) != LUA_TSTRING) raise(lua, "'__tostring' must return a string");
  std::string text(string_at(lua, -1));
  lua_pop(lua, 1);
  return text;
}

std::string printable(std::string_view text) {
  constexpr std::size_t kMostBytes = 500;
  std::string clean;
  while (!text.empty() && clean.size() < kMostBytes) {
    const std::size_t bytes = character_bytes(text);
    if (static_cast<unsigned char>(text[0]) < ' ' || text[0] == '\x7f') {
      clean += ' ';
    } else {
      clean += bytes > 0 ? text.substr(0, bytes) : "?";
    }
    text.remove_prefix(std::max<std::size_t>(bytes, 1));
  }
  return text.empty() ? clean : clean + "...";
}

lua_Integer raw_length_of(lua_State* lua, int table) {
  push_contents(lua, table);
  std::int64_t looks = 0;
  const auto is_filled = [&](lua_Integer place) {
    ++looks;
    const bool filled = lua_rawgeti(lua, -1, place) != LUA_TNIL;
    lua_pop(lua, 1);
    return filled;
  };
  lua_Integer filled = 0;
  lua_Integer empty = 1;
  for (; empty <= LUA_MAXINTEGER / 4 && is_filled(empty); empty *= 2) filled = empty;
  while (empty - filled > 1) {
    const lua_Integer middle = filled + (empty - filled) / 2;
    (is_filled(middle) ? filled : empty) = middle;
  }
  lua_pop(lua, 1);
  charge(lua, looks / 2);
  return filled;
}

lua_Integer length_of(lua_State* lua, int table) {
  if (luaL_callmeta(lua, table, "__len") == 0) return raw_length_of(lua, table);
  int is_whole = 0;
  const lua_Integer length = lua_tointegerx(lua, -1, &is_whole);
  if (is_whole == 0) raise(lua, "'__len' must return a whole number");
  lua_pop(lua, 1);
  return length;
}

lua_Integer push_keys_in_order(lua_State* lua, int table, Unordered unordered) {
  push_contents(lua, table);
  const int contents = lua_gettop(lua);
  const int found = contents + 1;
  lua_newtable(lua);
  std::vector<SortedKey> keys;
  std::int64_t steps_to_compare_all = 0;
  for (lua_pushnil(lua); lua_next(lua, contents) != 0;) {
    lua_pop(lua, 1);
    keys.push_back(key_at(lua, -1));
    keys.back().found_at = std::ssize(keys);
    steps_to_compare_all += steps_to_compare(keys.back());
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, found, std::ssize(keys));
  }
  charge(lua, kStepsPerKey * std::ssize(keys) +
                  steps_to_compare_all * static_cast<int>(std::bit_width(keys.size())));
  std::sort(keys.begin(), keys.end());
  if (unordered == Unordered::kRefuse && !keys.empty() && keys.back().rank == SortedKey::kObject)
    refuse_unordered(lua);

  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer place = 1; place <= std::ssize(keys); ++place) {
    lua_rawgeti(lua, found, keys[place - 1].found_at);
    lua_rawseti(lua, -2, place);
  }
  lua_replace(lua, contents);
  lua_pop(lua, 1);
  return std::ssize(keys);
}

bool push_next_key(lua_State* lua, int table, int key) {
  const bool wants_first = lua_isnil(lua, key);
  const SortedKey previous = key_at(lua, key);
  lua_pushnil(lua);
  const int result = lua_gettop(lua);
  push_contents(lua, table);
  std::optional<SortedKey> least;
  std::int64_t steps = 0;
  for (lua_pushnil(lua); lua_next(lua, result + 1) != 0;) {
    lua_pop(lua, 1);
    const SortedKey candidate = key_at(lua, -1);
    steps += kStepsPerKey * steps_to_compare(candidate);
    if ((wants_first || previous < candidate) && (!least || candidate < *least)) {
      least = candidate;
      lua_copy(lua, -1, result);
    }
  }
  charge(lua, steps);
  if (least && least->rank == SortedKey::kObject) refuse_unordered(lua);
  lua_settop(lua, least ? result : result - 1);
  return least.has_value();
}

}  // namespace phalanx::sim::script
