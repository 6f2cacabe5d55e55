#include <gtest/gtest.h>

#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

constexpr wire::Pace kLockstep = wire::Pace::kLockstep;

TEST(TickClock, ADayOfTicksThatEachStartALittleLateDoesNotDrift) {
  TickClock clock(Instant{}, 30);
  for (int tick = 1; tick < 30 * 86'400; ++tick) clock.start_tick(clock.next_due() + 7ms);
  EXPECT_EQ(clock.next_due(), Instant{} + 24h);
}

TEST(TickClock, ATickIsLateOnlyWhenItStartsMoreThanAWholePeriodAfterItWasDue) {
  TickClock clock(Instant{}, 10);
  EXPECT_FALSE(clock.start_tick(Instant{} + 200ms));
  EXPECT_TRUE(clock.start_tick(Instant{} + 301ms));
  EXPECT_FALSE(clock.start_tick(Instant{} + 302ms));
}

TEST(TickClock, ALongStallIsMadeUpOnlyInPart) {
  TickClock clock(Instant{}, 10);
  const Instant woke = Instant{} + 1h;
  int ticks = 0;
  for (; clock.next_due() <= woke; ++ticks) clock.start_tick(woke);
  EXPECT_EQ(ticks, 101);
}

TEST(Pacing, TheFirstTickWaitsForEnoughClientsOfAnyRoleAndTheClockStartsThen) {
  Simulation simulation({.settings = {.wait_for = 2}});
  const Node& peer = simulation.add_peer();
  simulation.run_for(60s);
  EXPECT_EQ(simulation.tick(), 0);
  EXPECT_EQ(peer.closed_for, std::nullopt);

  simulation.add_thin_client();
  simulation.run_for(10s + 30ms);
  EXPECT_EQ(simulation.tick(), 300);
  EXPECT_EQ(simulation.match().status().late_ticks, 0U);
}

TEST(Pacing, ALockstepTickWaitsForEverySeatToCloseItsOrders) {
  Simulation simulation({.settings = {.pace = kLockstep, .wait_for = 2}});
  simulation.add_peer({.seats = {"red"}});
  Node& blue = simulation.add_thin_client({.seats = {"blue"}, .closes_orders = true});
  simulation.run_for(5s);
  EXPECT_EQ(simulation.tick(), 0);
  simulation.say(blue, wire::CloseOrders{7});
  simulation.run_for(5s);
  EXPECT_EQ(simulation.tick(), 7);

  simulation.run_for(27s);
  EXPECT_EQ(blue.closed_for, wire::GoodbyeReason::kStalled);
  EXPECT_GT(simulation.tick(), 7);
}

TEST(Pacing, LockstepGivesTheSameHashesInAnyWeather) {
  const auto last_hashes = [](Weather weather) {
    Simulation simulation(
        {.settings = {.pace = kLockstep, .wait_for = 2, .last_tick = sim::Tick{60}},
         .weather = weather});
    for (const sim::TeamId team : {kRed, kBlue}) {
      simulation.add_peer(
          {.seats = {team == kRed ? "red" : "blue"},
           .give_orders = [team](const sim::World& world) {
             const sim::Uid uid{1 + 12 * raw(team) + raw(world.tick()) % 12};
             return std::vector<client::TimedOrder>{{{}, {team, move_order({uid})}}};
           }});
    }
    simulation.run_to_the_end();
    EXPECT_EQ(simulation.ticks().at(59).input->orders.size(), 2U);
    return simulation.match().hashes();
  };
  EXPECT_EQ(last_hashes({.delay = 0ms}), last_hashes({.delay = 70ms, .jitter = 200ms}));
}

TEST(Ending, EveryPeerConfirmsTheLastTickHoweverFarBehindItIs) {
  Simulation simulation({.settings = {.wait_for = 2, .last_tick = sim::Tick{90}}});
  Node& slow = simulation.add_peer();
  const Node& viewer = simulation.add_thin_client();
  simulation.run_to_tick(60);
  slow.down.stalled_until = simulation.now() + 3s;
  simulation.run_to_the_end();

  EXPECT_EQ(slow.saw<client::TickChecked>().size(), 91U);
  for (const Node* node : {&std::as_const(slow), &viewer}) {
    EXPECT_EQ(node->got<wire::MatchEnd>().at(0).state_hash, simulation.match().hashes().state);
    EXPECT_EQ(node->closed_for, wire::GoodbyeReason::kMatchOver);
  }
}

TEST(Ending, ASurrenderEndsTheMatchAndNamesTheWinner) {
  Simulation simulation;
  Node& red = simulation.add_thin_client({.seats = {"red"}});
  simulation.say(red, submission(kRed, 0, {.kind = sim::OrderKind::kSurrender}, 10));
  simulation.run_to_the_end();
  const wire::MatchEnd end = red.got<wire::MatchEnd>().at(0);
  EXPECT_EQ(end.cause, wire::EndCause::kDecided);
  EXPECT_EQ(end.winner, "blue");
  EXPECT_EQ(end.tick, 10U);
}

TEST(Ending, StoppingIsPromptEvenWithClientsThatDoNotAnswer) {
  Simulation simulation;
  Node& peer = simulation.add_peer();
  Node& viewer = simulation.add_thin_client();
  simulation.run_for(1s);
  peer.is_frozen = viewer.is_frozen = true;
  simulation.run_for(1s);

  simulation.match().stop(simulation.now());
  const Node& latecomer = simulation.add_peer();
  simulation.run_for(2100ms);
  EXPECT_TRUE(simulation.match().is_finished());
  EXPECT_EQ(peer.closed_for, wire::GoodbyeReason::kShuttingDown);
  EXPECT_EQ(latecomer.closed_for, wire::GoodbyeReason::kMatchOver);
  EXPECT_TRUE(latecomer.got<wire::Welcome>().empty());
  EXPECT_EQ(latecomer.peer->match_end().value().cause, wire::EndCause::kStopped);
  EXPECT_EQ(latecomer.peer->goodbye().value().reason, wire::GoodbyeReason::kMatchOver);
  peer.is_frozen = false;
  simulation.run_for(100ms);
  EXPECT_TRUE(peer.peer->match_end());
}

TEST(Ending, APeerThatCreepsOnHoldsTheEndUpForHalfAMinuteAtMost) {
  Simulation simulation({.settings = {.wait_for = 1, .last_tick = sim::Tick{90}}});
  Node& slow = simulation.add_peer();
  simulation.run_to_tick(1);
  slow.up.time_per_byte = 30ms;
  simulation.run_to_tick(90);
  simulation.run_for(29s);
  EXPECT_FALSE(simulation.match().is_finished());
  simulation.run_for(1100ms);
  EXPECT_TRUE(simulation.match().is_finished());
  EXPECT_EQ(slow.closed_for, wire::GoodbyeReason::kTooFarBehind);
}

}  // namespace
}  // namespace phalanx::match::testing
