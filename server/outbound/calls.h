#pragma once

#include <chrono>
#include <functional>
#include <string_view>

// The calls that the daemon makes to other services. Each kind has a thread of its own, so that
// nothing here waits for the network unless it takes a deadline.
namespace phalanx::outbound {

using Clock = std::chrono::steady_clock;

// Takes a line for the log, on the calling kind's own thread. No line holds a secret.
using Warn = std::function<void(std::string_view)>;

enum class Delivery { kPending, kDelivered, kFailed };

}  // namespace phalanx::outbound
