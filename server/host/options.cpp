#include "server/host/options.h"

#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "config/command_line/settings.h"
#include "config/reader/file_source.h"
#include "protocol/replay/build_info.h"
#include "protocol/replay/file.h"
#include "server/host/network/descriptors.h"
#include "server/host/settings_table.h"
#include "server/outbound/agones.h"

namespace phalanx::host {
namespace {

using config::ExitStatus;
using Checked = tl::expected<void, std::string>;

constexpr const char* kWebhookTokenVariable = "PHALANX_WEBHOOK_TOKEN";

Checked check_modes(const Options& options) {
  const bool plays = !options.play_path.empty();
  const bool reads_recording = plays || !options.resume_path.empty();
  if (plays && !(options.resume_path + options.outputs.record + options.outputs.hashes).empty()) {
    return tl::make_unexpected(
        "--play runs no match, so it cannot go with --resume, --record or --hashes");
  }
  if (options.from_tick && !reads_recording)
    return tl::make_unexpected("--from needs --resume or --play");
  if (reads_recording && options.scenario_path.empty() && !options.overrides.empty()) {
    return tl::make_unexpected("--set cannot change a recording's scenario");
  }
  if (options.match.wait_for >
      std::min(options.match.limits.max_clients, options.connections.max_connections)) {
    return tl::make_unexpected(
        "--wait-for is more than --max-clients or --max-connections lets in");
  }
  return {};
}

// A mistake in the files can be mended while the daemon runs. These cannot.
Checked check_watch(const Options& options) {
  if (!options.watches_scenario) return {};
  if (!(options.play_path + options.resume_path + options.webhook.url).empty() ||
      options.uses_agones) {
    return tl::make_unexpected(
        "--watch cannot go with --play, --resume, --result-webhook or --agones");
  }
  if (options.scenario_path.empty()) return tl::make_unexpected("--watch needs a SCENARIO file");
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(options.scenario_path, ignored)) {
    return tl::make_unexpected(options.scenario_path + ": no such file to watch");
  }
  if (options.outputs.record.empty() || options.outputs.force) return {};
  return replay::check_vacant(options.outputs.record).map_error([](const replay::Error& error) {
    return error.message;
  });
}

Checked check_allocation(const Options& options) {
  if (!options.awaits_allocation) {
    if (options.scenario_directory.empty()) return {};
    return tl::make_unexpected("--scenario-dir needs --await-allocation");
  }
  if (!options.uses_agones || !(options.play_path + options.resume_path).empty()) {
    return tl::make_unexpected(
        "--await-allocation needs --agones, and cannot go with --play or --resume");
  }
  std::error_code ignored;
  if (options.scenario_directory.empty() ||
      std::filesystem::is_directory(options.scenario_directory, ignored))
    return {};
  return tl::make_unexpected("--scenario-dir: " + options.scenario_directory + " is not a folder");
}

Checked name_outputs(Options& options) {
  if (options.awaits_allocation || !needs_match_id(options.outputs)) return {};
  if (options.access.match_id.empty())
    return tl::make_unexpected("{match_id} in a path needs --match-id ID");
  options.outputs = named_after(options.outputs, options.access.match_id);
  return {};
}

Checked check_overwrites(const Options& options, const std::string& settings_path) {
  std::vector<std::string> taken{options.scenario_path,        options.play_path,
                                 options.secret_path,          options.webhook_token_path,
                                 options.webhook.ca_file,      settings_path,
                                 options.tls_certificate_path, options.tls_key_path};
  for (const auto& [flag, path] : {std::pair{"--record", options.outputs.record},
                                   std::pair{"--hashes", options.outputs.hashes},
                                   std::pair{"--result", options.outputs.result}}) {
    for (const std::string& other : taken) {
      if (replay::is_same_file(path, other))
        return tl::make_unexpected(flag + (" would overwrite " + other));
    }
    taken.insert(taken.end(), {path, options.resume_path});  // only --record may add to that one
  }
  return {};
}

Checked read_secret(Options& options, const config::Environment& environment) {
  const auto file_variable = environment.find("PHALANX_SECRET_FILE");
  auto secret = token::load_secret(options.secret_path);
  if (!secret) return tl::unexpected(secret.error());
  if (!*secret && file_variable != environment.end()) {
    return tl::make_unexpected("PHALANX_SECRET_FILE is empty; unset it to run an open server");
  }
  options.access.secret = std::move(*secret);
  if (!options.access.secret || !options.access.match_id.empty() || options.awaits_allocation)
    return {};
  return tl::make_unexpected("a token is for one match, so a secret needs --match-id ID");
}

Checked read_tls_identity(Options& options) {
  if (options.tls_certificate_path.empty() != options.tls_key_path.empty()) {
    return tl::make_unexpected("--tls-cert and --tls-key go together");
  }
  if (options.tls_certificate_path.empty()) return {};
  return load_tls_identity(options.tls_certificate_path, options.tls_key_path)
      .map([&options](TlsIdentity identity) { options.tls = std::move(identity); });
}

Checked prepare_webhook(Options& options, const config::Environment& environment) {
  if (options.webhook.url.empty()) return {};
  std::string& token = options.webhook.bearer_token;
  if (!options.webhook_token_path.empty()) {
    const auto file = config::read_from_disk(options.webhook_token_path);
    if (!file) return tl::make_unexpected("--webhook-token-file: " + file.error().cause);
    token = file->text;
  } else if (environment.contains(kWebhookTokenVariable)) {
    token = environment.at(kWebhookTokenVariable);
  }
  token.erase(token.find_last_not_of(" \t\r\n") + 1);
  return outbound::check_webhook(options.webhook).map_error([](const std::string& cause) {
    return "--result-webhook: " + cause;
  });
}

Checked find_agones(Options& options) {
  if (!options.uses_agones) return {};
  const std::string name = outbound::kAgonesPortVariable;
  const char* const port = std::getenv(name.c_str());
  if (port == nullptr) return tl::make_unexpected("--agones needs " + name + ", which Agones sets");
  return config::parse_whole_number(port, {1, UINT16_MAX})
      .map([&options](std::int64_t number) {
        options.agones_port = static_cast<std::uint16_t>(number);
      })
      .map_error([&name](const std::string& cause) { return name + ": " + cause; });
}

config::OrFailure<void> complete(Options& options, const config::SettingSources& sources) {
  options.warnings = sources.misspelt_variables({"PHALANX_SECRET", kWebhookTokenVariable});
  options.access.delays_spectators = options.spectator_delay.count() > 0;
  options.connections.throttles = options.match.pace == wire::Pace::kRealtime;
  if (auto warning = fit_to_descriptors(options.connections)) options.warnings.push_back(*warning);

  const Checked checked =
      check_modes(options)
          .and_then([&] { return check_allocation(options); })
          .and_then([&] { return name_outputs(options); })
          .and_then([&] { return check_watch(options); })
          .and_then([&] { return check_overwrites(options, sources.file()); })
          .and_then([&] { return read_secret(options, sources.environment()); })
          .and_then([&] { return read_tls_identity(options); })
          .and_then([&] { return prepare_webhook(options, sources.environment()); })
          .and_then([&] { return find_agones(options); });
  if (!checked) return config::fail(ExitStatus::kBadInput, checked.error());
  return {};
}

}  // namespace

tl::expected<Options, ExitStatus> load_options(std::vector<std::string> arguments) {
  Options options;
  config::SettingSources sources(settings_table(options), config::read_environment(environ));
  const config::Usage usage{
      .name = "phalanxd",
      .summary = "Runs one deterministic battle for lockstep peers and thin clients.",
      .example =
          "phalanxd config/scenarios/siege.toml --wait-for 2 --record siege.phx\n"
          "phalanxd my_battle.toml --watch\n"
          "phalanxd --resume siege.phx --record siege.phx\n"
          "phalanxd --play siege.phx\n"
          "phalanxd --config server.toml --secret-file secret --match-id final",
      .flags = sources.command_line_flags()};
  const std::string versions = replay::describe_versions("phalanxd", wire::kWireVersion);
  const auto parsed =
      config::parse_command_line(usage, {}, versions, std::move(arguments), std::cout, std::cerr);
  if (!parsed) return tl::unexpected(parsed.error());

  const auto loaded = sources.apply().and_then([&] { return complete(options, sources); });
  if (loaded) return options;
  std::cerr << "error: " << loaded.error().message << '\n';
  return tl::unexpected(loaded.error().status);
}

}  // namespace phalanx::host
