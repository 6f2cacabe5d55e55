#pragma once

#include <optional>
#include <string>
#include <utility>

#include "server/match/roster.h"
#include "sim/world.h"

namespace phalanx::match {

// What a daemon runs: a match, or the playing of a recording. It has no socket, thread or clock.
// Its host hands it messages and the time, and carries out the effects that it leaves.
//
// This class is the part that both share: greeting clients, serving viewers, and the orderly end.
class Session {
 public:
  Session(const sim::Scenario& scenario, const Limits& limits, std::uint32_t wait_for);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  void connect(ClientId id, std::string origin, Instant now);
  void receive(ClientId id, const wire::Message& message, Instant now);
  void disconnect(ClientId id, const wire::Goodbye& cause, Instant now);
  void last_frame_gone(ClientId id, Instant now);
  // Ends it at the present tick, and soon.
  void stop(Instant now);

  // Call it after any of the above, after a job, and by next_deadline.
  void advance(Instant now);
  // If this is true, carry out the effects and then call finish_tick, with nothing in between.
  // That way peers simulate a tick while the server does.
  virtual bool begin_tick(Instant now) = 0;
  virtual void finish_tick(Instant now) = 0;
  Instant next_deadline() const;

  Effects take_effects() { return std::exchange(effects_, {}); }

  virtual const sim::World& world() const = 0;
  virtual sim::TickHashes hashes() const = 0;
  virtual wire::MatchStatus status() const;
  int peer_count() const;
  const std::optional<wire::MatchEnd>& ending() const { return ending_; }
  // It has ended, and every client has gone.
  virtual bool is_finished() const { return ending_ && roster_.clients().empty(); }

 protected:
  // Sends the Welcome, or drops the client.
  virtual void welcome(Client& client, Instant now) = 0;
  // False if the client had no business sending this.
  virtual bool handle(Client& client, const wire::Message& message, Instant now) = 0;
  virtual void advance_play(Instant now) = 0;
  // Nothing while the next tick waits for something other than time.
  virtual std::optional<Instant> next_tick_time() const = 0;

  wire::Welcome basic_welcome(const Client& client);
  // Enough clients have been ready at once.
  bool has_started() const { return waiting_for_ == 0; }
  // The first call ends it; a later one changes the cause.
  void end(wire::EndCause cause, Instant now);
  void dismiss(ClientId id, Instant now);

  Roster& roster() { return roster_; }
  const Roster& roster() const { return roster_; }
  Effects& effects() { return effects_; }

 private:
  void greet(Client& client, const wire::Message& message, Instant now);
  bool handle_common(Client& client, const wire::Message& message, Instant now);
  void subscribe(Client& client, const wire::Subscribe& request, Instant now);
  void count_ready_clients();
  void send_status();
  void drop_stragglers(Instant now);

  Limits limits_;
  Effects effects_;
  Roster roster_;
  std::uint32_t wait_for_;
  std::uint32_t waiting_for_;
  Instant next_housekeeping_;

  std::optional<wire::MatchEnd> ending_;
  Instant ended_at_;
  std::optional<Instant> stop_by_;
};

}  // namespace phalanx::match
