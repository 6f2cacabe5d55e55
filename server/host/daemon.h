#pragma once

#include "server/host/static_files.h"
#include "sim/extension/extension.h"

namespace phalanx::host {

// Runs the daemon, and gives its exit status. Without `find_file` it serves only its own routes.
int run(int argc, const char* const* argv, const sim::Extensions& extensions = {},
        const FindStaticFile& find_file = nullptr);

}  // namespace phalanx::host
