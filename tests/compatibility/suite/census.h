#pragma once

#include <set>
#include <string>

#include "sim/world.h"

namespace phalanx::compatibility {

// The mechanics that battles really used, told from their events, state and accepted orders.
class Census {
 public:
  // Call it before each step.
  void observe(const sim::World& world, const sim::TickInput& input);

  // Those of their rules version that no battle has shown.
  std::set<std::string> missing() const;

 private:
  void note(const std::string& mechanic, bool shown);
  template <class Enum>
  void note_one_of(const std::string& what, Enum shown, Enum last);
  void observe_event(const sim::Scenario& scenario, const sim::Event& event);
  void observe_units(const sim::World& world);
  void observe_order(const sim::World& world, const sim::TeamOrder& order);
  void observe_conduct(const sim::World& world);
  void observe_match(const sim::World& world);

  std::set<std::string> wanted_;
  std::set<std::string> shown_;
};

}  // namespace phalanx::compatibility
