#include "client/cli/online/player_console.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "config/order_parser.h"
#include "config/reader/list_text.h"
#include "protocol/lockstep/codec.h"
#include "protocol/wire/text.h"

namespace phalanx::cli {
namespace {

using wire::SeatState;

constexpr const char* kTypedCommands = "ready, unready, pause, resume, status, order, leave";
constexpr std::size_t kMaxTypedBytes = 4096;
constexpr wire::Duration kTypingPollPeriod = std::chrono::milliseconds(50);

// Nothing at the end of the input.
std::optional<std::string> read_what_was_typed() {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  if (poll(&input, 1, 0) <= 0) return "";
  std::array<char, kMaxTypedBytes> bytes{};
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) return std::nullopt;
  return std::string(bytes.data(), static_cast<std::size_t>(count));
}

std::string describe_wait(const wire::MatchStatus& status) {
  std::string awaited;
  for (const wire::SeatStatus& seat : status.seats) {
    if (!seat.is_required || seat.state == SeatState::kReady) continue;
    awaited += (awaited.empty() ? "" : ", ") + seat.name;
  }
  return "waiting for " +
         (awaited.empty() ? std::to_string(status.waiting_for) + " more to join" : awaited);
}

std::string headline_of(const wire::MatchStatus& status) {
  if (status.phase == wire::Phase::kWaiting) return describe_wait(status);
  if (status.phase == wire::Phase::kEnded) return "the match has ended";
  if (status.phase == wire::Phase::kPaused) {
    const bool is_seats = status.paused_by && *status.paused_by < status.seats.size();
    return is_seats ? "paused by " + status.seats[*status.paused_by].name : "paused";
  }
  if (status.load == wire::Load::kNormal) return "playing";
  return "playing; the server is overloaded, and " +
         (status.load == wire::Load::kSlowed
              ? "runs at " + std::to_string(status.speed_percent) + "% speed"
              : "sends fewer frames");
}

std::string describe_seat(const wire::SeatStatus& seat) {
  std::string text = "seat " + seat.name + ": " + std::string(name_of(seat.state));
  if (!seat.player.empty()) text += " (" + seat.player + ")";
  return text;
}

const char* explain_pause_refusal(const wire::PauseResult& result) {
  switch (result.refusal) {
    case wire::PauseRefusal::kNotSeated:
      return "only a player can do that";
    case wire::PauseRefusal::kNoneLeft:
      return "this seat has no pauses left";
    case wire::PauseRefusal::kNotYours:
      return "only whoever paused the match can resume it";
    case wire::PauseRefusal::kOther:
      return "the daemon refused that";
    default:
      return result.paused ? "the match is not running" : "the match is not paused";
  }
}

tl::expected<void, std::string> send_typed_order(std::string_view command,
                                                 client::ClientSession& session,
                                                 const Context& context,
                                                 const sim::Scenario* scenario) {
  if (scenario == nullptr) return tl::make_unexpected("orders need `phalanx join`");
  if (session.own_teams().empty()) return tl::make_unexpected("only a player can do that");
  const std::size_t table = command.find('{');
  if (table == std::string_view::npos) {
    return tl::make_unexpected(R"(give it as in a scenario: order { kind = "hold" })");
  }
  return config::parse_order(command.substr(table), *scenario, context.extensions,
                             sim::TeamId{session.own_teams().front()})
      .map([&](const sim::TeamOrder& given) {
        session.send_order(static_cast<std::uint8_t>(raw(given.team)), 0,
                           lockstep::encode_order(given.order));
      });
}

}  // namespace

void PlayerConsole::declare(config::Flags& flags) {
  flags.text("--name", "NAME", name_, "What the daemon's logs and other players call this client");
  flags.text("--token", "T", token_,
             "A join token (default: $PHALANX_TOKEN); on an open daemon, any text that keeps the "
             "seat for whoever returns with it");
  flags.toggle("--interactive", is_interactive_,
               std::string("Start unready, and take commands on stdin: ") + kTypedCommands);
}

std::string PlayerConsole::token() const {
  const char* inherited = std::getenv("PHALANX_TOKEN");
  return token_.empty() && inherited != nullptr ? inherited : token_;
}

wire::Duration PlayerConsole::patience() const {
  return is_interactive_ && !has_input_ended_ ? kTypingPollPeriod : wire::kPingInterval;
}

void PlayerConsole::pass_commands(client::ClientSession& session, const Context& context,
                                  const sim::Scenario* scenario) {
  if (!is_interactive_ || has_input_ended_ || !session.status()) return;
  const auto more = read_what_was_typed();
  has_input_ended_ = !more;
  typed_ += more.value_or("\n");

  for (std::size_t end = 0; (end = typed_.find('\n')) != std::string::npos;) {
    if (end > kMaxTypedBytes) {
      context.warn("a line may have " + std::to_string(kMaxTypedBytes) + " bytes at most");
    } else {
      obey(config::trimmed(typed_.substr(0, end)), session, context, scenario);
    }
    typed_.erase(0, end + 1);
  }
  typed_.resize(std::min(typed_.size(), kMaxTypedBytes + 1));
}

