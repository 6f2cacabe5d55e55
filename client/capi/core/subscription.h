#pragma once

#include "client/capi/include/phalanx.h"
#include "protocol/frames/subscription.h"

namespace phalanx::capi {

frames::Subscription read_subscription(const phalanx_subscription* given);

}  // namespace phalanx::capi
