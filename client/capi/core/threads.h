#pragma once

#include <functional>

namespace phalanx::capi {

// Runs `work`, which must not throw, on a thread that may outlive its client, so that closing one
// waits for nothing. phalanx_wait_for_threads joins them.
void start_thread(std::function<void()> work);

}  // namespace phalanx::capi
