#include <gmock/gmock.h>

#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using ::testing::ElementsAre;
using wire::GoodbyeReason;
using wire::PauseRefusal;
using wire::Phase;
using wire::SeatOutcome;
using wire::SeatState;

constexpr const char* kTwoOnTwo = R"(
types.guard = { radius_cm = 40, sight_cm = 500, weapon = { damage = 1, range_cm = 30 } }
seats = { ann.regiments = "a", bob.regiments = "b", cy.regiments = "c", di.regiments = "d" }
regiments = [
  { name = "a", team = "red", type = "guard", at_cm = [-3000, 0] },
  { name = "b", team = "red", type = "guard", at_cm = [-3000, 300] },
  { name = "c", team = "blue", type = "guard", at_cm = [3000, 0] },
  { name = "d", team = "blue", type = "guard", at_cm = [3000, 300] },
]
)";

class Playing : public ::testing::Test {
 protected:
  Simulation& start(PlayRules rules) {
    return simulation_.emplace(
        Plan{.settings = {.play = std::move(rules)}, .scenario = kTwoOnTwo, .step = 10ms});
  }
  Simulation& simulation() { return simulation_.value(); }

  Node& sit(const std::string& seat, bool starts_unready = false) {
    Node& node = simulation().add_thin_client(
        {.name = seat, .seats = {seat}, .token = "key " + seat, .starts_unready = starts_unready});
    simulation().run_for(100ms);
    return node;
  }

  void say(Node& node, const wire::Message& message) {
    simulation().say(node, message);
    simulation().run_for(100ms);
  }

  PauseRefusal ask_pause(Node& node, bool paused) {
    say(node, wire::SetPaused{paused});
    return node.got<wire::PauseResult>().back().refusal;
  }

  wire::MatchStatus status() { return simulation().match().status(); }
  SeatState state_of(std::size_t seat) { return status().seats.at(seat).state; }

  std::vector<SeatOutcome> outcomes() {
    std::vector<SeatOutcome> all;
    for (const auto& seat : simulation().match().ending().value().seats)
      all.push_back(seat.outcome);
    return all;
  }

  std::size_t orders_sealed() {
    std::size_t count = 0;
    for (const TickDone& tick : simulation().ticks()) count += tick.input->orders.size();
    return count;
  }

 private:
  std::optional<Simulation> simulation_;
};

TEST_F(Playing, AnAlliancesNameGivesItsFirstFreeSeatOrThePlayersOwn) {
  start({});
  const auto seat_for = [&](const std::string& token) {
    const Node& node = simulation().add_thin_client({.seats = {"blue"}, .token = token});
    simulation().run_for(100ms);
    return node.closed_for ? describe(node.got<wire::Goodbye>().at(0))
                           : std::to_string(node.got<wire::Welcome>().at(0).seats.at(0).team);
  };
  EXPECT_EQ(seat_for("first"), "2");
  EXPECT_EQ(seat_for("second"), "3");
  EXPECT_EQ(seat_for("third"), "seat_taken: 'blue' has no free seat");
  EXPECT_EQ(seat_for("second"), "3");
}

TEST_F(Playing, AnAllyCannotCommandAnothersUnits) {
  start({});
  Node& ann = sit("ann");
  say(ann, submission(sim::TeamId{0}, 0, move_order({sim::Uid{2}})));
  EXPECT_EQ(ann.got<wire::OrderResult>().at(0).refusal, wire::OrderRefusal::kNotAllowed);
}

