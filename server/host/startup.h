#pragma once

#include <optional>
#include <string>

#include "protocol/frames/presentation.h"
#include "protocol/replay/playback.h"
#include "server/host/network/network.h"
#include "server/host/options.h"
#include "server/host/recorder.h"

// The steps from a command line to a session that is ready to run. Any may refuse.
namespace phalanx::host {

struct Failure {
  config::ExitStatus status = config::ExitStatus::kBadInput;
  std::string message;
};

template <class Value>
using OrFailure = tl::expected<Value, Failure>;

tl::unexpected<Failure> fail(const replay::Error& error);

struct NewBattle {
  sim::World world;
  frames::Presentation presentation;
};

struct RecordedBattle {
  replay::Playback playback;  // at the tick to go on from
  frames::Presentation presentation;
};

OrFailure<NewBattle> load_battle(const Options& options, const sim::Extensions& extensions);
// For --resume or --play.
OrFailure<RecordedBattle> load_recording(const Options& options, const sim::Extensions& extensions);

struct Addresses {
  wire::Address tcp;
  wire::Address http;
};

OrFailure<Addresses> listen(Network& network, const Options& options);

OrFailure<OutputFiles> open_outputs(const Options& options, const NewBattle& battle);
OrFailure<OutputFiles> open_outputs(const Options& options, RecordedBattle& battle);

}  // namespace phalanx::host
