#pragma once

#include <lua.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace phalanx::sim::script {

// What a script holds in place of a row. It is only a kind and a key, packed in a light userdata,
// so it costs no memory, equals itself, and has an order as a table's key.
struct Handle {
  enum Kind : std::uint8_t { kVariables, kTeam, kRegiment, kUnit, kObstacle };
  static constexpr std::array<std::string_view, 5> kKindNames{"state", "team", "regiment", "unit",
                                                              "obstacle"};
  Kind kind = kVariables;
  std::int32_t key = 1;  // of its row
};

// A key of 0 gives nil.
inline void push_handle(lua_State* lua, Handle handle) {
  if (handle.key <= 0) return lua_pushnil(lua);
  // It is odd, so it is never the address of one of the sandbox's hidden keys.
  const std::uintptr_t bits = static_cast<std::uintptr_t>(handle.key) << 4 | handle.kind << 1 | 1;
  lua_pushlightuserdata(lua, reinterpret_cast<void*>(bits));  // NOLINT(performance-no-int-to-ptr)
}

inline std::optional<Handle> handle_at(lua_State* lua, int index) {
  if (!lua_islightuserdata(lua, index)) return std::nullopt;
  const auto bits = reinterpret_cast<std::uintptr_t>(lua_touserdata(lua, index));
  return Handle{static_cast<Handle::Kind>(bits >> 1 & 7), static_cast<std::int32_t>(bits >> 4)};
}

}  // namespace phalanx::sim::script
