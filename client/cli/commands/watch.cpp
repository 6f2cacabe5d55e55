#include <algorithm>
#include <optional>

#include "client/cli/commands/commands.h"
#include "client/cli/online/command_connection.h"
#include "client/cli/online/goodbye_status.h"
#include "client/cli/online/player_console.h"
#include "client/cli/output/text.h"
#include "client/cli/output/verdict.h"
#include "client/thin/living_units.h"
#include "client/thin/thin_client.h"
#include "config/reader/decimal.h"
#include "protocol/replay/file.h"
#include "sim/rules/bounds.h"

namespace phalanx::cli {
namespace {

// Empty unless all of the text is finite numbers with commas between them.
std::vector<double> parse_decimals(std::string_view text) {
  std::vector<double> numbers;
  while (true) {
    const std::size_t comma = text.find(',');
    std::string_view item = text.substr(0, comma);
    item.remove_prefix(std::min(item.find_first_not_of(' '), item.size()));
    const std::optional<double> number = config::parse_decimal(item);
    if (!number) return {};
    numbers.push_back(*number);
    if (comma == std::string_view::npos) return numbers;
    text.remove_prefix(comma + 1);
  }
}

std::string dump_picture(const frames::Picture& picture) {
  std::string csv = "uid,x_cm,y_cm\n";
  for (const client::LivingUnit& unit : client::living_units(picture)) {
    csv += std::to_string(unit.uid) + ',' + three_decimals(unit.location.x) + ',' +
           three_decimals(unit.location.y) + '\n';
  }
  return csv;
}

class WatchCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    flags.argument("ADDRESS", address_, CommandConnection::kAddressHelp);
    flags.custom(
        "--view", "X0,Y0,X1,Y1", [this](const std::string& text) { return set_view(text); },
        "Two opposite corners of what to see, in cm (default: everything)");
    flags.custom(
        "--rate", "HZ", [this](const std::string& text) { return set_rate(text); },
        "Frames a second, as a long-run average (default: 20)");
    flags.choice("--encoding", {"plain", "packed"}, encoding_,
                 "How frames travel (default: packed)");
    flags.number("--max-units", {0, sim::bounds::kMaxUnits}, options_.subscription.max_units,
                 "With more units than this in view, get only the overview");
    flags.text("--seat", "TEAM", options_.seat,
               "Take this seat, or a free one of this alliance, and see only what it sees");
    console_.declare(flags);
    connection_.declare_tls(flags);
    connection_.declare_reconnection(flags);
    flags.text("--dump", "FILE", dump_path_, "Write the last frame's living units as CSV");
    flags.toggle("--json", json_, "Print the result as one JSON object");
    return {.name = "watch",
            .summary = "Follow a daemon's match by its frames, without simulating",
            .example = "phalanx watch 127.0.0.1:7777 --rate 10 --view -5000,-5000,5000,5000 --json",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    if (const auto aimed = connection_.aim_at(address_); !aimed)
      return tl::unexpected(aimed.error());
    // A path that cannot be written is better refused now than after the match.
    if (const auto written = write_dump({}); !written) return tl::unexpected(written.error());
    if (const auto connected = connection_.connect(); !connected)
      return tl::unexpected(connected.error());

    if (encoding_ == "plain") options_.subscription.encoding = frames::Encoding::kPlain;
    if (!console_.name().empty()) options_.name = console_.name();
    options_.token = console_.token();
    options_.starts_unready = console_.is_interactive();
    client::ThinClient client(options_);
    const OrFailure<void> followed = follow(client, context);
    const OrFailure<void> dumped = write_dump(client.picture());
    if (followed || frames_ > 0) {
      print_verdict(context, summary(client, connection_.bytes_received()), json_);
    }
    return followed.and_then([&] { return dumped; }).map([] { return ExitStatus::kSuccess; });
  }

 private:
  tl::expected<void, std::string> set_view(const std::string& text) {
    const std::vector<double> numbers = parse_decimals(text);
    if (numbers.size() != 4) {
      return tl::unexpected("'" + text + "' is not four numbers, as -500,0,500,2000 is");
    }
    const auto [min_x, max_x] = std::minmax(numbers[0], numbers[2]);
    const auto [min_y, max_y] = std::minmax(numbers[1], numbers[3]);
    options_.subscription.view = {min_x, min_y, max_x, max_y};
    return {};
  }

  tl::expected<void, std::string> set_rate(const std::string& text) {
    const std::vector<double> numbers = parse_decimals(text);
    if (numbers.size() != 1) return tl::unexpected("'" + text + "' is not a number");
    options_.subscription.rate_hz =
        static_cast<float>(std::clamp(numbers[0], 0.0, 2.0 * frames::kMaxRateHz));
    return frames::validate(options_.subscription);
  }

  OrFailure<void> follow(client::ThinClient& client, const Context& context) {
    while (true) {
      console_.pass_commands(client, context);
      connection_.send_for(client);
      if (client.goodbye()) break;
      const auto received = connection_.receive(console_.patience(), context);
      if (!received) return tl::unexpected(received.error());
      if (received->starts_over) client = client::ThinClient(options_);
      console_.note_round_trip(connection_.round_trip());
      const std::optional<wire::Message>& message = received->message;
      if (message) console_.observe(*message, client, context);
      if (message && client.receive(*message, std::chrono::steady_clock::now())) {
        ++frames_;
        unit_updates_ += client::count_living_units(client.picture());
      }
    }
    connection_.close();
    const wire::Goodbye goodbye = client.goodbye().value_or(wire::Goodbye{});
    // A viewer has no part in a desync, so for it any end of the match is a good one.
    if (client.match_end() || goodbye.reason == wire::GoodbyeReason::kMatchOver ||
        goodbye.reason == wire::GoodbyeReason::kLeft)
      return {};
    return fail(status_after(goodbye.reason),
                (frames_ > 0 ? "disconnected: " : "refused: ") + describe(goodbye));
  }

  OrFailure<void> write_dump(const frames::Picture& picture) const {
    if (dump_path_.empty()) return {};
    const auto written = replay::write_text_file(dump_path_, dump_picture(picture));
    if (!written) return fail(written.error());
    return {};
  }

  Verdict summary(const client::ThinClient& thin, std::uint64_t bytes) const {
    const frames::Picture& picture = thin.picture();
    const std::size_t units = client::count_living_units(picture);
    Verdict verdict;
    verdict.lines = {"tick " + std::to_string(picture.header.tick) + ": " + std::to_string(units) +
                     " units in view, after " + std::to_string(frames_) + " frames in " +
                     std::to_string(bytes) + " bytes"};
    if (unit_updates_ > 0) {
      const double cost = static_cast<double>(bytes) / static_cast<double>(unit_updates_);
      verdict.lines[0] += " (" + three_decimals(cost) + " a unit a frame)";
    }
    verdict.json.add("frames", frames_)
        .add("bytes", bytes)
        .add("unit_updates", unit_updates_)
        .add("ticks", picture.header.tick)
        .add("units_visible", units)
        .add_all(console_.result_json(thin));
    for (const std::string& line : PlayerConsole::result_lines(thin)) verdict.lines.push_back(line);
    return verdict;
  }

  std::string address_;
  PlayerConsole console_;
  CommandConnection connection_;
  client::ThinOptions options_;
  std::string encoding_;
  std::string dump_path_;
  bool json_ = false;

  std::uint64_t frames_ = 0;
  std::uint64_t unit_updates_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_watch_command() { return std::make_unique<WatchCommand>(); }

}  // namespace phalanx::cli
