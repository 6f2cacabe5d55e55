#pragma once

#include <optional>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <utility>

#include "server/match/notifier.h"
#include "server/match/seats/roster.h"
#include "sim/world.h"

namespace phalanx::match {

// What a daemon runs: a match, or the playing of a recording. It has no socket, thread or clock.
// Its host hands it messages and the time, and carries out the effects that it leaves.
//
// This class is the part that both share: greeting clients, waiting for enough of them, serving
// viewers, and the orderly end.
class Session {
 public:
  Session(const sim::Scenario& scenario, const Limits& limits, std::uint32_t wait_for,
          const PlayRules& rules = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  virtual ~Session() = default;

  // Without one, the session is open to all.
  void set_authoriser(Authoriser authoriser);
  void set_run_id(std::uint32_t run_id) { run_id_ = run_id; }
  // Thin clients without a seat get scripts' messages this much later, as they do their frames.
  void set_spectator_delay(Duration delay) { notifier_.set_spectator_delay(delay); }

  // `origin` is ADDRESS:PORT.
  void connect(ClientId id, std::string origin, Instant now);
  void receive(ClientId id, const wire::Message& message, Instant now);
  void disconnect(ClientId id, const wire::Goodbye& cause, Instant now);
  void last_frame_gone(ClientId id, Instant now);

  // An operator's pause has no limit, and no player can end it. An error says why not.
  virtual tl::expected<void, std::string> pause(Instant now) = 0;
  virtual tl::expected<void, std::string> resume(Instant now) = 0;
  // Drops every connection of the client's identity, which then stays out. Its seats get no grace
  // period, and lose their waiting orders. False if there is no such client.
  bool kick(ClientId id, const std::string& why, Instant now);
  // The same for a seat's player, who may be away. False if there is none.
  bool kick_seat(const std::string& name, const std::string& why, Instant now);
  // Ends it at the present tick, and soon. Clients are told `why`.
  void stop(Instant now, std::string why = "");

  // Call it after any of the above, after a job, and by next_deadline.
  void advance(Instant now);
  // If this is true, carry out the effects and then call finish_tick, with nothing in between.
  // That way peers simulate a tick while the server does.
  virtual bool begin_tick(Instant now) = 0;
  virtual void finish_tick(Instant now) = 0;
  // Once finish_tick's effects are carried out too, which tells all that the tick has cost.
  virtual void tick_published(Instant /*now*/) {}
  Instant next_deadline() const;

  Effects take_effects() { return std::exchange(effects_, {}); }

  virtual const sim::World& world() const = 0;
  virtual sim::TickHashes hashes() const = 0;
  // As of the last advance, and with every client.
  virtual wire::MatchStatus status() const;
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
  virtual bool is_paused() const = 0;
  virtual void forget_orders(sim::TeamId /*seat*/) {}

  wire::Welcome basic_welcome(const Client& client);
  wire::Phase phase() const;
  // Enough clients have loaded, and the required seats were ready or took too long.
  bool has_started() const { return has_started_; }
  Instant advanced_at() const { return advanced_at_.value_or(Instant{}); }
  // Has the next advance tell the clients of a change.
  void announce_status() { has_news_ = true; }
  // Sends the last step's notices, unless that is done. `advance` does so too, but cannot give the
  // numbers of the step's orders.
  void send_notices(Instant now, std::span<const std::uint32_t> sequences = {});
  // As if it ended at this tick. Without a detail, it has the reason that a script gave.
  wire::MatchEnd result_now(wire::EndCause cause, std::string detail = "") const;
  // The first call ends it; a later one changes the cause.
  void end(wire::EndCause cause, Instant now, std::string detail = "");
  Instant ended_at() const { return ended_at_; }
  // Tells the client the result, and drops it.
  void dismiss(ClientId id);
  void dismiss(ClientId id, const wire::Goodbye& goodbye);

  Roster& roster() { return roster_; }
  const Roster& roster() const { return roster_; }
  Effects& effects() { return effects_; }

 private:
  void handle_hello(Client& client, const wire::Message& message, Instant now);
  bool handle_common(Client& client, const wire::Message& message, Instant now);
  void subscribe(Client& client, const wire::Subscribe& request);
  void ban_and_drop(const std::string& identity, std::optional<ClientId> id,
                    const std::string& why);
  void start_if_ready(Instant now);
  void watch_for_desertion(Duration elapsed, Instant now);
  void send_status_if_due(Instant now);
  void drop_stragglers(Instant now);

  Limits limits_;
  PlayRules rules_;
  Effects effects_;
  Roster roster_;
  Notifier notifier_{roster_};
  std::optional<sim::Tick> notified_tick_;
  std::uint32_t run_id_ = 0;
  std::optional<Instant> advanced_at_;
  Instant next_housekeeping_;

  std::uint32_t wait_for_;
  std::uint32_t waiting_for_;
  std::optional<Instant> ready_by_;
  bool has_started_ = false;
  Duration deserted_for_{};

  bool has_news_ = false;
  Instant status_sent_at_;
  wire::Phase announced_phase_ = wire::Phase::kWaiting;
  std::vector<wire::SeatState> announced_seats_;

  std::optional<wire::MatchEnd> ending_;
  Instant ended_at_;
  std::optional<Instant> stop_by_;
};

}  // namespace phalanx::match
