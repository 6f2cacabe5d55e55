#pragma once

#include <optional>
#include <string>

#include "config/command_line/failure.h"
#include "protocol/frames/presentation.h"
#include "protocol/replay/playback.h"
#include "server/host/network/network.h"
#include "server/host/options.h"
#include "server/host/outputs/recorder.h"

// The steps from a command line to a session that is ready to run. Any may refuse.
namespace phalanx::host {

using config::fail;
using config::OrFailure;

struct NewBattle {
  sim::World world;
  frames::Presentation presentation;
};

struct RecordedBattle {
  replay::Playback playback;  // at the tick to go on from
  frames::Presentation presentation;
};

OrFailure<NewBattle> load_battle(const Options& options, sim::WorldOptions world_options,
                                 const Logger& log);
// For --resume or --play.
OrFailure<RecordedBattle> load_recording(const Options& options, sim::WorldOptions world_options,
                                         const Logger& log);

struct Addresses {
  wire::Address tcp;
  wire::Address http;

  bool reach_beyond_loopback() const;
};

OrFailure<Addresses> listen(Network& network, const Options& options, const Logger& log);

OrFailure<OutputFiles> open_outputs(const OutputPaths& paths, const NewBattle& battle);
OrFailure<OutputFiles> open_outputs(const OutputPaths& paths, RecordedBattle& battle);

}  // namespace phalanx::host
