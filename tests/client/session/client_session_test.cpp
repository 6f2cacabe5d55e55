#include "client/session/client_session.h"

#include <gtest/gtest.h>

namespace phalanx::client {
namespace {

using wire::GoodbyeReason;

ClientSession seated_session() {
  ClientSession session;
  session.observe(
      wire::Welcome{.seats = {{.team = 2, .next_sequence = 40}, {.team = 0}}, .payload = {1, 2}});
  return session;
}

TEST(ClientSession, SendsNoOrderBeforeTheWelcome) {
  ClientSession session;
  EXPECT_EQ(session.send_order(0, 0, {}), std::nullopt);
  EXPECT_TRUE(session.take_messages().empty());
}

TEST(ClientSession, KeepsItsSeatsButNotTheScenario) {
  const ClientSession session = seated_session();
  EXPECT_EQ(session.own_teams(), (std::vector<std::uint8_t>{2, 0}));
  EXPECT_TRUE(session.welcome().value().payload.empty());
}

TEST(ClientSession, NumbersEachSeatsOrdersOnFromItsGrant) {
  ClientSession session = seated_session();
  EXPECT_EQ(session.send_order(2, 7, {9}), 40U);
  EXPECT_EQ(session.send_order(0, 0, {}), 0U);
  EXPECT_EQ(session.send_order(2, 0, {}), 41U);
  const auto first = std::get<wire::SubmitOrder>(session.take_messages().at(0));
  EXPECT_EQ(first.team, 2);
  EXPECT_EQ(first.sequence, 40U);
  EXPECT_EQ(first.wanted_tick, 7U);
  EXPECT_EQ(first.payload, wire::Bytes{9});
}

TEST(ClientSession, IsSilentAfterTheDaemonsGoodbye) {
  ClientSession session = seated_session();
  session.observe(wire::Goodbye{GoodbyeReason::kKicked});
  session.set_ready(true);
  session.leave();
  EXPECT_EQ(session.send_order(2, 0, {}), std::nullopt);
  EXPECT_TRUE(session.take_messages().empty());
  EXPECT_EQ(session.goodbye().value().reason, GoodbyeReason::kKicked);
}

TEST(ClientSession, SaysGoodbyeOnceAndKeepsItsOwnReason) {
  ClientSession session = seated_session();
  session.leave();
  session.leave();
  session.observe(wire::Goodbye{GoodbyeReason::kMatchOver});
  EXPECT_EQ(session.take_messages().size(), 1U);
  EXPECT_EQ(session.goodbye().value().reason, GoodbyeReason::kLeft);
}

}  // namespace
}  // namespace phalanx::client