TEST_F(Playing, ItStartsOnceEveryRequiredSeatHasLoadedAndIsReady) {
  start({.required_seats = {"red", "cy"}});
  Node& ann = sit("ann", /*starts_unready=*/true);
  sit("bob");
  Node& cy = simulation().add_peer({.seats = {"cy"}});
  cy.down.stalled_until = simulation().now() + 2s;
  say(ann, wire::SetReady{true});
  say(ann, wire::SetReady{false});
  EXPECT_EQ(state_of(2), SeatState::kLoading);
  simulation().run_for(5s);

  const wire::MatchStatus seen = cy.peer->status().value();
  EXPECT_EQ(seen.phase, Phase::kWaiting);
  EXPECT_NEAR(seen.phase_left_ms, 115'000, 1'000);
  EXPECT_EQ(seen.seats.at(0).state, SeatState::kUnready);
  EXPECT_EQ(seen.seats.at(2).state, SeatState::kReady);
  EXPECT_EQ(simulation().tick(), 0);
  say(ann, wire::SetReady{true});
  EXPECT_GT(simulation().tick(), 0);
  EXPECT_EQ(cy.peer->status()->phase, Phase::kPlaying);
}

TEST_F(Playing, AtTheTimeoutItStartsAndTheMissingAreAbsent) {
  start({.required_seats = {"all"}, .ready_timeout = 5s, .on_absence = Absence::kForfeit});
  sit("ann", /*starts_unready=*/true);
  simulation().run_for(4800ms);
  EXPECT_EQ(status().phase, Phase::kWaiting);
  simulation().run_for(300ms);
  EXPECT_THAT(outcomes(), ElementsAre(SeatOutcome::kWon, SeatOutcome::kForfeited,
                                      SeatOutcome::kForfeited, SeatOutcome::kForfeited));
}

TEST_F(Playing, AtTheTimeoutItIsCancelledIfSoConfiguredOrIfNobodyCame) {
  start(
      {.required_seats = {"red"}, .ready_timeout = 5s, .on_ready_timeout = ReadyTimeout::kCancel});
  const Node& ann = sit("ann");
  simulation().run_to_the_end();
  EXPECT_EQ(ann.got<wire::MatchEnd>().at(0).cause, wire::EndCause::kNotReady);
  EXPECT_THAT(outcomes(), ElementsAre(SeatOutcome::kUndecided, SeatOutcome::kAbandoned,
                                      SeatOutcome::kUndecided, SeatOutcome::kUndecided));

  start({.required_seats = {"red"}, .ready_timeout = 5s}).run_to_the_end();
  EXPECT_EQ(simulation().match().ending()->cause, wire::EndCause::kNotReady);
}

TEST_F(Playing, ASeatHasOnlySoManyPausesAndOnlyItEndsThem) {
  start({.pauses_per_seat = 2});
  Node& ann = sit("ann");
  Node& cy = sit("cy");
  EXPECT_EQ(ask_pause(simulation().add_thin_client(), true), PauseRefusal::kNotSeated);
  EXPECT_EQ(ask_pause(ann, false), PauseRefusal::kWrongPhase);
  for (int pause = 0; pause < 2; ++pause) {
    EXPECT_EQ(ask_pause(ann, true), PauseRefusal::kNone);
    const std::int32_t tick = simulation().tick();
    EXPECT_EQ(cy.got<wire::MatchStatus>().back().paused_by, 0);
    EXPECT_EQ(ask_pause(cy, false), PauseRefusal::kNotYours);
    simulation().run_for(20s);
    EXPECT_EQ(simulation().tick(), tick);
    EXPECT_EQ(ask_pause(ann, false), PauseRefusal::kNone);
    EXPECT_NEAR(simulation().tick(), tick + 2, 1);
  }
  EXPECT_EQ(ask_pause(ann, true), PauseRefusal::kNoneLeft);
  EXPECT_EQ(ask_pause(cy, true), PauseRefusal::kNone);
  EXPECT_EQ(status().late_ticks, 0U);
}

TEST_F(Playing, APauseRunsOutAndOrdersGivenInItGoIntoTheNextTick) {
  start({.pause_timeout = 5s});
  Node& ann = sit("ann");
  ask_pause(ann, true);
  const auto tick = static_cast<std::uint32_t>(simulation().tick());
  say(ann, submission(sim::TeamId{0}, 0, move_order({sim::Uid{1}})));
  simulation().run_for(4700ms);
  EXPECT_EQ(status().phase, Phase::kPaused);
  simulation().run_for(300ms);
  EXPECT_EQ(ann.got<wire::OrderResult>().at(0).tick, tick + 1);
}

