#include "client/session/unanswered_orders.h"

#include <gmock/gmock.h>

namespace phalanx::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

class UnansweredOrdersTest : public ::testing::Test {
 protected:
  // Orders 0 to 3 go out, and only the result of 0 comes back.
  UnansweredOrdersTest() {
    orders.settle({{.team = 1}});
    for (std::uint8_t sequence = 0; sequence < 4; ++sequence) give(sequence);
    orders.take_unsent();
    answer(0);
  }

  void give(std::uint32_t sequence) {
    orders.add({1, sequence, 0, {static_cast<std::uint8_t>(sequence)}});
  }

  // Gives the caller's number.
  std::uint32_t answer(std::uint32_t wire_sequence) {
    wire::Message message = wire::OrderResult{.team = 1, .sequence = wire_sequence};
    orders.translate(message);
    return std::get<wire::OrderResult>(message).sequence;
  }

  // The number that each was given under, and its number on the wire.
  std::vector<std::pair<int, int>> send() {
    std::vector<std::pair<int, int>> sent;
    for (const wire::SubmitOrder& order : orders.take_unsent()) {
      sent.emplace_back(order.payload[0], order.sequence);
    }
    return sent;
  }

  std::vector<std::pair<int, std::string>> lost() {
    std::vector<std::pair<int, std::string>> found;
    for (const LostOrder& order : orders.take_lost())
      found.emplace_back(order.sequence, order.reason);
    return found;
  }

  UnansweredOrders orders;
};

TEST_F(UnansweredOrdersTest, OnlyThoseThatNeverArrivedAreSentAgainHoweverOftenTheCutComes) {
  const wire::SeatGrant seat{1, 3, {{1, 0, 10}, {1, 1, 11}}};
  const auto results = orders.settle({seat});
  ASSERT_EQ(results.size(), 1U);
  EXPECT_EQ(results[0].tick, 11U);
  EXPECT_THAT(send(), ElementsAre(Pair(3, 3)));

  give(4);
  EXPECT_THAT(orders.settle({seat}), IsEmpty());
  EXPECT_THAT(send(), ElementsAre(Pair(3, 3), Pair(4, 4)));
  EXPECT_EQ(orders.settle({{1, 5, {{1, 2, 12}, {1, 3, 12}, {1, 4, 12}}}}).size(), 3U);
  EXPECT_THAT(send(), IsEmpty());
  EXPECT_THAT(lost(), IsEmpty());
}

TEST_F(UnansweredOrdersTest, AfterARestartAllAreLostAndLaterOnesKeepTheCallersNumbers) {
  orders.lose_all();
  orders.settle({{.team = 1}});
  EXPECT_THAT(lost(),
              ElementsAre(Pair(1, "restarted"), Pair(2, "restarted"), Pair(3, "restarted")));
  give(4);
  EXPECT_THAT(send(), ElementsAre(Pair(4, 0)));
  EXPECT_EQ(answer(0), 4U);

  wire::Message failure =
      wire::Notice{.kind = wire::NoticeKind::kOrderFailed, .team = 1, .sequence = 0};
  orders.translate(failure);
  EXPECT_EQ(std::get<wire::Notice>(failure).sequence, 4U);
}

TEST_F(UnansweredOrdersTest, NoneGoesToAnotherSeat) {
  orders.settle({{.team = 0}});
  EXPECT_EQ(lost().size(), 3U);
  EXPECT_THAT(send(), IsEmpty());
}

TEST_F(UnansweredOrdersTest, OneWhoseResultTheDaemonHasForgottenIsNotAwaitedForEver) {
  EXPECT_EQ(orders.settle({{1, 4, {{1, 2, 12}}}}).size(), 1U);
  EXPECT_THAT(lost(), ElementsAre(Pair(1, "result_lost")));
  EXPECT_THAT(send(), IsEmpty());
}

TEST_F(UnansweredOrdersTest, NoMoreWaitThanTheDaemonTakesAtOnce) {
  for (std::uint32_t count = 0; count < UnansweredOrders::kMaxUnsentPerSeat; ++count)
    give(4 + count);
  orders.settle({{.team = 1, .next_sequence = 2}});
  EXPECT_THAT(lost(), ElementsAre(Pair(2, "too_many"), Pair(3, "too_many")));
  EXPECT_EQ(send().size(), UnansweredOrders::kMaxUnsentPerSeat);
  EXPECT_EQ(answer(2), 4U);
}

TEST_F(UnansweredOrdersTest, AllAreLostWithTheSeatThoughSomeWereNeverSent) {
  give(4);
  orders.settle({{.team = 0}});
  EXPECT_THAT(send(), IsEmpty());
  EXPECT_THAT(lost(), ElementsAre(Pair(1, "seat_lost"), Pair(2, "seat_lost"), Pair(3, "seat_lost"),
                                  Pair(4, "seat_lost")));
}

}  // namespace
}  // namespace phalanx::client
