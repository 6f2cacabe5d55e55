#pragma once

#include <span>

#include "sim/combat/engagement.h"
#include "sim/parallel/chunk_lists.h"
#include "sim/version1/route_book.h"

namespace phalanx::sim::version1 {

// Keeps each travelling unit's leg and waypoint up to date.
class Navigator {
 public:
  Navigator(const Scenario& scenario, const Landscape& landscape, State& state)
      : scenario_(scenario),
        landscape_(landscape),
        state_(state),
        routes_(scenario, landscape, state.routes) {}

  // For a world that has just been created or restored.
  void survey() { routes_.survey(); }
  void on_obstacles_changed(Workers& workers);

  void plan(const Engagements& engagements, Workers& workers);

 private:
  bool has_reached_waypoint(Slot unit) const;
  void plan_unit(Slot unit, std::vector<RouteKey>& wanted);

  const Scenario& scenario_;
  const Landscape& landscape_;
  State& state_;
  RouteBook routes_;
  ChunkLists<RouteKey> wanted_;
};

}  // namespace phalanx::sim::version1
