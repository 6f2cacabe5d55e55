#pragma once

#include <string>

#include "protocol/replay/desync_bundle.h"
#include "protocol/replay/reader.h"

// A recording keeps hashes, not worlds. These find the worlds behind hashes that differ.
namespace phalanx::replay {

// The recording's side at one of its ticks. It has a state if the file has a checkpoint of that
// tick, or if this build reaches the recorded hashes by simulating.
Result<DesyncSide> recorded_side(Reader& reader, sim::Tick tick, const sim::WorldOptions& options);

// For a world that followed the recording up to the tick before its own. It moves the reader.
Result<DesyncBundle> bundle_against(Reader& reader, const sim::World& world);

// Simulates the bundle's inputs, and gives the result to a side that has its hashes but no state.
void recover_missing_state(DesyncBundle& bundle, const sim::WorldOptions& options);

}  // namespace phalanx::replay
