#include <gtest/gtest.h>

#include <cmath>

#include "client/thin/living_units.h"
#include "protocol/lockstep/codec.h"
#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

// A unit that is at full speed within a tick, so that the delay is the network's and not inertia.
constexpr const char* kLoneRunner = R"(
time_limit_s = 3600
navigation.max_cells = 1024
types.runner = { radius_cm = 40, speed_cm_s = 400, acceleration_cm_s2 = 100000 }
regiments = [{ team = "red", type = "runner", at_cm = [0, 0] }]
)";

// 80 ms there and back, and each way up to 20 ms more or less.
constexpr Weather kInternet{.delay = 20ms, .jitter = 40ms};
constexpr Duration kDrawPeriod = 16'667us;

enum class GameKind { kPeer, kThin };

// A game that draws its unit 60 times a second, through the jitter buffer.
class Game {
 public:
  explicit Game(GameKind kind, Weather weather = kInternet)
      : simulation({.settings = {.wait_for = 1},
                    .weather = weather,
                    .scenario = kLoneRunner,
                    .step = 1ms}),
        node(kind == GameKind::kPeer ? add_peer() : add_thin_client()) {
    node.skew = {5h, 1};
    simulation.run_for(5s);
  }

  const client::PlayoutClock& playout() const {
    return node.peer ? peer_clock_ : node.thin->playout();
  }

  double lag_ticks() const { return simulation.tick() - drawn_tick; }

