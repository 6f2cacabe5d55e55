#include "server/host/options.h"

#include <iostream>

#include "protocol/replay/build_info.h"
#include "protocol/replay/file.h"
#include "server/render/stage.h"

namespace phalanx::host {
namespace {

config::FlagParser address_into(std::optional<wire::Address>& target) {
  return [&target](const std::string& text) {
    return wire::parse_address(text).map([&target](const auto& address) { target = address; });
  };
}

template <class Target>
config::FlagParser seconds_into(Target& target, config::NumberRange range) {
  return [&target, range](const std::string& text) {
    return config::parse_whole_number(text, range).map([&target](std::int64_t seconds) {
      target = std::chrono::seconds(seconds);
    });
  };
}

void declare_match_flags(config::Flags& flags, Options& options, std::string& pace) {
  match::Limits& limits = options.match.limits;
  flags
      .argument("SCENARIO", options.scenario_path, "A scenario file; by default, a built-in battle")
      .required = false;
  flags.repeated("--set", "KEY=VALUE", options.overrides, "Override one of the scenario's keys");
  flags.custom("--listen", "HOST:PORT", address_into(options.listen),
               "For TCP clients (default 127.0.0.1:7777); port 0 picks a free one");
  flags.custom("--http", "HOST:PORT", address_into(options.http),
               "For the browser viewer, probes and metrics (default 127.0.0.1:7778)");
  flags.choice("--pace", {"realtime", "lockstep"}, pace,
               "By the clock (the default), or as fast as the peers confirm");
  flags.number("--wait-for", {0, static_cast<std::int64_t>(limits.max_clients)},
               options.match.wait_for, "Hold the first tick until this many clients have joined");
  flags.number("--ticks", {0, sim::bounds::kTick.max}, options.match.last_tick,
               "End the match at this tick");
  flags.custom("--spectator-delay", "SECONDS",
               seconds_into(options.spectator_delay, {0, render::kMaxSpectatorDelay.count()}),
               "Show thin clients without a seat the battle this much later");
  flags.custom("--heartbeat-timeout", "SECONDS",
               seconds_into(limits.heartbeat_timeout, {2, 86'400}),
               "Drop a client that is silent for this long (default 10)");
  flags.custom("--stall-timeout", "SECONDS", seconds_into(limits.stall_timeout, {1, 86'400}),
               "Drop a client that owes something and makes no progress (default 30)");
  flags.custom("--max-lag", "SECONDS", seconds_into(limits.max_lag, {2, 600}),
               "Drop a peer whose hashes fall this far behind (default 30)");
  options.simulation.declare(flags);
}

void declare_file_flags(config::Flags& flags, Options& options) {
  flags.text("--record", "FILE", options.record_path, "Record the match as it goes");
  flags.toggle("--force", options.force, "Let --record replace an existing file");
  flags.text("--hashes", "FILE", options.hashes_path, "Write the hashes, one line a tick");
  flags.text("--desync-dir", "DIR", options.desync_directory, "Write a bundle for each desync");
  flags.text("--resume", "FILE", options.resume_path,
             "Continue a recorded match; --record the same file to add to it");
  flags.text("--play", "FILE", options.play_path, "Show a recording to viewers, with no match");
  flags.number("--from", {0, sim::bounds::kTick.max}, options.from_tick,
               "The tick at which --resume forks, or --play starts");
}

std::optional<std::string> conflict_in(const Options& options) {
  const bool plays = !options.play_path.empty();
  const bool reads_recording = plays || !options.resume_path.empty();
  if (plays && !(options.resume_path + options.record_path + options.hashes_path).empty()) {
    return "--play runs no match, so it cannot go with --resume, --record or --hashes";
  }
  if (options.from_tick && !reads_recording) return "--from needs --resume or --play";
  if (reads_recording && options.scenario_path.empty() && !options.overrides.empty()) {
    return "--set cannot change a recording's scenario";
  }
  for (const auto* other : {&options.scenario_path, &options.record_path, &options.resume_path}) {
    if (replay::is_same_file(options.hashes_path, *other))
      return "--hashes would overwrite " + *other;
  }
  if (replay::is_same_file(options.record_path, options.scenario_path)) {
    return "--record would overwrite " + options.scenario_path;
  }
  return std::nullopt;
}

}  // namespace

tl::expected<Options, config::ExitStatus> parse_options(std::vector<std::string> arguments) {
  Options options;
  std::string pace;
  config::Usage usage{
      .name = "phalanxd",
      .summary = "Runs one deterministic battle for lockstep peers and thin clients.",
      .example =
          "phalanxd config/scenarios/siege.toml --wait-for 2 --record siege.phx\n"
          "phalanxd --resume siege.phx --record siege.phx\n"
          "phalanxd --play siege.phx"};
  declare_match_flags(usage.flags, options, pace);
  declare_file_flags(usage.flags, options);

  const std::string versions = replay::describe_versions("phalanxd", wire::kWireVersion);
  const auto parsed =
      config::parse_command_line(usage, {}, versions, std::move(arguments), std::cout, std::cerr);
  if (!parsed) return tl::unexpected(parsed.error());
  if (const auto conflict = conflict_in(options)) {
    std::cerr << "error: " << *conflict << '\n';
    return tl::unexpected(config::ExitStatus::kBadInput);
  }
  if (pace == "lockstep") options.match.pace = wire::Pace::kLockstep;
  return options;
}

}  // namespace phalanx::host
