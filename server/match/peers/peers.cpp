#include "server/match/peers/peers.h"

#include <algorithm>
#include <cassert>

#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"

namespace phalanx::match {
namespace {

// All three are in the match's own time.
constexpr Duration kMaxSharedSnapshotAge = std::chrono::seconds(1);
constexpr Duration kCaughtUpLag = std::chrono::seconds(1);
constexpr Duration kCheckpointPeriod = std::chrono::seconds(1);

}  // namespace

Peers::Peers(Context context, sim::TickHashes hashes)
    : context_(std::move(context)), history_(context_.world.tick(), hashes) {}

void Peers::add(ClientId id, std::span<const std::uint8_t> scenario, Instant now) {
  assert(!peers_.contains(id));
  start_download(peers_[id],
                 context_.world.tick() - ticks_in(kMaxSharedSnapshotAge, tick_rate_hz()), now,
                 scenario);
}

// Those who join together share one snapshot. The history reaches back to it while it is in use.
void Peers::start_download(Peer& peer, sim::Tick oldest_usable, Instant now,
                           std::span<const std::uint8_t> scenario) {
  assert(!peer.diagnosis);
  auto snapshot = latest_snapshot_.lock();
  if (!snapshot || snapshot->tick < oldest_usable) {
    snapshot = std::make_shared<const PackedSnapshot>(history_.take_checkpoint(context_.world),
                                                      context_.effects);
    latest_snapshot_ = snapshot;
  }
  peer.next_to_confirm = peer.last_input_sent = snapshot->tick;
  peer.last_hashes_sent = snapshot->tick - 1;
  peer.has_caught_up = false;
  peer.progress_at = now;
  peer.transfer.emplace(std::move(snapshot), scenario);
}

bool Peers::handle(Client& client, const wire::Message& message, Instant now) {
  const auto found = peers_.find(client.id);
  if (found == peers_.end()) return false;
  Peer& peer = found->second;

  bool is_progress = false;
  if (const auto* hashes = std::get_if<wire::HashReport>(&message)) {
    is_progress = check(client, peer, *hashes);
  } else if (const auto* progress = std::get_if<wire::SnapshotProgress>(&message)) {
    is_progress = peer.transfer && peer.transfer->acknowledge(*progress);
  } else if (const auto* reply = std::get_if<wire::ProbeReply>(&message)) {
    if (const std::size_t limit = context_.limits.max_unpacked_bytes;
        lockstep::declared_snapshot_bytes(reply->rows) > limit) {
      context_.roster.drop(client.id,
                           {wire::GoodbyeReason::kMessageTooLarge,
                            "its rows unpack to more than " + std::to_string(limit) + " bytes"});
      return true;
    }
    is_progress = peer.diagnosis && peer.diagnosis->handle(*reply, context_.effects);
  }
  if (is_progress) peer.progress_at = now;
  return is_progress;
}

// Reports must come for every tick in turn, so none can be passed over.
bool Peers::check(Client& client, Peer& peer, const wire::HashReport& report) {
  const sim::Tick tick = peer.next_to_confirm;
  if (peer.diagnosis || report.tick != desync::to_wire(tick) || tick > peer.last_hashes_sent) {
    return false;
  }
  peer.transfer.reset();
  client.has_loaded = true;
  const sim::TickHashes hashes{report.state_hash, report.grid_hash};
  if (hashes == history_.hashes(tick)) {
    ++peer.next_to_confirm;
    return true;
  }
  ++desyncs_;
  peer.diagnosis.emplace(Mismatch{client.name, client.build, tick, hashes, history_.rewind_to(tick),
                                  context_.limits.max_unpacked_bytes},
                         context_.world_setup, context_.effects);
  return true;
}

void Peers::advance(Instant now, bool match_is_over) {
  const Limits& limits = context_.limits;
  const Duration patience = match_is_over ? limits.end_patience : limits.stall_timeout;
  forget_departed();
  for (auto& [id, peer] : peers_) {
    advance_diagnosis(id, peer, now);
    if (Client* client = context_.roster.find(id)) {
      feed(id, peer);
      enforce_limits(*client, peer, patience, now);
    }
  }
  forget_departed();
  prune_history();
}

void Peers::advance_diagnosis(ClientId id, Peer& peer, Instant now) {
  if (!peer.diagnosis) return;
  if (!peer.diagnosis->awaits_reply()) peer.progress_at = now;
  if (const auto probe = peer.diagnosis->poll_probe()) context_.roster.send(id, *probe);
  if (auto verdict = peer.diagnosis->verdict()) {
    peer.diagnosis.reset();
    context_.roster.send(id, verdict->report);
    report(std::move(*verdict));
    heal_or_drop(id, peer, now);
  }
}

void Peers::heal_or_drop(ClientId id, Peer& peer, Instant now) {
  if (!context_.heals) {
    return context_.roster.drop(id, {wire::GoodbyeReason::kDesync, "it ends a lockstep match"});
  }
  std::erase_if(peer.resyncs, [&](Instant at) { return now - at > context_.limits.resync_window; });
  if (peer.resyncs.size() >= context_.limits.max_resyncs) {
    const std::string detail = "again after " + std::to_string(peer.resyncs.size()) + " resyncs";
    return context_.roster.drop(id, {wire::GoodbyeReason::kKeepsDiverging, detail});
  }
  peer.resyncs.push_back(now);
  start_download(peer, context_.world.tick(), now);
}

// The snapshot, its hashes, and then for each tick its input followed by its hashes.
void Peers::feed(ClientId id, Peer& peer) {
  if (peer.diagnosis) return;
  if (peer.transfer) {
    while (const auto chunk = peer.transfer->poll_chunk()) context_.roster.send(id, *chunk);
    if (!peer.transfer->is_all_sent()) return;
  }
  const sim::Tick last = std::min(history_.last_sealed(), peer.next_to_confirm + kFeedWindowTicks);
  for (;;) {
    assert(peer.last_input_sent - peer.last_hashes_sent <= 1);  // inputs and hashes take turns
    const sim::Tick tick = peer.last_input_sent;
    if (tick > history_.last_hashed()) return;
    if (peer.last_hashes_sent < tick) {
      context_.roster.send(id, desync::hash_report(tick, history_.hashes(tick)));
      peer.last_hashes_sent = tick;
    }
    if (tick >= last) return;
    context_.roster.send(id, history_.sealed_packet(++peer.last_input_sent));
  }
}

// A peer that is still catching up may be far behind, as long as it makes progress.
void Peers::enforce_limits(Client& client, Peer& peer, Duration patience, Instant now) {
  client.lag_ticks = history_.last_hashed() + 1 - peer.next_to_confirm;
  assert(client.lag_ticks >= 0);  // no tick is confirmed before it is hashed
  const bool is_following = !peer.transfer && !peer.diagnosis;
  if (is_following && client.lag_ticks <= ticks_in(kCaughtUpLag, tick_rate_hz()))
    peer.has_caught_up = true;
  if (client.lag_ticks == 0 || (peer.transfer && peer.transfer->is_being_packed())) {
    peer.progress_at = now;
  }

  const Limits& limits = context_.limits;
  const Duration lag = is_following && peer.has_caught_up ? limits.max_lag : limits.max_catch_up;
  const bool is_too_far_behind = client.lag_ticks > ticks_in(lag, tick_rate_hz());
  if (is_too_far_behind || now - peer.progress_at >= patience) {
    context_.roster.drop(
        client.id,
        {is_too_far_behind ? wire::GoodbyeReason::kTooFarBehind : wire::GoodbyeReason::kStalled,
         "ticks from " + std::to_string(raw(peer.next_to_confirm)) + " on are unconfirmed"});
  }
}

void Peers::report(DesyncFound found) {
  context_.effects.emplace_back(
      Log{found.peer + " diverged at " + desync::describe(found.report), /*is_warning=*/true});
  context_.effects.emplace_back(std::move(found));
}

void Peers::forget_departed() {
  for (auto entry = peers_.begin(); entry != peers_.end();) {
    if (context_.roster.find(entry->first) != nullptr) {
      ++entry;
      continue;
    }
    if (const auto& diagnosis = entry->second.diagnosis) {
      report(diagnosis->verdict().value_or(
          diagnosis->verdict_without_cause("the peer went before the cause was found")));
    }
    entry = peers_.erase(entry);
  }
}

void Peers::prune_history() {
  if (peers_.empty()) return history_.forget_all_but_the_present();
  sim::Tick oldest = history_.last_hashed() + 1;
  for (const auto& [id, peer] : peers_) oldest = std::min(oldest, peer.next_to_confirm);
  history_.forget_before(oldest);
}

void Peers::tick_sealed(std::shared_ptr<const sim::TickInput> input, Packet packet) {
  history_.add_input(std::move(input), std::move(packet));
  for (auto& [id, peer] : peers_) feed(id, peer);
}

void Peers::tick_hashed(sim::TickHashes hashes) {
  history_.add_hashes(hashes);
  for (auto& [id, peer] : peers_) feed(id, peer);
  if (!peers_.empty() &&
      history_.ticks_since_checkpoint() >= ticks_in(kCheckpointPeriod, tick_rate_hz())) {
    history_.take_checkpoint(context_.world);
  }
}

bool Peers::has_confirmed(ClientId id) const {
  const auto found = peers_.find(id);
  return found != peers_.end() && found->second.next_to_confirm > history_.last_hashed();
}

}  // namespace phalanx::match