TEST_F(Playing, APauseWithoutATimeoutEndsWithItsOwnersConnection) {
  start({.pause_timeout = {}});
  Node& ann = sit("ann");
  ask_pause(ann, true);
  simulation().reset(ann);
  simulation().run_for(100ms);
  EXPECT_EQ(status().phase, Phase::kPlaying);
}

TEST_F(Playing, AnOperatorsPauseOutlastsAllAndStopsGracePeriods) {
  start({.required_seats = {"ann"}, .pause_timeout = 1s, .grace_period = 1s});
  EXPECT_EQ(simulation().match().pause(simulation().now()).error(), "play has not started");
  Node& ann = sit("ann");
  Node& cy = sit("cy");
  ask_pause(ann, true);
  ASSERT_TRUE(simulation().match().pause(simulation().now()));
  simulation().reset(cy);
  simulation().run_for(5s);
  EXPECT_EQ(ask_pause(ann, false), PauseRefusal::kNotYours);
  EXPECT_EQ(state_of(2), SeatState::kAway);
  ASSERT_TRUE(simulation().match().resume(simulation().now()));
  simulation().run_for(1100ms);
  EXPECT_EQ(state_of(2), SeatState::kHolding);
  EXPECT_EQ(orders_sealed(), 0U);
}

TEST_F(Playing, AfterTheGracePeriodTheBotPlaysUntilThePlayerReturns) {
  start({.grace_period = 3s, .on_absence = Absence::kBot});
  simulation().reset(sit("ann"));
  simulation().run_for(2900ms);
  EXPECT_EQ(state_of(0), SeatState::kAway);
  EXPECT_NEAR(status().seats.at(0).grace_left_ms, 100, 20);
  EXPECT_EQ(orders_sealed(), 0U);
  const Node& witness = simulation().add_peer();
  simulation().run_for(2s);
  EXPECT_EQ(state_of(0), SeatState::kBot);
  EXPECT_GT(orders_sealed(), 0U);

  sit("ann");
  const std::size_t by_the_bot = orders_sealed();
  simulation().run_for(20s);
  EXPECT_EQ(orders_sealed(), by_the_bot);
  EXPECT_TRUE(witness.saw<client::TickChecked>().back().agrees);
}

TEST_F(Playing, TheBotsSeatsAreNotWaitedFor) {
  start({.required_seats = {"all"}, .bot_seats = {"bob", "blue"}});
  sit("ann");
  simulation().run_for(2s);
  EXPECT_EQ(state_of(3), SeatState::kBot);
  EXPECT_GE(orders_sealed(), 3U);
}

TEST_F(Playing, AForfeitIsFinalAndTheResultListsEachSeat) {
  start({.grace_period = 3s, .on_absence = Absence::kForfeit});
  Node& ann = sit("ann");
  say(ann, submission(sim::TeamId{0}, 0, move_order({sim::Uid{1}}, -4000)));
  simulation().reset(ann);
  simulation().reset(sit("cy"));
  simulation().run_for(2s);
  const Node& returned = sit("ann");
  simulation().run_for(2s);
  EXPECT_EQ(sit("cy").closed_for, GoodbyeReason::kSeatForfeited);
  EXPECT_FALSE(simulation().match().ending());

  Node& di = sit("di");
  say(di, submission(sim::TeamId{3}, 0, {.kind = sim::OrderKind::kSurrender}));
  simulation().run_to_the_end();
  EXPECT_THAT(outcomes(), ElementsAre(SeatOutcome::kWon, SeatOutcome::kWon, SeatOutcome::kForfeited,
                                      SeatOutcome::kSurrendered));
  const wire::MatchEnd end = returned.got<wire::MatchEnd>().at(0);
  EXPECT_EQ(end.winner, "red");
  const wire::SeatResult& seat = end.seats.at(0);
  EXPECT_THAT((std::array{seat.units_alive, seat.orders, seat.disconnects}), ElementsAre(1, 1, 1));
  EXPECT_EQ(seat.player, "ann#3");
}

