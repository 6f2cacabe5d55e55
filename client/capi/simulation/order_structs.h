#pragma once

#include "client/capi/include/phalanx.h"
#include "sim/rules/order.h"

namespace phalanx::capi {

// The struct that would give this order at this tick. Its lists and its name point into `given`.
phalanx_order c_order_of(const sim::TeamOrder& given, sim::Tick tick);

}  // namespace phalanx::capi
