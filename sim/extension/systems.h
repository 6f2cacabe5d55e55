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
  // One that has added its columns already. A message starts with `subject`.
  tl::expected<void, std::string> add(std::unique_ptr<System> system,
                                      std::vector<std::string> orders, const std::string& subject,
                                      const State& state);

  const std::vector<System*>& changing_blows() const { return changing_blows_; }
  std::vector<std::string> order_names() const;
  const std::vector<std::unique_ptr<System>>& all() const { return systems_; }
  // Null for an order that none of them declares.
  System* handler_of(const std::string& order_name) const;

 private:
  std::vector<std::unique_ptr<System>> systems_;
  std::vector<System*> changing_blows_;
  std::map<std::string, System*> handlers_;
};

}  // namespace phalanx::sim
