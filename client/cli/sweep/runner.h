#pragma once

#include "client/cli/sweep/plan.h"
#include "client/cli/sweep/results_file.h"
#include "config/command_line/simulation_flags.h"

namespace phalanx::cli::sweep {

// Plays the shard's battles that the file lacks, on all threads, and adds each as it ends. Gives
// the signal that interrupted it, SIGINT or SIGTERM, or else 0.
OrFailure<int> play_missing_battles(const Context& context, const Plan& plan, Shard shard,
                                    const config::SimulationFlags& simulation, ResultsFile& file);

}  // namespace phalanx::cli::sweep
