#pragma once

#include "sim/script/host.h"

// What `unit.health` and `state.wave` mean: the built-in properties of handles, and declared
// fields.
namespace phalanx::sim::script {

// Gives handles their metatable, and sets the global `state`.
void open_handles(lua_State* lua);

// Raises an error if that kind of handle has the name already.
void add_field(lua_State* lua, Handle::Kind kind, DeclaredField field);

// The integer that the field's column holds for a value on the stack.
std::int32_t stored_value(lua_State* lua, const DeclaredField& field, int index);

}  // namespace phalanx::sim::script
