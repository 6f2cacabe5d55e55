#include <gmock/gmock.h>

#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

// A lobby that waits for both sides, and players who come as a web page does.
class Returning : public ::testing::Test {
 protected:
  Node& open_page(const std::string& token, bool keeps_readiness = true) {
    Node& page = lobby.add_thin_client({.seats = {"red"},
                                        .token = token,
                                        .starts_unready = true,
                                        .keeps_readiness = keeps_readiness});
    lobby.run_for(100ms);
    return page;
  }

  Node& open_page_and_get_ready() {
    Node& page = open_page("ann");
    lobby.say(page, wire::SetReady{true});
    lobby.run_for(100ms);
    return page;
  }

  wire::SeatState red() { return lobby.match().status().seats.at(0).state; }

  Simulation lobby{{.settings = {.play = {.required_seats = {"all"}, .grace_period = 10s}}}};
};

TEST_F(Returning, APlayerWhoReloadsInTheLobbyIsStillReady) {
  lobby.reset(open_page_and_get_ready());
  lobby.run_for(1s);
  ASSERT_EQ(red(), wire::SeatState::kAway);
  Node& reloaded = open_page("ann");
  EXPECT_EQ(red(), wire::SeatState::kReady);

  lobby.say(reloaded, wire::SetReady{false});
  lobby.run_for(100ms);
  open_page("ann");
  EXPECT_EQ(red(), wire::SeatState::kUnready);
}

TEST_F(Returning, ASecondTabTakesTheSeatWithItsReadinessAndTheFirstIsToldWhy) {
  const Node& first = open_page_and_get_ready();
  open_page("ann");
  EXPECT_EQ(first.closed_for, wire::GoodbyeReason::kSeatReclaimed);
  EXPECT_EQ(red(), wire::SeatState::kReady);
}

TEST_F(Returning, ReadinessIsKeptOnlyIfItIsAskedFor) {
  open_page_and_get_ready();
  open_page("ann", /*keeps_readiness=*/false);
  EXPECT_EQ(red(), wire::SeatState::kUnready);
}

TEST_F(Returning, ReadinessDoesNotOutlastTheGracePeriodOrPassToAnother) {
  for (const char* next : {"ann", "bob"}) {
    lobby.reset(open_page_and_get_ready());
    lobby.run_for(11s);
    Node& page = open_page(next);
    EXPECT_EQ(red(), wire::SeatState::kUnready) << next;
    lobby.say(page, wire::Goodbye{});
    lobby.run_for(100ms);
  }
}

TEST_F(Returning, ATokenForAnotherSeatIsRefusedWithTheSeatThatItIsFor) {
  lobby.match().set_authoriser([](const wire::Hello& hello) {
    return hello.token == "watcher" ? Grant{} : Grant{.seats = {"blue"}};
  });
  EXPECT_EQ(open_page("player").got<wire::Goodbye>().at(0).detail,
            "the token is for 'blue', not for 'red'");
  EXPECT_EQ(open_page("watcher").got<wire::Goodbye>().at(0).detail,
            "the token is a spectator's, and takes no seat");
}

TEST(SeatStatuses, SayWhatLeavingWouldCost) {
  Simulation simulation(
      {.settings = {.play = {.bot_seats = {"blue"}, .on_absence = Absence::kForfeit}}});
  const Node& page = simulation.add_thin_client({.seats = {"red"}});
  simulation.run_for(1s);
  const wire::MatchStatus status = page.got<wire::MatchStatus>().back();
  EXPECT_EQ(status.seats.at(0).on_absence, wire::Absence::kForfeit);
  EXPECT_EQ(status.seats.at(1).on_absence, wire::Absence::kBot);
}

}  // namespace
}  // namespace phalanx::match::testing
