#include "server/host/settings_table.h"

#include <sstream>

#include "server/render/stage.h"

namespace phalanx::host {
namespace {

using Stored = tl::expected<void, std::string>;

constexpr std::int64_t kDayMs = 86'400'000;
constexpr std::int64_t kMaxConnectionCount = 1'000'000;
constexpr std::int64_t kMaxRate = 1'000'000'000;
constexpr std::int64_t kKiB = 1024;
constexpr std::int64_t kGiB = std::int64_t{1} << 30;

// Adds the kinds of setting that state their defaults.
class SettingsTable : public config::Flags {
 public:
  template <class Number>
  void count(std::string name, config::NumberRange range, Number& target, const std::string& help) {
    number(std::move(name), range, target, with_default(help, std::to_string(target)));
  }

  void time(std::string name, config::NumberRange range_ms, wire::Duration& target,
            const std::string& help) {
    seconds(std::move(name), range_ms, target, with_default(help, config::format_seconds(target)));
  }

  // `names` are in the order of the enum's values.
  template <class Enum>
  void named(std::string name, const std::vector<std::string>& names, Enum& target,
             const std::string& help) {
    const std::string full_help = with_default(help, names.at(static_cast<std::size_t>(target)));
    choice(
        std::move(name), names, [&target](std::size_t index) { target = static_cast<Enum>(index); },
        full_help);
  }

  // The flag may be repeated, and each may hold several items between commas.
  template <class Item, class Parse>
  void list(std::string name, std::string value_name, std::vector<Item>& target, Parse parse,
            const std::string& help) {
    const auto store = [&target, parse](const std::string& text) -> Stored {
      std::istringstream items(text);
      for (std::string item; std::getline(items >> std::ws, item, ',');) {
        auto parsed = parse(item);
        if (!parsed) return tl::unexpected(parsed.error());
        target.push_back(std::move(*parsed));
      }
      return {};
    };
    custom(std::move(name), std::move(value_name) + ",...", store, help).arity =
        config::Flag::Arity::kMany;
  }

  void address(std::string name, std::optional<wire::Address>& target, const std::string& help) {
    const auto store = [&target](const std::string& text) {
      return wire::parse_address(text).map([&target](const auto& address) { target = address; });
    };
    custom(std::move(name), "HOST:PORT", store, help);
  }

