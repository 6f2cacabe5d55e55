#pragma once

#include <lua.h>

#include <cstdint>
#include <string>
#include <string_view>

// Lua's own length, order of keys and text of a value can differ between runs. These cannot.
namespace phalanx::sim::script {

// Of a value that is a string.
inline std::string_view string_at(lua_State* lua, int index) {
  std::size_t bytes = 0;
  const char* text = lua_tolstring(lua, index, &bytes);
  return {text, bytes};
}

// A string argument, or a number as its text.
std::string_view check_string(lua_State* lua, int argument);
// Charges for the text, and fails if it is too long.
void push_text(lua_State* lua, std::string_view text);
void check_string_size(lua_State* lua, std::size_t bytes);

// Without an address, and without running any of the script: "table", "1.5", "nan".
std::string plain_text_of(lua_State* lua, int index);
// As tostring gives it.
std::string text_of(lua_State* lua, int index);
// Valid UTF-8 on one line, and no longer than a message should be.
std::string printable(std::string_view text);

// A place in the table that is filled while the next is not, chosen by its contents alone.
lua_Integer raw_length_of(lua_State* lua, int table);
// As the operator # gives it, for a table.
lua_Integer length_of(lua_State* lua, int table);

// What to do with keys that are tables or functions, which differ only in their addresses.
enum class Unordered : std::uint8_t { kRefuse, kLast };

// Pushes a list of the table's keys, and returns its length. The order is whole numbers, other
// numbers, strings, booleans and handles, each rising.
lua_Integer push_keys_in_order(lua_State* lua, int table, Unordered unordered);
// Pushes the key that follows the one at `key` in that order, or the first if that is nil.
// Returns false, and pushes nothing, at the end.
bool push_next_key(lua_State* lua, int table, int key);

}  // namespace phalanx::sim::script
