#include <gtest/gtest.h>

#include <map>

#include "protocol/lockstep/codec.h"
#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using wire::GoodbyeReason;

// Its snapshot is several chunks long, and its ticks are few.
constexpr const char* kLargeSlowCamp = R"(
tick_rate_hz = 1
types.tent = { radius_cm = 40 }
regiments = [{ team = "red", type = "tent", at_cm = [0, 0], size = [250, 200], spacing_cm = 200, jitter_cm = 50 }]
)";

class EitherPacing : public ::testing::TestWithParam<wire::Pace> {};

INSTANTIATE_TEST_SUITE_P(Network, EitherPacing,
                         ::testing::Values(wire::Pace::kRealtime, wire::Pace::kLockstep));

TEST_P(EitherPacing, APlayerThatVanishesIsDroppedAndAllLearnOfItOnOneTick) {
  Simulation simulation({.settings = {.pace = GetParam(), .wait_for = 3}});
  Node& red = simulation.add_peer({.seats = {"red"}});
  const Node& near = simulation.add_peer();
  Node& far = simulation.add_peer();
  far.down.extra_delay = 300ms;
  simulation.run_to_tick(5);
  red.is_frozen = true;
  simulation.run_for(9s);
  EXPECT_EQ(red.closed_for, std::nullopt);
  const std::int32_t tick = simulation.tick();
  simulation.run_for(3s);

  EXPECT_EQ(red.closed_for, GoodbyeReason::kHeartbeatTimeout);
  EXPECT_GT(simulation.tick(), tick);
  ASSERT_EQ(near.saw<client::SeatVacated>().size(), 1U);
  EXPECT_EQ(near.saw<client::SeatVacated>()[0].tick, far.saw<client::SeatVacated>().at(0).tick);
}

TEST_P(EitherPacing, AStalledDownloadBlocksNeitherPlayNorOtherJoins) {
  Simulation simulation(
      {.settings = {.pace = GetParam(), .wait_for = 1, .limits = {.stall_timeout = 5s}}});
  simulation.add_peer({.seats = {"red"}});
  simulation.run_to_tick(5);
  Node& stalled = simulation.add_peer({.seats = {"blue"}});
  stalled.down.stalled_until = simulation.now() + 1h;
  simulation.run_for(1s);
  const Node& other = simulation.add_peer();
  simulation.run_for(3s);
  EXPECT_GT(simulation.tick(), 60);
  EXPECT_GT(other.saw<client::TickChecked>().size(), 40U);

  simulation.run_for(2s);
  EXPECT_EQ(stalled.closed_for, GoodbyeReason::kStalled);
  EXPECT_EQ(other.closed_for, std::nullopt);
}

TEST(Network, APeerThatStopsReadingDelaysNoTickAndIsSentOnlySoMuch) {
  Simulation simulation({.settings = {.wait_for = 2, .limits = {.stall_timeout = 1h}}});
  Node& deaf = simulation.add_peer({.seats = {"red"}});
  const Node& sound = simulation.add_peer({.seats = {"blue"}});
  simulation.run_to_tick(30);
  deaf.down.stalled_until = simulation.now() + 40s;
  simulation.run_for(45s);

  EXPECT_EQ(simulation.tick(), 30 + 45 * 30);
  EXPECT_EQ(simulation.match().status().late_ticks, 0U);
  EXPECT_EQ(sound.closed_for, std::nullopt);
  EXPECT_LE(deaf.got<wire::SealedTick>().size(), 31U + Peers::kFeedWindowTicks);
  EXPECT_EQ(deaf.got<wire::Goodbye>().at(0).reason, GoodbyeReason::kTooFarBehind);
}

TEST(Network, ASlowDownloadIsNotChargedToTheLagLimit) {
  Simulation simulation(
      {.settings = {.limits = {.stall_timeout = 3s, .max_lag = 2s}}, .scenario = kLargeSlowCamp});
  Node& joiner = simulation.add_peer();
  joiner.down.time_per_byte = 25us;
  simulation.run_until([&] { return !joiner.events.empty() || joiner.closed_for; });
  EXPECT_GT(simulation.tick(), 4);
  simulation.run_for(1s);
  EXPECT_GT(joiner.got<wire::SnapshotChunk>().size(), 2U);
  EXPECT_EQ(joiner.closed_for, std::nullopt);
  EXPECT_GE(raw(joiner.saw<client::TickChecked>().back().tick), simulation.tick() - 1);
}

TEST(Network, ALateJoinerStartsFromTheTickItCameInAndNotFromTheStart) {
  Simulation simulation;
  simulation.run_to_tick(200);
  const Node& late = simulation.add_peer();
  simulation.run_for(1s);
  const auto checked = late.saw<client::TickChecked>();
  EXPECT_EQ(checked.front().tick, sim::Tick{200});
  EXPECT_EQ(checked.back().hashes, simulation.ticks().at(raw(checked.back().tick) - 1).hashes);
}

