#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/rules/order.h"

namespace phalanx::capi {

// An order for one unit. A learner gives millions, and this is a tenth of a sim::Order's size.
struct UnitOrder {
  sim::Uid unit{};
  sim::Vec2 to_subcm;
  std::int32_t target = 0;  // a unit, an obstacle or a regiment, by the kind
  std::uint8_t team = 0;
  sim::OrderKind kind = sim::OrderKind::kStop;
  bool queued = false;
  bool pathfind = true;
};

// Reuses the memory of `whole`.
void expand(const UnitOrder& order, sim::TeamOrder& whole);

// The orders of one tick, in the order in which they apply.
class TickOrders {
 public:
  TickOrders() = default;
  explicit TickOrders(std::vector<sim::TeamOrder> orders);

  void reserve(std::size_t count) { entries_.reserve(entries_.size() + count); }
  void add(const UnitOrder& order) { entries_.push_back(order); }
  void add(sim::TeamOrder order);
  void append(const TickOrders& later);

  bool empty() const { return entries_.empty(); }
  std::size_t size() const { return entries_.size(); }
  std::size_t size_bytes() const;

  // Both reuse the memory of what they fill.
  void fill(std::size_t index, sim::TeamOrder& order) const;
  void fill(sim::Tick tick, sim::TickInput& input) const;

 private:
  std::vector<UnitOrder> entries_;  // the target of one without a unit indexes others_
  std::vector<sim::TeamOrder> others_;
};

}  // namespace phalanx::capi
