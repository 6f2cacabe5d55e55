#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "sim/terrain/landscape.h"
#include "sim/version1/flow_field.h"

namespace phalanx::sim::version1 {

// What the units that share a flow field have in common.
struct RouteKey {
  Vec2 goal;
  Walker walker;

  friend bool operator==(const RouteKey&, const RouteKey&) = default;
  friend bool operator<(const RouteKey& a, const RouteKey& b) {
    return std::tie(a.goal.x, a.goal.y, a.walker) < std::tie(b.goal.x, b.goal.y, b.walker);
  }
};

// The flow fields behind the routes table. A route's ready tick follows from the work that is
// queued before it, counted in cells; when its field really gets built changes nothing.
class RouteBook {
 public:
  RouteBook(const Scenario& scenario, const Landscape& landscape, Routes& routes)
      : scenario_(scenario), landscape_(landscape), routes_(routes) {}

  // Drops every field and lays the lattice anew, keeping the table's routes.
  void survey();
  void forget_routes(Workers& workers);
  const Lattice& lattice() const { return lattice_; }

  // Does one tick's work, and finishes any field that is due. Drops the routes no longer in use.
  void work(Tick tick, Workers& workers);
  // Null until the route is ready. Safe from many threads.
  const FlowField* ready_field(const RouteKey& key, Tick tick) const;
  // Keeps the route in use, or queues it if there is room.
  void request(const RouteKey& key, Tick tick);

 private:
  struct Route {
    std::int32_t id = 0;
    Tick ready_tick{};
    std::unique_ptr<FlowField> field;
  };

  RouteKey key_of(Slot row) const;
  FlowField& field_of(Slot row);
  void drop_unused(Tick tick, Workers& workers);

  const Scenario& scenario_;
  const Landscape& landscape_;
  Routes& routes_;
  Lattice lattice_;
  std::map<Walker, std::shared_ptr<const CostMap>> cost_maps_;
  std::map<RouteKey, Route> by_key_;
};

}  // namespace phalanx::sim::version1
