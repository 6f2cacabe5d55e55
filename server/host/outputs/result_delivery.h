#pragma once

#include <functional>
#include <string>

#include "server/host/options.h"
#include "server/host/stop_signal.h"

namespace phalanx::host {

// Calls `idle` while the result is posted to the webhook, and for --linger. A signal cuts both
// short. False if the webhook's attempts ran out first.
bool post_result_and_linger(const std::string& result, const Options& options,
                            const StopSignal& stop_signal, const Logger& log,
                            const std::function<void()>& idle);

}  // namespace phalanx::host
