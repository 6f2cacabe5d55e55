#pragma once

#include <lua.h>

// A sealed table is empty, so that every assignment to it reaches its metatable, which refuses.
// Reads go on to a hidden table of its contents. Sandbox::seal makes them.
namespace phalanx::sim::script {

// Pushes the table that really holds this one's entries, and returns whether that is another.
bool push_contents(lua_State* lua, int table);

// Fails the script if the table is sealed. The message names the key at that index, unless it is 0.
void refuse_if_sealed(lua_State* lua, int table, int key);

// Pushes the metatable that the script gave this table, or else nil.
void push_given_metatable(lua_State* lua, int table);

// Pushes a function that changes its upvalues, which are on the stack. Its own are numbered from
// 2. One that outlives loading is an error.
void push_iterator(lua_State* lua, lua_CFunction step, int upvalues);

}  // namespace phalanx::sim::script