TEST(Forfeit, OneWithNoUnitsLeftMayGoAndStillWinsWithItsAlly) {
  Simulation simulation(
      {.settings = {.play = {.on_absence = Absence::kForfeit}},
       .scenario = std::string(kSmallBattle) + "[seats.fallen]\nalliance = 'red'"});
  for (const char* seat : {"fallen", "blue"}) {
    simulation.run_for(200ms);
    simulation.say(simulation.add_thin_client({.seats = {seat}}), wire::Goodbye{});
  }
  simulation.run_to_the_end();
  const std::vector<wire::SeatResult> seats = simulation.match().ending().value().seats;
  EXPECT_EQ(seats.at(1).name, "fallen");
  EXPECT_EQ(seats.at(1).outcome, SeatOutcome::kWon);
  EXPECT_EQ(seats.at(2).outcome, SeatOutcome::kForfeited);
}

TEST_F(Playing, OneWhoLeavesOrIsKickedGetsNoGraceAndTheKickedStayOut) {
  start({});
  say(sit("ann"), wire::Goodbye{});
  EXPECT_EQ(state_of(0), SeatState::kHolding);
  const Node& cy = sit("cy");
  EXPECT_TRUE(simulation().match().kick(cy.id, "be nice", simulation().now()));
  EXPECT_FALSE(simulation().match().kick(cy.id, "", simulation().now()));
  EXPECT_EQ(state_of(2), SeatState::kHolding);
  EXPECT_EQ(sit("cy").closed_for, GoodbyeReason::kKicked);
  EXPECT_EQ(describe(cy.got<wire::Goodbye>().at(0)), "kicked: be nice");
}

TEST_F(Playing, AMatchThatAllItsPlayersHaveLeftEndsButOneThatNeverHadAnyGoesOn) {
  start({.grace_period = 2s, .abandon_timeout = 3s});
  const Node& spectator = simulation().add_thin_client();
  simulation().run_for(10s);
  simulation().reset(sit("ann"));
  simulation().run_for(4900ms);
  EXPECT_FALSE(simulation().match().ending());
  simulation().run_for(300ms);
  EXPECT_EQ(spectator.got<wire::MatchEnd>().at(0).cause, wire::EndCause::kAbandoned);
  EXPECT_THAT(outcomes(), ElementsAre(SeatOutcome::kAbandoned, SeatOutcome::kUndecided,
                                      SeatOutcome::kUndecided, SeatOutcome::kUndecided));
}

TEST_F(Playing, StoppingTellsEveryoneWhyEvenBeforePlay) {
  start({.required_seats = {"all"}});
  const Node& peer = simulation().add_peer({.seats = {"ann"}});
  simulation().run_for(1s);
  simulation().match().stop(simulation().now(), "maintenance");
  simulation().run_to_the_end();
  EXPECT_EQ(peer.peer->match_end().value().detail, "maintenance");
  EXPECT_EQ(describe(peer.peer->goodbye().value()), "match_over: maintenance");
}

TEST_F(Playing, UnderFogAThinClientMayAttackOnlyWhatItsSideSees) {
  start({});
  Node& ann = sit("ann");
  std::uint32_t sequence = 0;
  const auto attack = [&](std::int32_t target) {
    sim::Order order = move_order({sim::Uid{1}});
    order.kind = sim::OrderKind::kAttackUnit;
    order.target = sim::Uid{target};
    say(ann, submission(sim::TeamId{0}, sequence++, order));
    return ann.got<wire::OrderResult>().back().refusal;
  };
  EXPECT_EQ(attack(3), wire::OrderRefusal::kNotVisible);
  EXPECT_EQ(attack(99), wire::OrderRefusal::kNotVisible);
  say(sit("bob"), submission(sim::TeamId{1}, 0, move_order({sim::Uid{2}}, 2700)));
  simulation().run_for(25s);
  EXPECT_EQ(attack(3), wire::OrderRefusal::kNone);
}