  // From the click until the unit is drawn half a centimetre from where it stood.
  Duration time_an_order() {
    const Instant clicked = simulation.now();
    const double start_cm = drawn_x_cm_;
    sim::Order order = move_order({sim::Uid{1}}, 500'000);
    order.pathfind = false;
    give(order);
    simulation.run_until([&] { return std::abs(drawn_x_cm_ - start_cm) > 0.5; });
    const Duration latency = simulation.now() - clicked;
    give({.kind = sim::OrderKind::kStop, .units = order.units});
    simulation.run_for(800ms + 1ms * simulation.random_below(200));
    return latency;
  }

  void stall(Duration duration) {
    node.up.stalled_until = node.down.stalled_until = simulation.now() + duration;
  }

  Simulation simulation;
  Node& node;
  double drawn_tick = 0;
  std::vector<double> steps_ticks;  // from each drawing to the next
  std::function<void()> after_drawing;

 private:
  Node& add_thin_client() {
    Node& added = simulation.add_viewer({.seat = "red", .uses_jitter_buffer = true});
    added.poll_period = kDrawPeriod;
    added.draw = [this] { draw(); };
    return added;
  }

  Node& add_peer() {
    Node& added =
        simulation.add_peer({.seats = {"red"}, .give_orders = [this](const sim::World& world) {
                               peer_x_cm_[raw(world.tick())] =
                                   world.state().units.position.x[sim::Slot{}] / 256.0;
                               return std::vector<client::TimedOrder>{};
                             }});
    added.draw = [this] { follow_peer(); };
    return added;
  }

  // Like the C API's peer, it simulates and checks each tick as it comes, and shows it when due.
  void follow_peer() {
    const Instant now = node.skew.read(simulation.now());
    for (const wire::Message& message : std::exchange(node.received, {})) {
      peer_clock_.observe(message);
    }
    for (const client::TickChecked& checked : node.saw<client::TickChecked>()) {
      peer_clock_.on_arrival(unshown_ticks_.emplace_back(raw(checked.tick)), now);
    }
    node.events.clear();
    if (simulation.now() < next_drawing_) return;
    next_drawing_ = std::max(next_drawing_ + kDrawPeriod, simulation.now());
    peer_clock_.advance(now);
    while (!unshown_ticks_.empty() && peer_clock_.is_due(unshown_ticks_.front())) {
      peer_clock_.show(unshown_ticks_.front());
      unshown_ticks_.pop_front();
    }
    draw();
  }

  void give(const sim::Order& order) {
    if (node.peer) node.peer->submit_order({{}, {kRed, order}});
    if (node.thin) node.thin->submit_order(lockstep::encode_order(order));
  }

  double shown_x_cm() const {
    if (node.thin) {
      const auto units = client::living_units(node.thin->picture());
      return units.empty() ? 0 : units[0].location.x;
    }
    return peer_x_cm_.at(peer_clock_.tick());
  }

  void draw() {
    const client::PlayoutClock& clock = playout();
    if (std::exchange(tick_, clock.tick()) != clock.tick()) {
      from_cm_ = std::exchange(to_cm_, shown_x_cm());
    }
    drawn_x_cm_ = std::lerp(from_cm_, to_cm_, clock.fraction());
    const double tick = std::lerp(clock.previous_tick(), clock.tick(), clock.fraction());
    steps_ticks.push_back(tick - std::exchange(drawn_tick, tick));
    node.received.clear();
    if (after_drawing) after_drawing();
  }

  client::PlayoutClock peer_clock_;
  std::map<std::uint32_t, double> peer_x_cm_;  // by tick
  std::deque<std::uint32_t> unshown_ticks_;
  Instant next_drawing_;

  std::uint32_t tick_ = 0;
  double from_cm_ = 0;
  double to_cm_ = 0;
  double drawn_x_cm_ = 0;
};

// The share of drawings that moved on by half a tick, give or take a fifth.
double even_share(const std::vector<double>& steps_ticks) {
  const auto even =
      std::ranges::count_if(steps_ticks, [](double step) { return std::abs(step - 0.5) <= 0.1; });
  return static_cast<double>(even) / static_cast<double>(steps_ticks.size());
}

class Latency : public ::testing::TestWithParam<GameKind> {};

INSTANTIATE_TEST_SUITE_P(Internet, Latency, ::testing::Values(GameKind::kPeer, GameKind::kThin),
                         [](const auto& kind) {
                           return kind.param == GameKind::kPeer ? "peer" : "thin";
                         });

TEST_P(Latency, AnOrderShowsWithin200MsAndLagRecoversAfterEachStall) {
  Game game(GetParam());
  Instant stall_at = game.simulation.now() + 15s;
  std::optional<double> lag_before;
  double most_lag_left_ticks = 0;
  int stalls = 0;
  game.after_drawing = [&] {
    const Instant now = game.simulation.now();
    if (!lag_before && now >= stall_at) {
      lag_before = game.lag_ticks();
      game.stall(300ms);
    } else if (lag_before && now >= stall_at + 800ms) {
      most_lag_left_ticks = std::max(most_lag_left_ticks, game.lag_ticks() - *lag_before);
      lag_before.reset();
      stall_at += 30s;
      ++stalls;
    }
  };
  std::vector<std::int64_t> latencies_ms;
  while (stalls < 20) latencies_ms.push_back(game.time_an_order() / 1ms);

  std::ranges::sort(latencies_ms);
  const std::int64_t p95_ms = latencies_ms[latencies_ms.size() * 95 / 100];
  std::cout << latencies_ms.size() << " orders: p50 " << latencies_ms[latencies_ms.size() / 2]
            << " ms, p95 " << p95_ms << " ms, max " << latencies_ms.back() << " ms; "
            << 100 * even_share(game.steps_ticks) << "% of drawings even; at most "
            << most_lag_left_ticks << " ticks of lag left 0.5 s after a stall\n";
  EXPECT_LT(p95_ms, 200);
  EXPECT_GT(latencies_ms.front(), 40);
  EXPECT_LT(most_lag_left_ticks, 2);
  EXPECT_GT(even_share(game.steps_ticks), 0.9);
}

TEST_P(Latency, BothEndsKnowTheRoundTripTime) {
  Game game(GetParam(), {.delay = 100ms});
  const auto measured_ms = static_cast<double>(game.node.heartbeat.round_trip().value() / 1ms);
  EXPECT_NEAR(measured_ms, 210, 12);
  EXPECT_NEAR(game.simulation.match().status().clients.at(0).round_trip_ms, 210, 12);
}

TEST_P(Latency, TheBufferGrowsWithTheJitterAndShrinksAgain) {
  Game calm(GetParam(), {.delay = 40ms});
  const Game rough(GetParam(), {.delay = 40ms, .jitter = 120ms});
  EXPECT_GT(rough.playout().delay(), calm.playout().delay() + 10ms);

  const double usual_lag_ticks = calm.lag_ticks();
  calm.node.down.extra_delay = 100ms;
  calm.simulation.run_for(8s);
  calm.steps_ticks.clear();
  calm.simulation.run_for(2s);
  EXPECT_GT(even_share(calm.steps_ticks), 0.95);
  calm.node.down.extra_delay = {};
  calm.simulation.run_for(10s);
  EXPECT_NEAR(calm.lag_ticks(), usual_lag_ticks, 1);
}

TEST_P(Latency, ThePictureRunsEvenlyAgainAfterAPauseAndInASlowedMatch) {
  Game game(GetParam(), {.delay = 40ms});
  ASSERT_TRUE(game.simulation.match().pause(game.simulation.now()));
  game.simulation.run_for(3s);
  EXPECT_EQ(game.lag_ticks(), 0);
  ASSERT_TRUE(game.simulation.match().resume(game.simulation.now()));
  game.simulation.run_for(1s);
  game.steps_ticks.clear();
  game.simulation.run_for(2s);
  EXPECT_GT(even_share(game.steps_ticks), 0.9);

  game.simulation.set_cost(60ms);
  game.simulation.run_for(10s);
  const double speed = game.simulation.match().status().speed_percent / 100.0;
  game.steps_ticks.clear();
  game.simulation.run_for(2s);
  for (double& step : game.steps_ticks) step /= speed;
  EXPECT_LT(speed, 0.6);
  EXPECT_GT(even_share(game.steps_ticks), 0.9);
}

}  // namespace
}  // namespace phalanx::match::testing
