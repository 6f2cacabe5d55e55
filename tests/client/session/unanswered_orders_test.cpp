#include "client/session/unanswered_orders.h"

#include <gtest/gtest.h>

namespace phalanx::client {
namespace {

class UnansweredOrdersTest : public ::testing::Test {
 protected:
  // Orders 0 to 3 go out, and only the result of 0 comes back.
  UnansweredOrdersTest() {
    join({.seats = {{.team = 1}}, .run_id = 7});
    for (std::uint8_t mark = 0; mark < 4; ++mark)
      orders.note_sent(wire::SubmitOrder{1, mark, 0, {mark}});
    orders.note_received(wire::OrderResult{.team = 1, .sequence = 0});
  }

  UnansweredOrders::Settlement join(const wire::Welcome& welcome) {
    ClientSession session;
    session.observe(welcome);
    UnansweredOrders::Settlement settlement = orders.settle(session);
    sent = session.take_messages();
    for (const wire::Message& message : sent) orders.note_sent(message);
    return settlement;
  }

  UnansweredOrders orders;
  std::vector<wire::Message> sent;
};

TEST_F(UnansweredOrdersTest, OnlyThoseThatNeverArrivedAreSentAgainHoweverOftenTheCutComes) {
  const wire::Welcome welcome{.seats = {{1, 3, {{1, 0, 10}, {1, 1, 11}}}}, .run_id = 7};
  const auto settlement = join(welcome);
  ASSERT_EQ(settlement.results.size(), 1U);
  EXPECT_EQ(settlement.results[0].tick, 11U);
  ASSERT_EQ(sent.size(), 1U);
  EXPECT_EQ(std::get<wire::SubmitOrder>(sent[0]).payload, wire::Bytes{3});

  EXPECT_TRUE(join(welcome).results.empty());
  EXPECT_EQ(sent.size(), 1U);
  EXPECT_EQ(join({.seats = {{1, 4, {{1, 2, 12}, {1, 3, 12}}}}, .run_id = 7}).results.size(), 2U);
  EXPECT_TRUE(sent.empty());
}

TEST_F(UnansweredOrdersTest, NoneGoesToAMatchThatHasStartedAgain) {
  EXPECT_EQ(join({.seats = {{.team = 1}}, .run_id = 8}).dropped, 3U);
  EXPECT_TRUE(sent.empty());
}

TEST_F(UnansweredOrdersTest, NoneGoesToAnotherSeat) {
  EXPECT_EQ(join({.seats = {{.team = 0}}, .run_id = 7}).dropped, 3U);
  EXPECT_TRUE(sent.empty());
}

}  // namespace
}  // namespace phalanx::client
