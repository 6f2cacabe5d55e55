#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <map>

#include "protocol/lockstep/codec.h"
#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

// Two against two. Seat N has the UIDs 2N + 1 and 2N + 2.
constexpr const char* kTinyTwoOnTwo = R"(
tick_rate_hz = 20
navigation.max_cells = 1024
teams = { a.alliance = "west", b.alliance = "west", c.alliance = "east", d.alliance = "east" }
regiments = [
  { team = "a", type = "archer", at_cm = [-300, 0], size = [1, 2] },
  { team = "b", type = "archer", at_cm = [-300, 300], size = [1, 2] },
  { team = "c", type = "archer", at_cm = [300, 0], size = [1, 2] },
  { team = "d", type = "archer", at_cm = [300, 300], size = [1, 2] },
]
[types.archer]
radius_cm = 40
health = 100000
sight_cm = 4000
weapon = { damage = 1, range_cm = 3000, cooldown_s = 0.3 }
)";

// A player's order has this y, and its number as x.
constexpr std::int32_t kPlayersMarkSubcm = 12'345;

// What a seat's player knows, across its connections.
struct StormPlayer {
  sim::TeamId team{};
  Node* node = nullptr;  // none between connections
  bool is_welcomed = false;
  std::size_t messages_read = 0;
  std::map<std::uint32_t, std::int32_t> unanswered;  // orders' numbers, by sequence
};

// Four players and a spectator, each a peer or a thin client with a clock of its own. They give
// orders, pause, stall, lose their connections and return; then the weather clears.
class Storm {
 public:
  explicit Storm(std::uint32_t seed) : simulation_(plan_for(seed)) {
    for (StormPlayer& player : players_) {
      player.team = sim::TeamId{static_cast<std::int32_t>(&player - players_.data())};
      connect(player);
    }
    run_until([this] { return simulation_.tick() > 0; });
    for (int round = 0; round < 25; ++round) {
      if (round == 10) spectator_ = &simulation_.add_peer();
      for (StormPlayer& player : players_) play(player);
      run_for(100ms);
      strike(players_[roll(players_.size())]);
    }
    clear_up();
  }

  void expect_one_hash() {
    EXPECT_TRUE(simulation_.desyncs().empty());
    expect_at_last_tick(*spectator_);
    for (const StormPlayer& player : players_) expect_at_last_tick(*player.node);
  }

  void expect_each_order_once_in_the_tick_that_its_player_was_told() {
    std::multimap<std::int32_t, std::uint32_t> applied;
    for (const TickDone& tick : simulation_.ticks()) {
      for (const sim::TeamOrder& given : tick.input->orders) {
        if (given.order.to_subcm.y != kPlayersMarkSubcm) continue;
        applied.emplace(given.order.to_subcm.x, raw(tick.input->tick));
      }
    }
    EXPECT_GT(orders_given_, 0);
    EXPECT_EQ(std::ssize(applied), orders_given_);
    EXPECT_EQ(applied, told_);
  }

  void invent_an_order() { told_.emplace(-1, 1); }

  int orders_given() const { return orders_given_; }
  int orders_sent_again() const { return orders_sent_again_; }
  int connections_lost() const { return connections_lost_; }

