#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "client/session/client_session.h"
#include "sim/world.h"

namespace phalanx::client {

struct TimedOrder {
  sim::Tick wanted_tick{};  // one that is sealed already means the next open one
  sim::TeamOrder order;
};

// See World::inject_fault. It happens once, after the tick's step and before its hashes.
struct Fault {
  sim::Tick tick{};
  std::int32_t key = 0;
  std::string field;
};

struct PeerOptions {
  std::string name;
  std::string build;
  std::vector<std::string> seats;
  std::string token;
  sim::WorldOptions world;
  // Called with the world of each tick. In lockstep pacing the next tick waits for its orders.
  std::function<std::vector<TimedOrder>(const sim::World&)> give_orders;
  std::optional<Fault> fault;
  // In lockstep pacing. If not, each tick waits for Peer::close_orders.
  bool closes_orders_itself = true;
  // Its seats are not ready for play until set_ready.
  bool starts_unready = false;
};

// The peer's hashes of one tick have been compared with the server's.
struct TickChecked {
  sim::Tick tick{};
  sim::TickHashes hashes;
  bool agrees = true;
};

// After a desync, the peer has taken the server's world of this tick.
struct Resynced {
  sim::Tick tick{};
};

struct SeatVacated {
  sim::Tick tick{};
  sim::TeamId team{};
};

using PeerEvent = std::variant<TickChecked, Resynced, SeatVacated, wire::DesyncReport,
                               wire::OrderResult, wire::PauseResult, wire::Notice>;

// A second simulation of a daemon's match, which checks every tick against it. It does no I/O: give
// it each message that is not a heartbeat, and send what it leaves, starting with its Hello.
class Peer : public ClientSession {
 public:
  explicit Peer(PeerOptions options);

  void receive(const wire::Message& message);

  // Gives the number that its OrderResult will carry, or nothing before the Welcome, after the
  // Goodbye, or for a team that there is not.
  std::optional<std::uint32_t> submit_order(const TimedOrder& timed);
  void close_orders(sim::Tick through);

  std::vector<PeerEvent> take_events() { return std::exchange(events_, {}); }

  // Null until the first snapshot has come.
  const sim::World* world() const { return world_ ? &*world_ : nullptr; }
  // The fault, if it has not happened, and why not if it was tried.
  const std::optional<Fault>& pending_fault() const { return options_.fault; }
  const std::string& fault_error() const { return fault_error_; }

 private:
  using ClientSession::observe;

  enum class Stage {
    kGreeting,
    kDownloading,
    kAwaitingHashes,
    kAwaitingInput,
    kHolding,  // the world that diverged stays as it is, for the server's probes
  };

  using Handled = tl::expected<void, std::string>;

  Handled handle(const wire::Welcome& welcome);
  Handled handle(const wire::SnapshotChunk& chunk);
  Handled handle(const wire::SealedTick& sealed);
  Handled handle(const wire::HashReport& report);
  Handled handle(const wire::Probe& probe);
  Handled handle(const wire::DesyncReport& report);
  Handled handle(const wire::OrderResult& result);
  Handled handle(const wire::PauseResult& result);
  Handled handle(const wire::Notice& notice);
  static Handled handle(const wire::MatchStatus& /*status*/) { return {}; }
  static Handled handle(const wire::MatchEnd& /*end*/) { return {}; }
  Handled handle(const wire::Goodbye& goodbye);
  template <class Other>
  Handled handle(const Other& /*message*/) {
    return out_of_turn();
  }
  static Handled out_of_turn();

  Handled take_scenario(std::span<const std::uint8_t> bytes);
  Handled restore_download();
  bool check_fault_field(const sim::World& world);
  void reach_tick(sim::World& world);
  void send_orders(const sim::World& world);

  PeerOptions options_;
  Stage stage_ = Stage::kGreeting;
  sim::Scenario scenario_;
  std::size_t team_count_ = 0;
  std::size_t scenario_bytes_to_come_ = 0;  // at the start of the download
  wire::Bytes download_;
  std::optional<sim::World> world_;
  sim::Tick tick_{};  // kept apart from the world's own, which is a field that can diverge too
  sim::TickHashes hashes_;

  std::vector<PeerEvent> events_;
  std::string fault_error_;
};

}  // namespace phalanx::client
