#pragma once

#include <memory>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "sim/extension/system.h"

namespace phalanx::sim {

// Why a scenario's scripts do not load.
struct LuaError {
  std::string file;
  int line = 0;  // 0 if there is none
  std::string cause;

  std::string message() const;
};

// Both take a valid scenario, and run the top level of its scripts.

// The scenario must outlive the system.
tl::expected<std::unique_ptr<System>, LuaError> make_lua_system(const Scenario& scenario,
                                                                State& state);
// The custom orders that they declare.
tl::expected<std::vector<std::string>, LuaError> orders_of_lua(const Scenario& scenario);

}  // namespace phalanx::sim
