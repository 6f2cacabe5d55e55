#include "client/cli/commands/commands.h"
#include "client/cli/online/peer_run.h"
#include "client/cli/shared_flags.h"
#include "protocol/replay/reader.h"

namespace phalanx::cli {
namespace {

// In realtime pacing an order must be at the daemon before its tick is, even if this peer lags.
constexpr std::int32_t kLookAheadSeconds = 20;
// Half of what a daemon takes from a seat at once by default.
constexpr std::size_t kMaxOrdersAhead = 256;

// A recording's orders and hashes, by tick.
class Script {
 public:
  static replay::Result<Script> read(replay::Reader& reader) {
    Script script;
    script.hashes_.push_back(reader.header().hashes);
    for (;;) {
      auto record = reader.next_tick();
      if (!record) return tl::unexpected(record.error());
      if (!*record) return script;
      script.hashes_.push_back((*record)->hashes);
      for (sim::TeamOrder& order : (*record)->input.orders) {
        script.orders_.push_back({(*record)->input.tick, std::move(order)});
      }
    }
  }

  sim::Tick last_tick() const { return sim::Tick{static_cast<std::int32_t>(hashes_.size() - 1)}; }
  sim::TickHashes hashes(sim::Tick tick) const { return hashes_[raw(tick)]; }

  std::vector<client::TimedOrder> take_orders(const sim::World& world) {
    while (sealed_ < orders_.size() && orders_[sealed_].wanted_tick <= world.tick()) ++sealed_;
    sent_ = std::max(sent_, sealed_);
    const sim::Tick horizon = world.tick() + kLookAheadSeconds * world.scenario().tick_rate_hz;
    std::vector<client::TimedOrder> due;
    for (; sent_ < orders_.size(); ++sent_) {
      const sim::Tick tick = orders_[sent_].wanted_tick;
      const bool can_wait = tick > world.tick() + 1;
      if (can_wait && (tick > horizon || sent_ - sealed_ >= kMaxOrdersAhead)) break;
      due.push_back(orders_[sent_]);
    }
    return due;
  }

 private:
  std::vector<sim::TickHashes> hashes_;
  std::vector<client::TimedOrder> orders_;
  std::size_t sealed_ = 0;
  std::size_t sent_ = 0;
};

class ReplayCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Usage usage{
        .name = "replay",
        .summary = "Give a recording's orders to a live daemon, and check its hashes.",
        .example =
            "phalanxd battle.toml --pace lockstep --wait-for 1 &\n"
            "phalanx replay battle.phx --to 127.0.0.1:7777"};
    usage.flags.argument("FILE", path_, "The recording");
    usage.flags.text("--to", "HOST:PORT", address_, "A daemon that runs the recording's scenario")
        .required = true;
    peer_.declare(usage.flags);
    return usage;
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    const auto distinct = check_distinct_files({path_}, {peer_.hashes_path()});
    if (!distinct) return tl::unexpected(distinct.error());
    auto reader = replay::Reader::open(path_);
    if (!reader) return fail(reader.error());
    if (const auto warning = reader->warning()) context.warn(*warning);
    auto script = Script::read(*reader);
    if (!script) return fail(script.error());

    client::PeerOptions options{.name = "replay"};
    for (const sim::Team& team : reader->header().scenario.teams)
      options.seats.push_back(team.name);
    options.give_orders = [&script](const sim::World& world) { return script->take_orders(world); };
    auto status = peer_.run(address_, std::move(options), context,
                            [&](const client::TickChecked& at) { return compare(*script, at); });
    if (status && reached_ < script->last_tick()) {
      context.warn("the daemon ended the match at tick " + std::to_string(raw(reached_)) +
                   " of the recording's " + std::to_string(raw(script->last_tick())));
    }
    return status;
  }

 private:
  // A peer that disagrees with the daemon first gets to hear why.
  OrFailure<bool> compare(const Script& script, const client::TickChecked& checked) {
    if (!checked.agrees) return true;
    if (!joined_at_) joined_at_ = checked.tick;
    reached_ = checked.tick;
    if (reached_ <= script.last_tick() && checked.hashes == script.hashes(reached_)) {
      return reached_ < script.last_tick();
    }
    std::string message = "tick " + std::to_string(raw(reached_)) + " differs from " + path_;
    if (*joined_at_ > sim::Tick{0}) {
      message += "; the match had begun, so start the daemon with --wait-for 1";
    } else if (reached_ == sim::Tick{0}) {
      message += "; is the daemon running the recording's scenario?";
    }
    return fail(ExitStatus::kMismatch, message);
  }

  std::string path_;
  std::string address_;
  PeerRun peer_;
  std::optional<sim::Tick> joined_at_;
  sim::Tick reached_{};
};

}  // namespace

std::unique_ptr<Command> make_replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace phalanx::cli
