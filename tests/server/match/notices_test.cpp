#include <gmock/gmock.h>

#include "tests/server/herald.h"
#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Plan market_plan(std::uint32_t wait_for) {
  return {.settings = {.wait_for = wait_for},
          .scenario = market::scenario_text(),
          .extensions = market::extensions()};
}

Node& add_listener(Simulation& simulation, std::vector<std::string> seats) {
  return simulation.add_thin_client({.seats = std::move(seats), .wants_notices = true});
}

std::vector<std::string> texts_of(const std::vector<wire::Notice>& notices) {
  std::vector<std::string> texts;
  texts.reserve(notices.size());
  for (const wire::Notice& notice : notices) texts.push_back(notice.text);
  return texts;
}

TEST(Notices, AMessageReachesItsSeatAndSpectatorsThoughNoFrameDoes) {
  Simulation simulation(market_plan(4));
  Node& red = add_listener(simulation, {"red"});
  const Node& spectator = add_listener(simulation, {});
  const Node& released = simulation.add_thin_client({.seats = {"green"}});
  const Node& blue =
      simulation.add_peer({.seats = {"blue"}, .world = {.extensions = market::extensions()}});
  simulation.run_to_tick(1);
  simulation.say(red, submission(market::kRed, 0, market::custom("speak"), 20));
  simulation.run_to_tick(30);
  EXPECT_THAT(texts_of(red.got<wire::Notice>()), ElementsAre("welcome", "all?", "red"));
  EXPECT_THAT(texts_of(blue.saw<wire::Notice>()), ElementsAre("welcome", "all?", "blue"));
  EXPECT_THAT(texts_of(spectator.got<wire::Notice>()),
              ElementsAre("welcome", "all?", "red", "green", "blue"));
  EXPECT_THAT(released.got<wire::Notice>(), IsEmpty());
  EXPECT_EQ(red.got<wire::Notice>().at(1),
            (wire::Notice{.tick = 20, .text = "all?", .place_cm = {{3, 0}}}));
}

TEST(Notices, ADelayedSpectatorHearsNoSoonerThanItSeesAndAllByTheEnd) {
  Simulation simulation(market_plan(2));
  simulation.match().set_spectator_delay(2s);
  Node& red = add_listener(simulation, {"red"});
  const Node& spectator = add_listener(simulation, {});
  simulation.run_to_tick(50);
  EXPECT_THAT(spectator.got<wire::Notice>(), IsEmpty());
  simulation.say(red, submission(market::kRed, 0, market::custom("speak")));
  simulation.run_to_tick(70);
  EXPECT_THAT(texts_of(spectator.got<wire::Notice>()), ElementsAre("welcome"));
  simulation.say(red, submission(market::kRed, 1, market::custom("quit")));
  simulation.run_to_the_end();
  EXPECT_EQ(spectator.got<wire::Notice>().size(), 5);
}

TEST(Notices, AnOrderThatFailsAtItsTickSaysWhyToItsSeatAlone) {
  Simulation simulation(market_plan(3));
  Node& red = add_listener(simulation, {"red"});
  const Node& green = add_listener(simulation, {"green"});
  const Node& spectator = add_listener(simulation, {});
  simulation.run_to_tick(1);
  // The second is not allowed at all, and each of the others is affordable alone.
  simulation.say(red, submission(market::kRed, 4, market::train(market::kRedHall, 2), 20));
  simulation.say(red, submission(market::kRed, 5, market::train(market::kBlueHall), 20));
  simulation.say(red, submission(market::kRed, 9, market::train(market::kRedHall), 20));
  simulation.run_to_tick(30);
  ASSERT_EQ(red.got<wire::Notice>().size(), 2);
  const wire::Notice failure = red.got<wire::Notice>()[1];
  EXPECT_EQ(failure.kind, wire::NoticeKind::kOrderFailed);
  EXPECT_EQ(failure.sequence, 9);
  EXPECT_EQ(failure.tick, 20);
  EXPECT_EQ(failure.order_kind, sim::raw(sim::OrderKind::kTrain));
  EXPECT_THAT(failure.text, HasSubstr("gold"));
  EXPECT_EQ(green.got<wire::Notice>().size(), 1);
  EXPECT_EQ(spectator.got<wire::Notice>().size(), 1);
}

TEST(Fog, ACastAtAUnitNeedsItInSight) {
  Simulation simulation(market_plan(1));
  Node& red = add_listener(simulation, {"red"});
  simulation.run_to_tick(1);
  std::uint32_t sequence = 0;
  for (const sim::Uid target : {market::kFarPicket, sim::Uid{999}, market::kNearPicket}) {
    simulation.say(
        red, submission(market::kRed, sequence++, market::cast(market::kRedMage, "curse", target)));
  }
  simulation.say(red, submission(market::kRed, sequence, market::cast(market::kRedMage, "sprint")));
  simulation.run_to_tick(10);
  std::vector<wire::OrderRefusal> refusals;
  for (const wire::OrderResult& result : red.got<wire::OrderResult>())
    refusals.push_back(result.refusal);
  using enum wire::OrderRefusal;
  EXPECT_THAT(refusals, ElementsAre(kNotVisible, kNotVisible, kNone, kNone));
}

wire::MatchEnd end_after(const std::string& order) {
  Simulation simulation(market_plan(1));
  Node& red = add_listener(simulation, {"red"});
  simulation.run_to_tick(1);
  simulation.say(red, submission(market::kRed, 0, market::custom(order)));
  simulation.run_to_the_end();
  simulation.run_for(1s);
  return red.got<wire::MatchEnd>().at(0);
}

TEST(MatchEnd, GivesAScriptsReason) {
  const wire::MatchEnd end = end_after("quit");
  EXPECT_EQ(end.cause, wire::EndCause::kDecided);
  EXPECT_EQ(end.ending, "extension");
  EXPECT_EQ(end.winner, "west");
  EXPECT_EQ(end.detail, "The ford is held");
}

TEST(MatchEnd, AScriptsFailureStopsTheMatch) {
  const wire::MatchEnd end = end_after("crash");
  EXPECT_EQ(end.cause, wire::EndCause::kStopped);
  EXPECT_EQ(end.ending, "failure");
  EXPECT_THAT(end.detail, HasSubstr("rules.lua:3: ??"));
}

}  // namespace
}  // namespace phalanx::match::testing
