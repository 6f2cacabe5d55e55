#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/command_line/simulation_flags.h"
#include "protocol/wire/address.h"
#include "server/host/logger.h"
#include "server/host/network/limits.h"
#include "server/host/network/tls_identity.h"
#include "server/host/outputs/output_paths.h"
#include "server/host/routing/access_policy.h"
#include "server/match/settings.h"
#include "server/outbound/webhook.h"

namespace phalanx::host {

// The daemon's settings. An empty path is one that was not given.
struct Options {
  std::string scenario_path;
  std::vector<std::string> overrides;
  bool watches_scenario = false;
  config::SimulationFlags simulation;
  match::MatchSettings match;
  wire::Duration spectator_delay{};

  std::optional<wire::Address> listen;
  std::optional<wire::Address> http;
  std::string tls_certificate_path;
  std::string tls_key_path;
  TlsIdentity tls;
  ConnectionLimits connections;
  std::string secret_path;
  AccessRules access;

  OutputPaths outputs;
  std::size_t max_disk_backlog_bytes = std::size_t{512} << 20;

  std::string resume_path;
  std::string play_path;
  std::optional<sim::Tick> from_tick;

  outbound::WebhookSettings webhook;  // with no URL, none
  std::string webhook_token_path;
  bool uses_agones = false;
  std::uint16_t agones_port = 0;
  bool awaits_allocation = false;
  std::string scenario_directory;
  wire::Duration linger{};
  wire::Duration stuck_timeout = std::chrono::seconds(15);
  LogSettings log;

  std::vector<std::string> warnings;  // about these settings, for the log
};

// From the command line, the environment and the file that they name, with the secrets read in.
// On failure it has printed help, the version or an error, and gives the status to exit with.
tl::expected<Options, config::ExitStatus> load_options(std::vector<std::string> arguments);

}  // namespace phalanx::host