TEST(Network, NoTickIsPassedUncheckedWhenItsHashGoesMissing) {
  Simulation simulation({.settings = {.wait_for = 1}});
  Node& peer = simulation.add_peer();
  peer.up.tamper = [](wire::Message& message) {
    const auto* report = std::get_if<wire::HashReport>(&message);
    return report == nullptr || report->tick != 10;
  };
  simulation.run_to_tick(20);
  EXPECT_EQ(peer.closed_for, GoodbyeReason::kBadMessage);
}

TEST(Network, APeerLeavesRatherThanLoadADamagedSnapshot) {
  Simulation simulation;
  Node& peer = simulation.add_peer();
  peer.down.tamper = [](wire::Message& message) {
    if (auto* chunk = std::get_if<wire::SnapshotChunk>(&message)) chunk->data.at(0) ^= 1;
    return true;
  };
  simulation.run_for(1s);
  EXPECT_EQ(peer.closed_for, GoodbyeReason::kBadMessage);
  EXPECT_TRUE(peer.events.empty());
}

// Two players who order, stall, lose their connections and return, for six seconds.
class StormyMatch {
 public:
  explicit StormyMatch(std::uint32_t seed)
      : simulation_(
            {.settings = {.pace = seed % 4 == 0 ? wire::Pace::kLockstep : wire::Pace::kRealtime,
                          .wait_for = 2},
             .weather = {.delay = 20ms * (seed % 5),
                         .jitter = 40ms,
                         .max_read_bytes = seed % 8 == 1 ? 1U : 300U},
             .seed = seed}),
        players_{&join(kRed), &join(kBlue)} {
    for (int round = 0; round < 30; ++round) {
      simulation_.run_for(200ms);
      strike(sim::TeamId{static_cast<std::int32_t>(simulation_.random_below(2))});
    }
    simulation_.run_for(2s);
    simulation_.match().stop(simulation_.now());
    simulation_.run_to_the_end();
  }

  void expect_one_hash() {
    EXPECT_TRUE(simulation_.desyncs().empty());
    for (const Node* player : players_) {
      EXPECT_EQ(player->closed_for, GoodbyeReason::kMatchOver);
      EXPECT_EQ(player->saw<client::TickChecked>().back().hashes, simulation_.match().hashes());
    }
  }

  // Each order has a goal of its own, which tells it from the others.
  void expect_each_order_once_in_the_tick_after_it_arrived() {
    std::multimap<std::int32_t, std::int32_t> sealed;
    for (const TickDone& tick : simulation_.ticks()) {
      for (const auto& given : tick.input->orders) {
        sealed.emplace(given.order.to_subcm.x, raw(tick.input->tick));
      }
    }
    std::erase_if(due_ticks_, [this](const auto& due) { return due.second > simulation_.tick(); });
    EXPECT_GT(sealed.size(), 10U);
    EXPECT_EQ(sealed, due_ticks_);
  }

 private:
  Node& join(sim::TeamId team) {
    const auto give_orders = [this, team](const sim::World& /*world*/) {
      const sim::Uid uid{1 + 12 * raw(team) + orders_ % 12};
      return std::vector<client::TimedOrder>{{{}, {team, move_order({uid}, ++orders_)}}};
    };
    const char* seat = team == kRed ? "red" : "blue";
    Node& node = simulation_.add_peer({.seats = {seat}, .token = seat, .give_orders = give_orders});
    node.up.tamper = [this](wire::Message& message) {
      if (const auto* order = std::get_if<wire::SubmitOrder>(&message)) {
        due_ticks_.emplace(lockstep::decode_order(order->payload)->to_subcm.x,
                           simulation_.tick() + 1);
      }
      return true;
    };
    return node;
  }

  void strike(sim::TeamId team) {
    Node*& player = players_[raw(team)];
    const std::uint32_t luck = simulation_.random_below(12);
    if (luck == 0) player->up.stalled_until = simulation_.now() + 300ms;
    if (luck == 1) player->down.stalled_until = simulation_.now() + 700ms;
    if (luck == 2 || luck == 3) {
      // Half the time the server does not notice, and the token must oust the old connection.
      if (luck == 2) simulation_.reset(*player);
      player->is_frozen = true;
      player->up.in_flight.clear();
      player = &join(team);
    }
  }

  Simulation simulation_;
  std::int32_t orders_ = 0;
  std::multimap<std::int32_t, std::int32_t> due_ticks_;  // by goal, of those that arrived
  std::array<Node*, 2> players_;
};

TEST(Network, StormyMatchesEndOnOneHashWithNoOrderLostOrDoubled) {
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    StormyMatch match(seed);
    match.expect_one_hash();
    match.expect_each_order_once_in_the_tick_after_it_arrived();
  }
}

}  // namespace
}  // namespace phalanx::match::testing
