#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/simulation_flags.h"
#include "protocol/wire/address.h"
#include "server/match/match.h"

namespace phalanx::host {

// The daemon's command line. An empty path is one that was not given.
struct Options {
  std::string scenario_path;
  std::vector<std::string> overrides;
  config::SimulationFlags simulation;

  std::optional<wire::Address> listen;
  std::optional<wire::Address> http;
  match::MatchSettings match;
  std::chrono::seconds spectator_delay{};

  std::string record_path;
  bool force = false;
  std::string hashes_path;
  std::string desync_directory;

  std::string resume_path;
  std::string play_path;
  std::optional<sim::Tick> from_tick;
};

// On failure it has printed help, the version or an error, and gives the status to exit with.
tl::expected<Options, config::ExitStatus> parse_options(std::vector<std::string> arguments);

}  // namespace phalanx::host
