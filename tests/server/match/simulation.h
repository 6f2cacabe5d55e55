#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "client/lockstep/peer.h"
#include "client/thin/thin_client.h"
#include "protocol/wire/stream_decoder.h"
#include "server/match/match.h"
#include "server/render/frame_window.h"
#include "server/render/stage.h"

// A match and its clients, joined by a seeded, faulty network in virtual time.
namespace phalanx::match::testing {

using namespace std::chrono_literals;

// Two regiments that shoot at each other for many minutes. Red has UIDs 1 to 12 and may spawn.
extern const char* const kSmallBattle;
inline constexpr sim::TeamId kRed{0};
inline constexpr sim::TeamId kBlue{1};

struct Weather {
  Duration delay = 20ms;  // one way
  Duration jitter = 0ms;  // up to this much more
  std::size_t max_read_bytes = 1 << 16;
  Duration job_time = 30ms;
};

// One direction of a connection. Bytes stay in order, but are split and merged at random.
struct Pipe {
  struct Segment {
    Instant arrives_at;
    wire::Bytes bytes;
  };

  std::deque<Segment> in_flight;
  wire::StreamDecoder decoder{wire::kMaxServerMessageBytes};
  Duration extra_delay{};
  Duration time_per_byte{};
  Instant stalled_until;
  // May change a message on arrival, or lose it by returning false.
  std::function<bool(wire::Message&)> tamper;
};

// A client's own clock, which agrees with nobody's.
struct Skew {
  Duration offset{};
  std::int64_t drift_per_thousand = 0;

  Instant read(Instant now) const {
    return now + offset + now.time_since_epoch() / 1000 * drift_per_thousand;
  }
};

// A client: a real Peer, a real ThinClient, or one that says only what a test makes it say. All
// keep a heartbeat.
struct Node {
  ClientId id;
  wire::Heartbeat heartbeat;
  std::optional<client::Peer> peer;
  std::optional<client::ThinClient> thin;
  Pipe up;
  Pipe down;
  bool is_frozen = false;
  Skew skew;
  // It is polled this often, as from a game's loop, which then calls `draw`.
  Duration poll_period{};
  Instant next_poll;
  std::function<void()> draw;

  std::vector<wire::Message> received;
  std::vector<client::PeerEvent> events;
  std::optional<wire::GoodbyeReason> closed_for;  // as the server has it
  std::size_t bytes_sent_to_it = 0;

  template <class Kind>
  std::vector<Kind> got() const {
    return only<Kind>(received);
  }
  template <class Kind>
  std::vector<Kind> saw() const {
    return only<Kind>(events);
  }

 private:
  template <class Kind, class Variant>
  static std::vector<Kind> only(const std::vector<Variant>& all) {
    std::vector<Kind> some;
    for (const Variant& one : all) {
      if (const auto* wanted = std::get_if<Kind>(&one)) some.push_back(*wanted);
    }
    return some;
  }
};

struct Plan {
  MatchSettings settings;
  Weather weather;
  std::uint32_t seed = 1;
  std::string scenario = kSmallBattle;
  sim::Extensions extensions;
  Duration step = 5ms;
};

class Simulation {
 public:
  explicit Simulation(const Plan& plan = {});

  Node& add_peer(client::PeerOptions options = {});
  Node& add_viewer(const client::ThinOptions& options = {});
  Node& add_silent_client(std::string origin = "simulation:1");
  // Says Hello as a thin client, and subscribes.
  Node& add_thin_client(wire::Hello hello = {});
  void say(Node& node, const wire::Message& message);
  // Breaks the connection, losing whatever is on its way.
  void reset(Node& node);

  // How long the server is busy with each tick from now on, and with each view that it publishes.
  void set_cost(Duration tick, Duration view = {});

  void run_for(Duration duration);
  // These throw after an hour of virtual time.
  void run_until(const std::function<bool()>& condition);
  void run_to_tick(std::int32_t wanted);
  void run_to_the_end();

  Match& match() { return match_; }
  const sim::World& world() const { return match_.world(); }
  std::int32_t tick() const { return raw(match_.world().tick()); }
  Instant now() const { return now_; }
  std::uint32_t random_below(std::size_t limit);

  const std::vector<TickDone>& ticks() const { return ticks_; }  // from tick 1
  int lines_logged() const { return lines_logged_; }
  const std::vector<DesyncFound>& desyncs() const { return desyncs_; }

 private:
  void step();
  void serve(Node& node);
  void run_server();
  void carry_out_effects();
  void publish_view();
  void stream(const StreamFrames& request);
  void pump_frames();
  void send_last_frames();
  void put(Pipe& pipe, wire::Bytes bytes);
  std::vector<wire::Message> take_arrivals(Pipe& pipe);
  Node& node_of(ClientId id);

  Weather weather_;
  Duration step_;
  Duration tick_cost_{};
  Duration view_cost_{};
  Instant busy_until_;
  std::mt19937 random_;
  Instant now_ = Instant{} + 1h;
  Match match_;
  std::list<Node> nodes_;
  std::deque<std::pair<Instant, RunJob>> jobs_;
  std::vector<ClientId> viewers_;  // the scripted ones, which get no frames
  frames::Presentation presentation_;
  std::optional<render::Stage> stage_;
  std::map<ClientId, render::FrameWindow> windows_;
  bool is_ending_ = false;
  int lines_logged_ = 0;
  std::vector<TickDone> ticks_;
  std::vector<DesyncFound> desyncs_;
};

sim::Order move_order(std::vector<sim::Uid> uids, std::int32_t x_cm = 0);
wire::SubmitOrder submission(sim::TeamId team, std::uint32_t sequence, const sim::Order& order,
                             std::uint32_t wanted_tick = 0);

}  // namespace phalanx::match::testing
