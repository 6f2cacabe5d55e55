#pragma once

#include <lua.h>

#include <string>
#include <string_view>

// Three of Lua's operators can differ between runs or machines: # of a table with holes follows
// the table's history, ^ is the C library's pow, and .. prints the sign of a NaN. Lua lets us
// replace none of them, but it does let us define operators for booleans. So the source is changed:
//
//   #a      becomes  true ^ a
//   a ^ b   becomes  a ^ false ^ b
//   a .. b  becomes  a >> true >> b
//
// The boolean takes one operand and gives a stand-in for it, whose own operator takes the other.
// Line numbers stay as they were, and so does precedence: >> is the next below that of the dots.
// The last must not use __concat, since Debian 12's Lua 5.4.4 reads freed memory if that grows the
// stack.
namespace phalanx::sim::script {

// For a source that Lua has compiled.
std::string with_exact_operators(std::string_view source);

void open_operators(lua_State* lua);

}  // namespace phalanx::sim::script
