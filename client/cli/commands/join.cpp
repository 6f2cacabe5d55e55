#include "client/cli/commands/commands.h"
#include "client/cli/online/peer_run.h"
#include "client/cli/shared_flags.h"
#include "sim/bots/bot.h"

namespace phalanx::cli {
namespace {

tl::expected<client::Fault, std::string> parse_fault(const std::string& text) {
  const std::size_t first = text.find(':');
  const std::size_t second = first == std::string::npos ? first : text.find(':', first + 1);
  if (second == std::string::npos || second + 1 == text.size()) {
    return tl::make_unexpected("'" + text + "' is not TICK:UID:FIELD, as 120:17:health is");
  }
  const auto tick = config::parse_whole_number(text.substr(0, first), {0, sim::bounds::kTick.max});
  if (!tick) return tl::make_unexpected("TICK: " + tick.error());
  const auto uid = config::parse_whole_number(text.substr(first + 1, second - first - 1),
                                              {1, sim::bounds::kId.max});
  if (!uid) return tl::make_unexpected("UID: " + uid.error());
  return client::Fault{sim::Tick{static_cast<std::int32_t>(*tick)}, static_cast<std::int32_t>(*uid),
                       text.substr(second + 1)};
}

std::vector<client::TimedOrder> bot_orders(const sim::World& world,
                                           const std::vector<sim::TeamId>& seats,
                                           const bots::Options& options) {
  std::vector<client::TimedOrder> orders;
  for (const sim::TeamId team : seats) {
    for (sim::Order& order : bots::choose_orders(world, team, options)) {
      orders.push_back({world.tick() + 1, {team, std::move(order)}});
    }
  }
  return orders;
}

class JoinCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Usage usage{.name = "join",
                        .summary = "Simulate a daemon's match as a peer, checking every tick.",
                        .example =
                            "phalanx join 127.0.0.1:7777 --seat red --bot\n"
                            "phalanx join 127.0.0.1:7777 --inject-fault 120:17:health"};
    usage.flags.argument("ADDRESS", address_, CommandConnection::kAddressHelp);
    usage.flags.text("--seat", "TEAM", seat_,
                     "Take this seat, or a free one of this alliance; with none, the token's, or "
                     "only check hashes");
    usage.flags.toggle("--bot", is_bot_, "Let the built-in bot give the seat's orders");
    declare_bot_flags(usage.flags, bot_options_);
    usage.flags.custom(
        "--inject-fault", "TICK:UID:FIELD",
        [this](const std::string& text) {
          return parse_fault(text).map([this](const client::Fault& fault) { fault_ = fault; });
        },
        "Rehearse a desync: add one smallest step to a field, in this peer alone");
    peer_.declare(usage.flags);
    peer_.declare_reconnection(usage.flags);
    return usage;
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    client::PeerOptions options{.name = is_bot_ ? "bot" : "peer", .fault = fault_};
    if (!seat_.empty()) options.seats = {seat_};
    if (is_bot_) {
      options.give_orders = [this](const sim::World& world) {
        return bot_orders(world, peer_.seats(), bot_options_);
      };
    }
    bool is_first_tick = true;
    return peer_.run(address_, std::move(options), context, [&](const client::TickChecked&) {
      if (std::exchange(is_first_tick, false) && is_bot_ && peer_.seats().empty()) {
        context.warn("--bot has no effect without --seat TEAM");
      }
      return OrFailure<bool>(true);
    });
  }

 private:
  std::string address_;
  std::string seat_;
  bool is_bot_ = false;
  bots::Options bot_options_;
  std::optional<client::Fault> fault_;
  PeerRun peer_;
};

}  // namespace

std::unique_ptr<Command> make_join_command() { return std::make_unique<JoinCommand>(); }

}  // namespace phalanx::cli
