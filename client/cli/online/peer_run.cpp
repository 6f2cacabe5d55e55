#include "client/cli/online/peer_run.h"

#include "client/cli/online/goodbye_status.h"
#include "client/cli/output/json.h"
#include "client/connection/connection.h"
#include "protocol/desync/reports.h"
#include "protocol/replay/build_info.h"

namespace phalanx::cli {
namespace {

constexpr int kMaxRefusalsShown = 10;

}  // namespace

void PeerRun::declare(config::Flags& flags) {
  console_.declare(flags);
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

  client::Peer peer(std::move(options));
  const OrFailure<void> followed = follow(address, peer, context, on_tick);
  print_result(peer, context);
  if (!followed) return tl::unexpected(followed.error());
  return conclude(peer, context);
}

OrFailure<void> PeerRun::follow(const std::string& address, client::Peer& peer,
                                const Context& context, const OnTick& on_tick) {
  const auto parsed = wire::parse_address(address);
  if (!parsed) return fail(ExitStatus::kBadInput, parsed.error());
  auto hash_log = replay::HashLogWriter::create(hashes_path_);
  if (!hash_log) return fail(hash_log.error());
  hash_log_ = std::move(*hash_log);
  auto connection = client::Connection::open(*parsed);
  if (!connection) return fail(ExitStatus::kIoFailure, connection.error());

  OrFailure<void> result;
  for (;;) {
    if (last_) console_.pass_commands(peer, context, &peer.world()->scenario());
    for (const wire::Message& message : peer.take_messages()) connection->send(message);
    if (peer.goodbye()) break;
    const auto message = connection->receive(console_.patience());
    if (!message) return fail(ExitStatus::kIoFailure, address + ": " + message.error());
    if (*message) receive(**message, peer, context);
    console_.note_round_trip(connection->round_trip());
    result = take_events(peer, context, on_tick);
    if (!result) peer.leave({wire::GoodbyeReason::kLeft});
  }
  connection->close();
  return result;
}

void PeerRun::receive(const wire::Message& message, client::Peer& peer, const Context& context) {
  console_.observe(message, peer, context);
  peer.receive(message);
  if (!std::holds_alternative<wire::Welcome>(message)) return;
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
  // A resync may land on the very tick that diverged, whose line stays as this peer computed it.
  const bool is_new = !last_ || checked.tick > last_->tick;
  last_ = checked;
  if (!checked.agrees) ++desyncs_;
  if (!is_new) return {};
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
