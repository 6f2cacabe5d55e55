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

struct NewMatch {
  sim::World world;
  frames::Presentation presentation;
  OutputFiles files;
};

struct LoadedRecording {
  replay::Playback playback;  // at the tick to go on from
  frames::Presentation presentation;
};

// Logs its warnings.
OrFailure<config::LoadedScenario> load_scenario(
    const Options& options, const sim::Extensions& extensions, const Logger& log,
    const config::FileSource& source = config::read_from_disk);
// The files are opened last, so a refusal leaves none behind.
OrFailure<NewMatch> prepare_match(config::LoadedScenario loaded, sim::WorldOptions world_options,
                                  const match::PlayRules& rules, const OutputPaths& paths);
OrFailure<void> check_seats(const match::PlayRules& rules, const sim::Scenario& scenario);

// For --resume or --play.
OrFailure<LoadedRecording> load_recording(const Options& options, sim::WorldOptions world_options,
                                          const Logger& log);

struct Addresses {
  wire::Address tcp;
  wire::Address http;

  bool reach_beyond_loopback() const;
};

OrFailure<Addresses> listen(Network& network, const Options& options, const Logger& log);

OrFailure<OutputFiles> open_outputs(const OutputPaths& paths, LoadedRecording& battle);

}  // namespace phalanx::host