void PlayerConsole::obey(const std::string& command, client::ClientSession& session,
                         const Context& context, const sim::Scenario* scenario) const {
  if (command.substr(0, command.find_first_of(" \t={")) == "order") {
    const auto sent = send_typed_order(command, session, context, scenario);
    if (!sent) context.warn(sent.error());
    return;
  }
  if (command == "ready" || command == "unready") return session.set_ready(command == "ready");
  if (command == "pause" || command == "resume") return session.set_paused(command == "pause");
  if (command == "leave") return session.leave();
  if (command == "status") {
    if (const auto& status = session.status()) print_status(*status, context);
  } else if (!command.empty()) {
    context.warn("there is no command '" + command + "'; the commands are " + kTypedCommands);
  }
}

void PlayerConsole::observe(const wire::Message& message, const client::ClientSession& session,
                            const Context& context) {
  if (const auto* status = std::get_if<wire::MatchStatus>(&message)) {
    report_changes(session.status(), *status, context);
  } else if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
    for (const wire::SeatGrant& seat : welcome->seats) {
      if (seat.team >= welcome->teams.size()) continue;
      context.err << "took the seat " << welcome->teams[seat.team] << '\n';
    }
    if (is_interactive_) context.err << "commands: " << kTypedCommands << '\n';
  } else if (const auto* result = std::get_if<wire::PauseResult>(&message)) {
    if (result->refusal != wire::PauseRefusal::kNone) context.warn(explain_pause_refusal(*result));
  } else if (const auto* notice = std::get_if<wire::Notice>(&message)) {
    report_notice(*notice, context);
  }
}

// A program may give orders that fail by the thousand, but a person wants to hear of each.
void PlayerConsole::report_notice(const wire::Notice& notice, const Context& context) {
  constexpr int kMaxFailuresShown = 10;
  const std::string tick = "tick " + std::to_string(notice.tick) + ": ";
  const std::string text = wire::printable_text(notice.text);
  if (notice.kind == wire::NoticeKind::kMessage) {
    context.err << tick << text << '\n';
  } else if (notice.kind == wire::NoticeKind::kOrderFailed &&
             (is_interactive_ || failures_shown_ < kMaxFailuresShown)) {
    ++failures_shown_;
    context.warn(tick + "an order failed: " + text);
  }
}

void PlayerConsole::report_changes(const std::optional<wire::MatchStatus>& before,
                                   const wire::MatchStatus& status, const Context& context) {
  for (std::size_t i = 0; before && i < std::min(status.seats.size(), before->seats.size()); ++i) {
    const wire::SeatStatus& seat = status.seats[i];
    if (seat.state != before->seats[i].state && seat.state != SeatState::kLoading) {
      context.err << describe_seat(seat) << '\n';
    }
  }
  if (std::string headline = headline_of(status); headline != headline_) {
    context.err << headline << '\n';
    headline_ = std::move(headline);
  }
}

void PlayerConsole::print_status(const wire::MatchStatus& status, const Context& context) const {
  context.err << "tick " << status.tick << ": " << headline_;
  if (status.phase_left_ms > 0) {
    context.err << ", for at most " << (status.phase_left_ms + 999) / 1000 << " s more";
  }
  if (round_trip_)
    context.err << "; round trip " << *round_trip_ / std::chrono::milliseconds(1) << " ms";
  context.err << '\n';
  for (const wire::SeatStatus& seat : status.seats) {
    context.err << "  " << describe_seat(seat) << ", " << seat.pauses_left << " pauses left\n";
  }
}

std::vector<std::string> PlayerConsole::result_lines(const client::ClientSession& session) {
  const std::optional<wire::MatchEnd>& end = session.match_end();
  if (!end) return {};
  std::vector<std::string> lines{"result: " + std::string(name_of(end->cause))};
  if (!end->winner.empty()) lines[0] += ", won by " + end->winner;
  if (!end->detail.empty()) lines[0] += " (" + end->detail + ")";
  for (const wire::SeatResult& seat : end->seats) {
    lines.push_back("  " + seat.name + (seat.player.empty() ? "" : " (" + seat.player + ")") +
                    ": " + std::string(name_of(seat.outcome)) + ", " +
                    std::to_string(seat.units_alive) + " units left");
  }
  return lines;
}

JsonObject PlayerConsole::result_json(const client::ClientSession& session) const {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  JsonObject json;
  json.add("round_trip_ms",
           round_trip_ ? std::optional(Milliseconds(*round_trip_).count()) : std::nullopt);
  const std::optional<wire::MatchEnd>& end = session.match_end();
  if (!end) return json;
  std::vector<JsonObject> seats;
  for (const wire::SeatResult& seat : end->seats) {
    seats.emplace_back()
        .add("name", seat.name)
        .add("alliance", seat.alliance)
        .add("outcome", name_of(seat.outcome))
        .add("units_alive", seat.units_alive);
  }
  return json.add("cause", name_of(end->cause))
      .add("winner", end->winner.empty() ? std::nullopt : std::optional(end->winner))
      .add("ending", end->ending.empty() ? std::nullopt : std::optional(end->ending))
      .add("detail", end->detail)
      .add("seats", seats);
}

}  // namespace phalanx::cli
