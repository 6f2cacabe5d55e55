#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "server/match/peers/desync_diagnosis.h"
#include "server/match/peers/history.h"
#include "server/match/peers/snapshot_transfer.h"
#include "server/match/seats/roster.h"

namespace phalanx::match {

// Keeps the lockstep peers in step. Each downloads a snapshot, then follows: it is fed every tick,
// and its hashes are checked for every tick. A mismatch leads to a diagnosis, and that either to a
// new download or to the door.
class Peers {
 public:
  // A peer gets no more than this beyond what it has confirmed, which bounds its outbox.
  static constexpr std::int32_t kFeedWindowTicks = 512;

  struct Context {
    const sim::World& world;
    std::shared_ptr<const WorldSetup> world_setup;
    Limits limits;
    bool heals = true;
    Roster& roster;
    Effects& effects;
  };

  Peers(Context context, sim::TickHashes hashes);

  // `scenario` is empty, or else starts its first download and must outlive this.
  void add(ClientId id, std::span<const std::uint8_t> scenario, Instant now);
  // False if the peer had no business sending this.
  bool handle(Client& client, const wire::Message& message, Instant now);
  void advance(Instant now, bool match_is_over);

  // Before and after the world's step.
  void tick_sealed(std::shared_ptr<const sim::TickInput> input, Packet packet);
  void tick_hashed(sim::TickHashes hashes);

  // Whether it agrees with the server up to the present tick.
  bool has_confirmed(ClientId id) const;
  bool empty() const { return peers_.empty(); }
  std::uint32_t desyncs() const { return desyncs_; }

 private:
  struct Peer {
    std::optional<SnapshotTransfer> transfer;
    std::optional<DesyncDiagnosis> diagnosis;
    sim::Tick next_to_confirm{};
    sim::Tick last_input_sent{};
    sim::Tick last_hashes_sent{};
    bool has_caught_up = false;
    Instant progress_at;
    std::deque<Instant> resyncs;  // the recent ones
  };

  void start_download(Peer& peer, sim::Tick oldest_usable, Instant now,
                      std::span<const std::uint8_t> scenario = {});
  bool check(Client& client, Peer& peer, const wire::HashReport& report);
  void advance_diagnosis(ClientId id, Peer& peer, Instant now);
  void heal_or_drop(ClientId id, Peer& peer, Instant now);
  void feed(ClientId id, Peer& peer);
  void enforce_limits(Client& client, Peer& peer, Duration patience, Instant now);
  void report(DesyncFound found);
  void forget_departed();
  void prune_history();

  std::int32_t tick_rate_hz() const { return context_.world.scenario().tick_rate_hz; }

  Context context_;
  History history_;
  std::weak_ptr<const PackedSnapshot> latest_snapshot_;
  std::map<ClientId, Peer> peers_;
  std::uint32_t desyncs_ = 0;
};

}  // namespace phalanx::match
