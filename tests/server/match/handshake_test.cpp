#include <gmock/gmock.h>

#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using ::testing::HasSubstr;
using wire::GoodbyeReason;

wire::Goodbye refusal_of(Simulation& simulation, const wire::Message& first_words) {
  Node& node = simulation.add_silent_client();
  simulation.say(node, first_words);
  simulation.run_for(100ms);
  EXPECT_TRUE(node.got<wire::Welcome>().empty());
  return node.got<wire::Goodbye>().at(0);
}

TEST(Handshake, ARefusalGivesItsReasonAndWhatWouldHaveBeenRight) {
  Simulation simulation;
  const auto says = [&](const wire::Message& words) {
    return describe(refusal_of(simulation, words));
  };
  EXPECT_EQ(says(wire::Hello{.wire_version = 9}),
            "wrong_wire_version: the match needs version 1, and the client has 9");
  EXPECT_EQ(says(wire::Hello{.rules_version = 0}),
            "wrong_rules_version: the match needs version 1, and the client has 0");
  EXPECT_EQ(says(wire::Hello{.seats = {"green"}, .rules_version = 1}),
            "unknown_seat: there is no seat 'green'; the seats are red, blue");
  EXPECT_THAT(says(wire::Hello{.role = wire::Role::kThin, .seats = {"red", "blue"}}),
              HasSubstr("one seat at most"));
  EXPECT_EQ(says(wire::CloseOrders{1}), "bad_message: Hello must come first");
}

// A square of random ground, which does not compress away.
std::string battle_on_a_map(int side_tiles) {
  std::mt19937 random(1);
  std::string rows;
  for (int tile = 1; tile <= side_tiles * side_tiles; ++tile) {
    rows += "abcd"[random() % 4];
    if (tile % side_tiles == 0) rows += '\n';
  }
  return "rules_version = 2\n" + std::string(kSmallBattle) +
         "[map]\nlegend = { a = 'open', b = 'road', c = 'mud', d = 'ford' }\nrows = '''\n" + rows +
         "'''\n";
}

TEST(Handshake, APeerThatLacksTheVersionOrAFeatureIsRefusedByNameAndAThinClientNeedsNeither) {
  Simulation simulation({.scenario = battle_on_a_map(40)});
  EXPECT_EQ(describe(refusal_of(simulation, wire::Hello{.rules_version = 1})),
            "wrong_rules_version: the match needs version 2, and the client has 1; it also lacks "
            "the feature 'map'");
  EXPECT_EQ(
      describe(refusal_of(simulation, wire::Hello{.rules_version = 2, .features = {"lines"}})),
      "wrong_rules_version: the match needs the feature 'map', which the client lacks");
  const Node& peer = simulation.add_peer();
  const Node& thin = simulation.add_thin_client();
  simulation.run_for(500ms);
  EXPECT_EQ(peer.closed_for, std::nullopt);
  EXPECT_FALSE(peer.saw<client::TickChecked>().empty());
  EXPECT_EQ(thin.closed_for, std::nullopt);
}

TEST(Handshake, ALargeMapComesInPiecesAndOnlyWithTheFirstSnapshot) {
  Simulation simulation({.settings = {.wait_for = 1}, .scenario = battle_on_a_map(600)});
  const Node& node = simulation.add_peer({.fault = client::Fault{sim::Tick{3}, 1, "health"}});
  simulation.run_until([&] { return !node.saw<client::Resynced>().empty() || node.closed_for; });
  ASSERT_EQ(node.closed_for, std::nullopt);
  const wire::Welcome welcome = node.got<wire::Welcome>().at(0);
  EXPECT_TRUE(welcome.payload.empty());
  EXPECT_GT(welcome.scenario_bytes, SnapshotTransfer::kChunkBytes);
  EXPECT_LT(node.got<wire::SnapshotChunk>().back().total_bytes, welcome.scenario_bytes);
  EXPECT_TRUE(node.peer->world()->scenario() == simulation.world().scenario());
}

TEST(Handshake, OneClientBeyondTheLimitIsRefused) {
  Simulation simulation({.settings = {.limits = {.max_clients = 2}}});
  simulation.add_thin_client();
  const Node& last = simulation.add_thin_client();
  const Node& extra = simulation.add_thin_client();
  simulation.run_for(100ms);
  EXPECT_EQ(last.closed_for, std::nullopt);
  EXPECT_EQ(extra.closed_for, GoodbyeReason::kServerFull);
}

TEST(Handshake, ASeatHasOnePlayerAndIsFreeAgainWhenThatOneIsGone) {
  Simulation simulation;
  Node& first = simulation.add_peer({.seats = {"red"}});
  simulation.run_for(200ms);
  const wire::Hello claim{.seats = {"blue", "red"}, .rules_version = 1};
  EXPECT_EQ(describe(refusal_of(simulation, claim)), "seat_taken: 'red' has a player");

  simulation.reset(first);
  const Node& second = simulation.add_peer({.seats = {"blue", "red"}});
  simulation.run_for(200ms);
  EXPECT_EQ(second.got<wire::Welcome>().at(0).seats.size(), 2U);
}

TEST(Handshake, AReturningPlayerTakesItsSeatFromItsOwnDeadConnection) {
  Simulation simulation;
  Node& before = simulation.add_thin_client({.seats = {"red"}, .token = "mine"});
  simulation.say(before, submission(kRed, 41, move_order({sim::Uid{1}})));
  simulation.run_for(200ms);
  before.is_frozen = true;

  const Node& after = simulation.add_peer({.seats = {"red"}, .token = "mine"});
  simulation.run_for(200ms);
  EXPECT_EQ(before.closed_for, GoodbyeReason::kSeatReclaimed);
  EXPECT_EQ(after.got<wire::Welcome>().at(0).seats.at(0).next_sequence, 42U);
}

TEST(Handshake, ALostPlayersSeatIsKeptForItsTokenForAWhile) {
  Simulation simulation({.settings = {.wait_for = 9, .play = {.grace_period = 5s}}});
  Node& lost = simulation.add_thin_client({.seats = {"red"}, .token = "mine"});
  simulation.run_for(100ms);
  simulation.reset(lost);

  const wire::Hello stranger{.role = wire::Role::kThin, .seats = {"red"}, .token = "other"};
  EXPECT_THAT(refusal_of(simulation, stranger).detail, HasSubstr("kept for its player"));
  simulation.run_for(5s);
  const Node& later = simulation.add_thin_client(stranger);
  simulation.run_for(100ms);
  EXPECT_EQ(later.got<wire::Welcome>().size(), 1U);
}

TEST(Handshake, ASeatedThinClientGetsNothingThatWouldLiftTheFog) {
  Simulation simulation;
  simulation.add_peer({.seats = {"blue"}});
  const Node& player = simulation.add_thin_client({.seats = {"red"}});
  const Node& spectator = simulation.add_thin_client();
  simulation.run_for(1s);

  const auto statuses = player.got<wire::MatchStatus>();
  EXPECT_EQ(player.received.size(), statuses.size() + 1);
  EXPECT_TRUE(player.got<wire::Welcome>().at(0).payload.empty());
  EXPECT_EQ(statuses.back().state_hash, 0U);
  EXPECT_EQ(statuses.back().clients.size(), 3U);
  const wire::MatchStatus open = spectator.got<wire::MatchStatus>().back();
  EXPECT_EQ(open.state_hash, simulation.ticks().at(open.tick - 1).hashes.state);
}

}  // namespace
}  // namespace phalanx::match::testing
