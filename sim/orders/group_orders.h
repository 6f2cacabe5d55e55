#pragma once

#include <span>
#include <vector>

#include "sim/orders/deployment.h"
#include "sim/orders/order_flow.h"

namespace phalanx::sim {

// Turns one order for many units into an assignment for each.
class GroupOrders {
 public:
  GroupOrders(const Army& army, OrderFlow& flow) : army_(army), flow_(flow) {}

  // `units` rise, and stand in for the order's own selection.
  void give(const Order& order, std::span<const Slot> units);
  // Sets up a regiment that has just entered the world.
  void muster(const Regiment& regiment, SlotRange units);

 private:
  // The units of one regiment that an order addresses.
  struct Party {
    std::span<const Slot> units;
    std::size_t first = 0;         // in the whole selection
    std::optional<Slot> regiment;  // if they are all of it
    bool in_formation = false;
    bool can_form = false;

    // By the time that a queued order starts, the regiment may have taken a formation.
    bool keeps_ranks(bool queued) const { return queued ? can_form : in_formation; }
  };

  std::vector<Party> parties_of(std::span<const Slot> units) const;
  bool can_attack(const Party& party, std::int32_t layers) const;
  std::vector<Trooper> troopers_of(std::span<const Slot> units, bool queued);
  OrderTerms terms_for(const Order& order, std::span<const Party> parties);

  void send(const Order& order, Task task, std::span<const Slot> units);
  void send_to_line(const Order& order, Assignment assignment, std::span<const Trooper> troopers,
                    std::span<Party> parties);
  void send_party(const Party& party, std::span<const Vec2> goals, Assignment assignment,
                  const OrderTerms& terms, bool queued);
  void halt(const Order& order, Task task, std::span<const Slot> units);
  std::optional<Slot> quarry_of(const Order& order) const;
  void set_on(const Order& order, std::span<const Slot> units);
  void set_formation(const Order& order, std::span<const Slot> units);
  void set_stance(Stance stance, std::span<const Slot> units) const;

  Army army_;
  OrderFlow& flow_;
};

}  // namespace phalanx::sim
