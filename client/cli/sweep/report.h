#pragma once

#include <string>

#include "client/cli/sweep/statistics.h"

namespace phalanx::cli::sweep {

// One page that needs no other file, no network and no script.
std::string html_report(const Results& results, const Statistics& statistics);

}  // namespace phalanx::cli::sweep
