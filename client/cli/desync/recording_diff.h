#pragma once

#include "client/cli/output/verdict.h"
#include "protocol/replay/reader.h"
#include "sim/world.h"

namespace phalanx::cli {

// Adds why two recordings have different hashes at `tick`, the first at which they do: whether
// their scenarios or orders differ, and in which fields their worlds do.
replay::Result<> explain_recordings(Verdict& verdict, replay::Reader& a, replay::Reader& b,
                                    sim::Tick tick, const sim::WorldOptions& options);

}  // namespace phalanx::cli