TEST_F(Playing, AnAlliancesTokenIsForOneSeatAndComesBackToIt) {
  start({.grace_period = {}}).match().set_authoriser([](const wire::Hello& hello) {
    return Grant{.identity = hello.token, .seats = {"blue"}};
  });
  const auto join = [&](const wire::Hello& hello) -> Node& {
    Node& node = simulation().add_thin_client(hello);
    simulation().run_for(100ms);
    return node;
  };
  Node& di = join({.seats = {"di"}, .token = "mine"});
  EXPECT_EQ(join({.seats = {"cy"}, .token = "mine"}).closed_for, GoodbyeReason::kNotPermitted);
  simulation().reset(di);
  simulation().run_for(1s);
  EXPECT_EQ(join({.token = "mine"}).got<wire::Welcome>().at(0).seats.at(0).team, 3);
}

TEST_F(Playing, AKickReachesAnAwaySeatItsOtherConnectionsAndItsWaitingOrders) {
  start({});
  Node& ann = sit("ann");
  const Node& second = simulation().add_thin_client({.token = "key ann"});
  say(ann, submission(sim::TeamId{0}, 0, move_order({sim::Uid{1}}), 30));
  simulation().reset(ann);
  EXPECT_FALSE(simulation().match().kick_seat("bob", "", simulation().now()));
  EXPECT_TRUE(simulation().match().kick_seat("ann", "", simulation().now()));
  simulation().run_for(2s);
  EXPECT_EQ(state_of(0), SeatState::kHolding);
  EXPECT_EQ(second.closed_for, GoodbyeReason::kKicked);
  EXPECT_EQ(orders_sealed(), 0U);
}

TEST_F(Playing, ASeatInTheRulesMustExist) {
  const sim::Scenario& scenario = start({}).world().scenario();
  EXPECT_TRUE(check_seat_names({.required_seats = {"all", "red", "di"}}, scenario));
  EXPECT_EQ(check_seat_names({.bot_seats = {"eve"}}, scenario).error(),
            "there is no seat 'eve'; the seats are ann, bob, cy, di");
}

TEST_F(Playing, ATokenGivesItsOwnSeatAndNoOtherView) {
  start({}).match().set_authoriser(
      [](const wire::Hello& hello) -> tl::expected<Grant, wire::Goodbye> {
        if (hello.token.empty())
          return tl::unexpected(wire::Goodbye{GoodbyeReason::kTokenRequired});
        if (hello.token == "spectator") return Grant{};
        return Grant{.identity = hello.token,
                     .name = "Cy\x1b",
                     .seats = {hello.token},
                     .may_be_peer = false};
      });
  const auto refusal_of = [&](const Node& node) {
    simulation().run_for(100ms);
    return node.closed_for;
  };
  EXPECT_EQ(refusal_of(simulation().add_thin_client()), GoodbyeReason::kTokenRequired);
  for (const char* token : {"spectator", "cy", "blue"}) {
    EXPECT_EQ(refusal_of(simulation().add_thin_client({.seats = {"ann"}, .token = token})),
              GoodbyeReason::kNotPermitted);
  }
  EXPECT_EQ(refusal_of(simulation().add_peer({.token = "cy"})), GoodbyeReason::kNotPermitted);
  EXPECT_EQ(refusal_of(simulation().add_thin_client({.token = "cy"})), std::nullopt);
  EXPECT_EQ(status().seats.at(2).player, "Cy?#6");
}

}  // namespace
}  // namespace phalanx::match::testing
