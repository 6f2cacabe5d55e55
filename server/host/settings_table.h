#pragma once

#include "config/command_line/flags.h"
#include "server/host/options.h"

namespace phalanx::host {

// Every setting of the daemon, for the file, the environment, the command line and --help alike.
// The values that `options` has now are shown as the defaults.
config::Flags settings_table(Options& options);

}  // namespace phalanx::host
