#pragma once

#include <span>
#include <vector>

#include "sim/events.h"
#include "sim/orders/assignment.h"
#include "sim/sight/census.h"

namespace phalanx::sim {

// Who has been hit lately, and by whom, so that they and those beside them strike back.
class Alarms {
 public:
  explicit Alarms(const Army& army) : army_(army) {}

  void raise(std::span<const Event> events) const;

  void list_the_hurt();
  // The nearest friend on that list, which may be the unit itself, or kNoUnit.
  Slot heard_by(Slot unit, std::vector<Census::NearCell>& scratch) const;

 private:
  Army army_;
  Census hurt_;  // with a side for each alliance
  std::vector<Slot> hurt_slots_;
};

}  // namespace phalanx::sim
