#pragma once

#include <span>
#include <vector>

#include "sim/rules/scenario.h"
#include "sim/version1/order_queue.h"

namespace phalanx::sim::version1 {

// Turns one order for many units into an assignment for each.
class UnitOrders {
 public:
  UnitOrders(const Scenario& scenario, State& state, OrderQueue& queue)
      : scenario_(scenario), state_(state), queue_(queue) {}

  // `units` rise, and stand in for the order's own selection.
  void give(const Order& order, std::span<const Slot> units);

  // Closes the gaps in formations that have lost units.
  void reform();

 private:
  // A regiment's units, with where each starts from.
  struct Party {
    std::span<const Slot> units;
    std::span<const Vec2> positions;
  };

  void give_goals(const Order& order, Task task, std::span<const Slot> units);
  void give_quarry(const Order& order, std::span<const Slot> units);
  void set_formation(const Order& order, std::span<const Slot> units);
  void reform_regiment(Slot regiment);

  // Places the party around the assignment's rally point, facing its angle.
  void form_up(Slot regiment, const Party& party, Assignment assignment, bool queued);
  std::optional<Slot> regiment_to_form(const Party& party) const;
  std::int32_t mean_facing_q16(std::span<const Slot> units) const;
  std::vector<Vec2> positions_of(std::span<const Slot> units, bool queued);
  void hand_over(Slot unit, const Assignment& assignment, bool queued);

  const Scenario& scenario_;
  State& state_;
  OrderQueue& queue_;
};

}  // namespace phalanx::sim::version1
