#include "client/cli/online/peer_run.h"

#include "client/cli/online/goodbye_status.h"
#include "client/cli/output/json.h"
#include "protocol/desync/reports.h"
#include "protocol/replay/build_info.h"
#include "protocol/wire/text.h"

namespace phalanx::cli {
namespace {

constexpr int kMaxRefusalsShown = 10;

}  // namespace

void PeerRun::declare(config::Flags& flags) {
  console_.declare(flags);
  connection_.declare_tls(flags);
  flags.text("--hashes", "FILE", hashes_path_, "Write this peer's hashes, one line a tick");
  flags.toggle("--json", json_, "Print the result as one JSON object");
  simulation_.declare(flags);
}

OrFailure<ExitStatus> PeerRun::run(const std::string& address, client::PeerOptions options,
                                   const Context& context, const OnTick& on_tick) {
  if (!console_.name().empty()) options.name = console_.name();
  options.token = console_.token();
  options.starts_unready = console_.is_interactive();
  options.world = simulation_.world_options(context.extensions);
  options.build = replay::describe_build(options.world.simd.value_or(sim::best_simd_level()));

  if (const auto opened = open(address); !opened) return tl::unexpected(opened.error());
  auto peer = std::make_unique<client::Peer>(options);
  const OrFailure<void> followed = follow(peer, std::move(options), context, on_tick);
  print_result(*peer, context);
  if (!followed) return tl::unexpected(followed.error());
  return conclude(*peer, context);
}

OrFailure<void> PeerRun::open(const std::string& address) {
  if (auto aimed = connection_.aim_at(address); !aimed) return aimed;
  auto hash_log = replay::HashLogWriter::create(hashes_path_);
  if (!hash_log) return fail(hash_log.error());
  hash_log_ = std::move(*hash_log);
  return connection_.connect();
}

OrFailure<void> PeerRun::follow(std::unique_ptr<client::Peer>& peer, client::PeerOptions options,
                                const Context& context, const OnTick& on_tick) {
  OrFailure<void> result;
  for (;;) {
    if (last_ && peer->world() != nullptr)
      console_.pass_commands(*peer, context, &peer->world()->scenario());
    connection_.send_for(*peer);
    if (peer->goodbye()) break;
    const auto received = connection_.receive(console_.patience(), context);
    if (!received) return tl::unexpected(received.error());
    if (received->starts_over) {
      options.fault = peer->pending_fault();
      peer = std::make_unique<client::Peer>(options);
    }
    if (received->message) receive(*received->message, *peer, context);
    console_.note_round_trip(connection_.round_trip());
    result = take_events(*peer, context, on_tick);
    if (!result) peer->leave({wire::GoodbyeReason::kLeft});
  }
  connection_.close();
  return result;
}

void PeerRun::receive(const wire::Message& message, client::Peer& peer, const Context& context) {
  console_.observe(message, peer, context);
  peer.receive(message);
  if (!std::holds_alternative<wire::Welcome>(message)) return;
  seats_.clear();
  for (const std::uint8_t team : peer.own_teams()) seats_.push_back(sim::TeamId{team});
}

OrFailure<void> PeerRun::take_events(client::Peer& peer, const Context& context,
                                     const OnTick& on_tick) {
  for (const client::PeerEvent& event : peer.take_events()) {
    const auto* checked = std::get_if<client::TickChecked>(&event);
    if (checked == nullptr) {
      tell_user(event, peer, context);
      continue;
    }
    if (!last_) context.err << "joined at tick " << raw(checked->tick) << '\n';
    if (auto noted = note_tick(*checked); !noted) return noted;
    const OrFailure<bool> stays = on_tick ? on_tick(*checked) : true;
    if (!stays) return tl::unexpected(stays.error());
    if (!*stays) peer.leave({wire::GoodbyeReason::kLeft});
  }
  return {};
}

OrFailure<void> PeerRun::note_tick(const client::TickChecked& checked) {
  last_ = checked;
  if (!checked.agrees) ++desyncs_;
  // A resync or a new connection may land on a tick whose line stays as this peer computed it.
  if (logged_through_ && checked.tick <= *logged_through_) return {};
  logged_through_ = checked.tick;
  const auto written =
      hash_log_.write(checked.tick, checked.hashes).and_then([this] { return hash_log_.flush(); });
  if (!written) return fail(written.error());
  return {};
}

void PeerRun::tell_user(const client::PeerEvent& event, const client::Peer& peer,
                        const Context& context) {
  if (const auto* report = std::get_if<wire::DesyncReport>(&event)) {
    if (!first_desync_) first_desync_ = *report;
    context.err << "desync at " << desync::describe(*report) << '\n';
  } else if (const auto* resynced = std::get_if<client::Resynced>(&event)) {
    ++resyncs_;
    context.err << "took the server's world of tick " << raw(resynced->tick) << '\n';
  } else if (const auto* vacated = std::get_if<client::SeatVacated>(&event)) {
    context.err << "tick " << raw(vacated->tick) << ": the player of "
                << peer.world()->scenario().team(vacated->team).name << " has left\n";
  } else if (const auto* result = std::get_if<wire::OrderResult>(&event)) {
    if (result->refusal == wire::OrderRefusal::kNone) {
      ++orders_sealed_;
    } else if (result->refusal != wire::OrderRefusal::kMatchOver &&
               ++orders_refused_ <= kMaxRefusalsShown) {
      context.warn("an order was refused: " + std::string(name_of(result->refusal)) + ": " +
                   result->detail);
    }
  }
}

OrFailure<ExitStatus> PeerRun::conclude(const client::Peer& peer, const Context& context) const {
  if (!peer.fault_error().empty()) {
    return fail(ExitStatus::kBadInput, "--inject-fault: " + peer.fault_error());
  }
  const wire::Goodbye goodbye = peer.goodbye().value_or(wire::Goodbye{});
  if (last_ && !last_->agrees) {
    return fail(ExitStatus::kMismatch, "this peer diverged at tick " +
                                           std::to_string(raw(last_->tick)) + " (" +
                                           describe(goodbye) + ")");
  }
  const bool is_orderly = goodbye.reason == wire::GoodbyeReason::kMatchOver ||
                          goodbye.reason == wire::GoodbyeReason::kLeft;
  if (!last_ || !is_orderly) {
    return fail(status_after(goodbye.reason),
                (last_ ? "disconnected: " : "refused: ") + describe(goodbye));
  }
  if (const auto& end = peer.match_end(); end && end->ending == "failure")
    return fail(ExitStatus::kBadInput, wire::printable_text(end->detail));
  if (const auto& fault = peer.pending_fault()) {
    context.warn("no fault was injected: this peer never simulated tick " +
                 std::to_string(raw(fault->tick)));
  }
  return ExitStatus::kSuccess;
}

void PeerRun::print_result(const client::Peer& peer, const Context& context) const {
  if (!last_) {
    for (const std::string& line : PlayerConsole::result_lines(peer)) context.err << line << '\n';
    return;
  }
  if (!json_) {
    context.out << "tick " << raw(last_->tick) << ": state "
                << replay::format_hash(last_->hashes.state) << ", grid "
                << replay::format_hash(last_->hashes.grid) << "; " << desyncs_ << " desyncs, "
                << resyncs_ << " resyncs, " << orders_sealed_ << " orders\n";
    for (const std::string& line : PlayerConsole::result_lines(peer)) context.out << line << '\n';
    return;
  }
  JsonObject result;
  result.add("ticks", raw(last_->tick)).add_hashes(last_->hashes);
  result.add("desyncs", desyncs_).add("resyncs", resyncs_);
  result.add("orders", orders_sealed_).add("orders_refused", orders_refused_);
  if (first_desync_) result.add("first_desync", desync::describe(*first_desync_));
  context.out << result.add_all(console_.result_json(peer)).text() << '\n';
}

}  // namespace phalanx::cli
