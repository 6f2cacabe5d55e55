#pragma once

#include <map>
#include <memory>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "sim/extension/system.h"

namespace phalanx::sim {

// The systems of one world, in the order of their extensions' names.
class Systems {
 public:
  // Finds each extension that the scenario names, and lets it add its columns.
  tl::expected<void, std::string> install(const Scenario& scenario, const Extensions& available,
                                          State& state);

  const std::vector<std::unique_ptr<System>>& all() const { return systems_; }
  // Null for an order that none of them declares.
  System* handler_of(const std::string& order_name) const;

 private:
  std::vector<std::unique_ptr<System>> systems_;
  std::map<std::string, System*> handlers_;
};

}  // namespace phalanx::sim
