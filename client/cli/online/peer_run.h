#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/cli/command.h"
#include "client/cli/online/command_connection.h"
#include "client/cli/online/player_console.h"
#include "client/lockstep/peer.h"
#include "config/command_line/simulation_flags.h"
#include "protocol/replay/hash_log.h"

namespace phalanx::cli {

// What `join` and `replay` share: their common flags, and a Peer driven over TCP to its Goodbye.
class PeerRun {
 public:
  // False makes the peer leave.
  using OnTick = std::function<OrFailure<bool>(const client::TickChecked&)>;

  void declare(config::Flags& flags);
  void declare_reconnection(config::Flags& flags) { connection_.declare_reconnection(flags); }
  const std::string& hashes_path() const { return hashes_path_; }
  // Those that the daemon has granted.
  const std::vector<sim::TeamId>& seats() const { return seats_; }

  // It fills in the options that its flags stand for.
  OrFailure<ExitStatus> run(const std::string& address, client::PeerOptions options,
                            const Context& context, const OnTick& on_tick);

 private:
  OrFailure<void> open(const std::string& address);
  // A new connection gets a new peer, made from `options`.
  OrFailure<void> follow(std::unique_ptr<client::Peer>& peer, client::PeerOptions options,
                         const Context& context, const OnTick& on_tick);
  void receive(const wire::Message& message, client::Peer& peer, const Context& context);
  OrFailure<void> take_events(client::Peer& peer, const Context& context, const OnTick& on_tick);
  OrFailure<void> note_tick(const client::TickChecked& checked);
  void tell_user(const client::PeerEvent& event, const client::Peer& peer, const Context& context);
  OrFailure<ExitStatus> conclude(const client::Peer& peer, const Context& context) const;
  void print_result(const client::Peer& peer, const Context& context) const;

  config::SimulationFlags simulation_;
  PlayerConsole console_;
  CommandConnection connection_;
  std::string hashes_path_;
  bool json_ = false;

  std::vector<sim::TeamId> seats_;
  replay::HashLogWriter hash_log_;
  std::optional<sim::Tick> logged_through_;
  std::optional<client::TickChecked> last_;
  std::optional<wire::DesyncReport> first_desync_;
  int desyncs_ = 0;
  int resyncs_ = 0;
  int orders_sealed_ = 0;
  int orders_refused_ = 0;
};

}  // namespace phalanx::cli