 private:
  static Plan plan_for(std::uint32_t seed) {
    std::mt19937 random(~seed);
    const auto one_in = [&random](std::uint32_t count) { return random() % count == 0; };
    return {.settings = {.pace = one_in(4) ? wire::Pace::kLockstep : wire::Pace::kRealtime,
                         .play = {.required_seats = {"all"},
                                  .pause_timeout = 300ms,
                                  .grace_period = 200ms,
                                  .on_absence = one_in(2) ? Absence::kBot : Absence::kHold}},
            .weather = {.delay = 20ms + 1ms * (random() % 80),
                        .jitter = 1ms * (random() % 60),
                        .max_read_bytes = one_in(8) ? 1U : 1 + random() % 2'000},
            .seed = seed,
            .scenario = kTinyTwoOnTwo,
            .step = 10ms};
  }

  std::uint32_t roll(std::size_t sides) { return simulation_.random_below(sides); }

  void connect(StormPlayer& player) {
    const std::string seat = simulation_.world().scenario().team(player.team).name;
    const bool buffers = roll(2) == 0;
    player.node =
        roll(4) == 0
            ? &simulation_.add_viewer({.seat = seat, .token = seat, .uses_jitter_buffer = buffers})
            : &simulation_.add_peer({.seats = {seat}, .token = seat});
    player.node->skew = {1s * roll(100'000), static_cast<std::int64_t>(roll(61)) - 30};
    player.is_welcomed = false;
    player.messages_read = 0;
  }

  void play(StormPlayer& player) {
    if (player.node == nullptr && roll(3) == 0) connect(player);
    if (player.node != nullptr && player.is_welcomed && roll(2) == 0) send(player, ++orders_given_);
  }

  void send(StormPlayer& player, std::int32_t number) {
    sim::Order order = move_order({sim::Uid{1 + 2 * raw(player.team) + number % 2}});
    order.to_subcm = {number, kPlayersMarkSubcm};
    order.pathfind = false;
    Node& node = *player.node;
    const sim::Tick wanted{roll(4) == 0 ? simulation_.tick() + 8 : 0};
    const auto sequence = node.peer ? node.peer->submit_order({wanted, {player.team, order}})
                                    : node.thin->submit_order(lockstep::encode_order(order));
    player.unanswered.emplace(sequence.value(), number);
  }

  void strike(StormPlayer& player) {
    if (player.node == nullptr) return;
    Node& node = *player.node;
    const std::uint32_t luck = roll(16);
    if (luck == 0) node.up.stalled_until = simulation_.now() + 1ms * roll(700);
    if (luck == 1) node.down.stalled_until = simulation_.now() + 1ms * roll(700);
    if (luck == 2 && player.is_welcomed) simulation_.say(node, wire::SetPaused{true});
    if (luck == 3 || luck == 4) {
      // Half the time the server does not notice. What was on its way may then still arrive, before
      // or after the token has ousted the old connection.
      if (luck == 3) simulation_.reset(node);
      if (!player.is_welcomed) node.up.in_flight.clear();
      node.is_frozen = true;
      player.node = nullptr;
      ++connections_lost_;
    }
  }

  void read_news(StormPlayer& player) {
    if (player.node == nullptr) return;
    for (const auto& all = player.node->received; player.messages_read < all.size();) {
      const wire::Message& message = all[player.messages_read++];
      if (const auto* result = std::get_if<wire::OrderResult>(&message)) {
        EXPECT_TRUE(note(player, *result)) << "a second result for " << result->sequence;
      } else if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
        catch_up(player, welcome->seats.at(0));
      }
    }
  }

  // As docs/protocol.md tells a returning player to.
  void catch_up(StormPlayer& player, const wire::SeatGrant& grant) {
    player.is_welcomed = true;
    for (const wire::OrderResult& result : grant.recent_results) note(player, result);
    const auto first_lost = player.unanswered.lower_bound(grant.next_sequence);
    const std::map<std::uint32_t, std::int32_t> lost(first_lost, player.unanswered.end());
    player.unanswered.erase(first_lost, player.unanswered.end());
    for (const auto& [sequence, number] : lost) send(player, number);
    orders_sent_again_ += static_cast<int>(lost.size());
  }

  bool note(StormPlayer& player, const wire::OrderResult& result) {
    const auto order = player.unanswered.extract(result.sequence);
    if (!order.empty()) told_.emplace(order.mapped(), result.tick);
    return !order.empty();
  }

  void run_until(const std::function<bool()>& condition) {
    simulation_.run_until([&] {
      for (StormPlayer& player : players_) read_news(player);
      return condition();
    });
  }

  void run_for(Duration duration) {
    const Instant end = simulation_.now() + duration;
    run_until([&] { return simulation_.now() >= end; });
  }

  void clear_up() {
    for (StormPlayer& player : players_) {
      if (player.node == nullptr) connect(player);
    }
    const Instant give_up_at = simulation_.now() + 1min;
    run_until([&] {
      return simulation_.now() > give_up_at ||
             std::ranges::all_of(players_, [](const StormPlayer& player) {
               return player.is_welcomed && player.unanswered.empty();
             });
    });
    simulation_.match().stop(simulation_.now());
    simulation_.run_to_the_end();
  }

  void expect_at_last_tick(const Node& node) {
    EXPECT_EQ(node.closed_for, wire::GoodbyeReason::kMatchOver);
    if (node.thin) {
      EXPECT_EQ(node.thin->picture().header.tick, static_cast<std::uint32_t>(simulation_.tick()));
    } else {
      ASSERT_NE(node.peer->world(), nullptr);
      EXPECT_EQ(node.peer->world()->hashes(), simulation_.world().hashes());
    }
  }

  Simulation simulation_;
  std::array<StormPlayer, 4> players_;
  const Node* spectator_ = nullptr;
  std::multimap<std::int32_t, std::uint32_t> told_;  // each order's tick, by its number
  int orders_given_ = 0;
  int orders_sent_again_ = 0;
  int connections_lost_ = 0;
};

// PHALANX_STORMS=FIRST-LAST, or one seed.
std::pair<std::uint32_t, std::uint32_t> storm_seeds() {
  const char* given = std::getenv("PHALANX_STORMS");
  const std::string range = given == nullptr ? "1-200" : given;
  return {std::stoul(range), std::stoul(range.substr(range.find('-') + 1))};
}

// Stops at the first that fails.
void for_each_seed(std::uint32_t first, std::uint32_t last,
                   const std::function<void(std::uint32_t)>& play) {
  for (std::uint32_t seed = first; seed <= last && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("to run this match alone, set PHALANX_STORMS=" + std::to_string(seed));
    try {
      play(seed);
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

TEST(Storms, EndOnOneHashWithEveryOrderAppliedExactlyOnce) {
  const auto [first, last] = storm_seeds();
  std::int64_t orders = 0;
  std::int64_t sent_again = 0;
  std::int64_t lost = 0;
  for_each_seed(first, last, [&](std::uint32_t seed) {
    Storm storm(seed);
    storm.expect_one_hash();
    storm.expect_each_order_once_in_the_tick_that_its_player_was_told();
    orders += storm.orders_given();
    sent_again += storm.orders_sent_again();
    lost += storm.connections_lost();
  });
  std::cout << "seeds " << first << " to " << last << ": " << lost << " connections lost, "
            << orders << " orders, " << sent_again << " sent again\n";
}

TEST(Storms, OneThatFailsNamesItsSeed) {
  const auto play = [](std::uint32_t seed) {
    Storm storm(seed);
    if (seed == 2) storm.invent_an_order();
    storm.expect_each_order_once_in_the_tick_that_its_player_was_told();
  };
  EXPECT_NONFATAL_FAILURE(for_each_seed(1, 3, play), "PHALANX_STORMS=2");
}

}  // namespace
}  // namespace phalanx::match::testing