 private:
  static std::string with_default(const std::string& help, const std::string& value) {
    return help + " (default " + value + ")";
  }
};

tl::expected<std::string, std::string> any_seat_name(const std::string& name) { return name; }

void declare_match(SettingsTable& table, Options& options) {
  table.start_group("Match");
  table
      .argument("SCENARIO", options.scenario_path, "A scenario file; by default, a built-in battle")
      .required = false;
  table.repeated("--set", "KEY=VALUE", options.overrides, "Override one of the scenario's keys")
      .adds_up = true;
  table.toggle("--watch", options.watches_scenario,
               "Start the match again whenever the scenario, or a file that it names, is saved");
  table.named("--pace", {"realtime", "lockstep"}, options.match.pace,
              "By the clock, or as fast as the peers confirm");
  table.count("--wait-for", {0, kMaxConnectionCount}, options.match.wait_for,
              "Hold the first tick until this many clients have joined");
  table.number("--ticks", {0, sim::bounds::kTick.max}, options.match.last_tick,
               "End the match at this tick");
  table.time(
      "--spectator-delay", {0, std::chrono::milliseconds(render::kMaxSpectatorDelay).count()},
      options.spectator_delay, "Show thin clients without a seat the battle this much later");
  options.simulation.declare(table);
}

void declare_play(SettingsTable& table, match::PlayRules& play) {
  table.start_group("Play");
  table.list("--required-seats", "SEAT", play.required_seats, any_seat_name,
             "Start once these seats, or `all`, have loaded and are ready");
  table.list("--bot-seats", "SEAT", play.bot_seats, any_seat_name,
             "The bot plays these seats, or `all`, while they have no player");
  table.toggle("--bot-sees-all", play.bot_sees_all, "Let the bot see through the fog of war");
  table.time("--ready-timeout", {0, kDayMs}, play.ready_timeout,
             "How long to wait for the required seats; 0 is for ever");
  table.named("--on-ready-timeout", {"start", "cancel"}, play.on_ready_timeout, "What to do then");
  table.count("--pauses-per-seat", {0, 1'000'000}, play.pauses_per_seat,
              "How often a player may pause");
  table.time("--pause-timeout", {0, kDayMs}, play.pause_timeout,
             "How long a player's pause may last; 0 is for ever");
  table.time("--grace-period", {0, kDayMs}, play.grace_period,
             "How long a lost player's seat is kept as it is");
  table.named("--on-absence", {"hold", "bot", "forfeit"}, play.on_absence,
              "What becomes of the seat then");
  table.time("--abandon-timeout", {0, kDayMs}, play.abandon_timeout,
             "How long play goes on once all players have gone; 0 is for ever");
}

void declare_access(SettingsTable& table, Options& options) {
  table.start_group("Network and access");
  table.address("--listen", options.listen,
                "For TCP clients; port 0 picks a free one (default 127.0.0.1:7777)");
  table.address("--http", options.http,
                "For the viewer, probes, metrics and the admin API (default 127.0.0.1:7778)");
  table.text("--tls-cert", "FILE", options.tls_certificate_path,
             "Speak TLS on both ports, with this PEM certificate and its chain");
  table.text("--tls-key", "FILE", options.tls_key_path, "That certificate's private key");
  table.text("--secret-file", "FILE", options.secret_path,
             "Holds the secret that signs tokens; or else $PHALANX_SECRET is it. With neither, "
             "anyone may join");
  table.text("--match-id", "ID", options.access.match_id,
             "Names this match in tokens, logs, the result, and paths with {match_id}");
  table.list("--allow-origin", "ORIGIN", options.access.allowed_origins, parse_origin,
             "Web pages that may connect, beside the daemon's own, or *");
  table.list("--trusted-proxy", "ADDRESS[/BITS]", options.connections.trusted_proxies, parse_subnet,
             "Proxies whose X-Forwarded-For is believed");
}

void declare_files(SettingsTable& table, Options& options) {
  table.start_group("Files");
  table.text("--record", "FILE", options.outputs.record, "Record the match as it goes");
  table.toggle("--force", options.outputs.force, "Let --record replace an existing file");
  table.text("--hashes", "FILE", options.outputs.hashes, "Write the hashes, one line a tick");
  table.text("--desync-dir", "DIR", options.outputs.desync_directory,
             "Write a bundle for each desync");
  table.text("--resume", "FILE", options.resume_path,
             "Continue a recorded match; --record the same file to add to it");
  table.text("--play", "FILE", options.play_path, "Show a recording to viewers, with no match");
  table.number("--from", {0, sim::bounds::kTick.max}, options.from_tick,
               "The tick at which --resume forks, or --play starts");
}

void declare_operation(SettingsTable& table, Options& options) {
  table.start_group("Operation");
  table.text("--result", "FILE", options.outputs.result, "Write the result there, as JSON");
  table.text("--result-webhook", "URL", options.webhook.url, "Post the result there");
  table.text("--webhook-token-file", "FILE", options.webhook_token_path,
             "Holds the webhook's bearer token; or else $PHALANX_WEBHOOK_TOKEN is it");
  table.text("--webhook-ca-file", "FILE", options.webhook.ca_file,
             "The authorities that the webhook's certificate may come from");
  table.count("--webhook-attempts", {1, 1000}, options.webhook.attempts,
              "How often to try the webhook");
  table.toggle("--agones", options.uses_agones,
               "Tell the Agones sidecar of readiness, health and shutdown");
  table.toggle("--await-allocation", options.awaits_allocation,
               "Start the match only once Agones allocates this server, as its metadata says");
  table.text("--scenario-dir", "DIR", options.scenario_directory,
             "The scenarios that an allocation may choose from");
  table.time("--linger", {0, kDayMs}, options.linger,
             "Keep serving HTTP this long after the match");
  table.time("--stuck-timeout", {500, kDayMs}, options.stuck_timeout,
             "/healthz fails once the tick loop has not come round for this long");
  table.named("--log-format", {"auto", "json", "text"}, options.log.format,
              "auto is JSON unless stderr is a terminal");
  table.named("--log-level", {"info", "warning", "error"}, options.log.level,
              "The least that is logged");
}

void declare_connection_limits(SettingsTable& table, ConnectionLimits& limits) {
  table.start_group("Limits on connections");
  table.count("--max-connections", {1, kMaxConnectionCount}, limits.max_connections,
              "TCP and WebSocket connections in all");
  table.number("--max-connections-per-address", {1, kMaxConnectionCount},
               limits.max_connections_per_address,
               "Those from one address; unless it is given, loopback is exempt (default " +
                   std::to_string(kDefaultConnectionsPerAddress) + ")");
  table.count("--max-http-connections", {1, kMaxConnectionCount}, limits.max_http_connections,
              "Plain HTTP connections");
  table.count("--max-http-requests-per-second", {1, kMaxRate}, limits.max_http_requests_per_second,
              "How fast one address's HTTP requests are answered");
  table.time("--handshake-timeout", {100, kDayMs}, limits.handshake_timeout,
             "Time to say Hello, or for an HTTP request");
  table.count("--max-message-bytes", {kKiB, kGiB}, limits.max_message_bytes,
              "A client's largest message");
  table.count("--max-outbox-bytes", {kKiB, 64 * kGiB}, limits.max_outbox_bytes,
              "What a client may leave unread; a joining peer needs 2 MiB");
  table.count("--max-messages-per-second", {16, kMaxRate}, limits.max_messages_per_second,
              "How fast a client is read, in realtime pacing");
  table.count("--max-bytes-per-second", {kKiB, 64 * kGiB}, limits.max_bytes_per_second,
              "The same in bytes");
}

void declare_match_limits(SettingsTable& table, Options& options) {
  match::Limits& limits = options.match.limits;
  table.start_group("Limits in the match");
  table.count("--max-clients", {1, kMaxConnectionCount}, limits.max_clients,
              "Clients in the match");
  table.time("--heartbeat-timeout", {2000, kDayMs}, limits.heartbeat_timeout,
             "How long a client may be silent");
  table.time("--stall-timeout", {1000, kDayMs}, limits.stall_timeout,
             "How long a client that owes something may make no progress");
  table.count("--max-orders-per-second", {1, 1'000'000}, limits.max_orders_per_second,
              "For each seat");
  table.count("--max-units-per-order", {1, sim::bounds::kMaxUidsPerOrder},
              limits.max_units_per_order, "The units that an order may list");
  table.count("--max-requests-per-second", {4, 1'000'000}, limits.max_requests_per_second,
              "A client's pings, subscriptions and other requests");
  table.count("--max-peer-joins-per-minute", {1, 1'000'000}, limits.max_snapshots_per_minute,
              "Peers that may join from one address");
  table.count("--max-unpacked-bytes", {kKiB, kGiB}, limits.max_unpacked_bytes,
              "What a peer's message may decompress to");
  table.count("--max-unacknowledged-frames", {1, 255}, limits.max_unacknowledged_frames,
              "A viewer's frames on their way");
  table.time("--max-lag-seconds", {2000, 600'000}, limits.max_lag,
             "How far a peer's hashes may fall behind");
  table.time("--max-catch-up-seconds", {2000, 3'600'000}, limits.max_catch_up,
             "The same, until it has first caught up");
  table.count("--max-resyncs", {0, 1000}, limits.max_resyncs,
              "A peer's desyncs that are healed within the window");
  table.time("--resync-window", {1000, kDayMs}, limits.resync_window, "That window");
  table.time("--end-timeout", {100, 600'000}, limits.end_patience,
             "A client's time to make progress once the match is over");
  table.count("--max-disk-backlog-bytes", {kKiB, 64 * kGiB}, options.max_disk_backlog_bytes,
              "How far the disk may fall behind, for each file");
}

}  // namespace

config::Flags settings_table(Options& options) {
  SettingsTable table;
  declare_match(table, options);
  declare_play(table, options.match.play);
  declare_access(table, options);
  declare_files(table, options);
  declare_operation(table, options);
  declare_connection_limits(table, options.connections);
  declare_match_limits(table, options);
  return std::move(static_cast<config::Flags&>(table));
}

}  // namespace phalanx::host
