#include <gmock/gmock.h>

#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using wire::OrderRefusal;

constexpr sim::Uid kRedUnit{1};
constexpr sim::Uid kBlueUnit{13};

class Orders : public ::testing::Test {
 protected:
  wire::OrderResult result_of(const wire::SubmitOrder& order) {
    const std::size_t before = red.got<wire::OrderResult>().size();
    simulation.say(red, order);
    simulation.run_until([&] { return red.got<wire::OrderResult>().size() > before; });
    return red.got<wire::OrderResult>().back();
  }

  std::size_t orders_sealed() const {
    std::size_t count = 0;
    for (const TickDone& tick : simulation.ticks()) count += tick.input->orders.size();
    return count;
  }

  Simulation simulation{{.settings = {.limits = {.max_orders_per_second = 1000}}}};
  Node& red = simulation.add_thin_client({.seats = {"red"}});
};

TEST_F(Orders, AnOrderIsSealedIntoItsTickAndMovesTheUnit) {
  const sim::Order order = move_order({kRedUnit}, -3000);
  EXPECT_EQ(result_of(submission(kRed, 0, order, 20)).tick, 20U);
  EXPECT_EQ(simulation.ticks().at(19).input->orders.at(0).order, order);
  simulation.run_for(3s);
  EXPECT_LT(simulation.world().state().units.position.x[sim::Slot{}], sim::bounds::cm(-1500));
}

TEST_F(Orders, ALateOrderGoesIntoTheNextOpenTick) {
  simulation.run_to_tick(30);
  EXPECT_EQ(result_of(submission(kRed, 0, move_order({kRedUnit}), 5)).tick, 31U);
}

TEST_F(Orders, AnOrderForAnotherTeamsUnitsIsRefusedAndReachesNobody) {
  const auto foreign = result_of(submission(kRed, 0, move_order({kRedUnit, kBlueUnit})));
  EXPECT_EQ(foreign.refusal, OrderRefusal::kNotAllowed);
  EXPECT_FALSE(foreign.detail.empty());
  EXPECT_EQ(result_of(submission(kBlue, 0, move_order({kBlueUnit}))).refusal,
            OrderRefusal::kNotSeated);
  EXPECT_EQ(result_of(submission(sim::TeamId{200}, 0, move_order({kBlueUnit}))).refusal,
            OrderRefusal::kNotSeated);
  EXPECT_EQ(orders_sealed(), 0U);
}

TEST_F(Orders, ABadOrderCostsOnlyItself) {
  sim::Order outside = move_order({kRedUnit});
  outside.to_subcm.x = sim::bounds::kAny.max;
  EXPECT_EQ(result_of(submission(kRed, 0, outside)).refusal, OrderRefusal::kInvalid);
  EXPECT_EQ(result_of({0, 1, 0, {1, 2, 3}}).refusal, OrderRefusal::kInvalid);
  EXPECT_EQ(result_of(submission(kRed, 2, move_order({kRedUnit}), ~0U)).refusal,
            OrderRefusal::kTooEarly);
  EXPECT_EQ(result_of(submission(kRed, 3, move_order({kRedUnit}))).refusal, OrderRefusal::kNone);
}

TEST_F(Orders, AnOrderThatIsSentTwiceAppliesOnce) {
  const wire::SubmitOrder order = submission(kRed, 7, move_order({kRedUnit}));
  EXPECT_EQ(result_of(order).refusal, OrderRefusal::kNone);
  EXPECT_EQ(result_of(order).refusal, OrderRefusal::kStaleSequence);
  EXPECT_EQ(orders_sealed(), 1U);
}

TEST_F(Orders, ANumberMaySkipOnlySoFar) {
  const auto refusal_of = [&](std::uint32_t sequence) {
    return result_of(submission(kRed, sequence, move_order({kRedUnit}))).refusal;
  };
  EXPECT_EQ(refusal_of(~0U), OrderRefusal::kInvalid);
  EXPECT_EQ(refusal_of(OrderBook::kMaxSequenceGap + 1), OrderRefusal::kInvalid);
  EXPECT_EQ(refusal_of(OrderBook::kMaxSequenceGap), OrderRefusal::kNone);
}

TEST_F(Orders, OneOrderBeyondASeatsQueueIsRefusedAndTheRestWhenTheMatchEnds) {
  std::uint32_t sequence = 0;
  for (; sequence < OrderBook::kMaxWaitingPerSeat; ++sequence) {
    simulation.say(red, submission(kRed, sequence, move_order({kRedUnit}), 900));
  }
  const auto extra = result_of(submission(kRed, sequence, move_order({kRedUnit}), 900));
  EXPECT_EQ(extra.sequence, sequence);
  EXPECT_EQ(extra.refusal, OrderRefusal::kTooMany);

  simulation.match().stop(simulation.now());
  simulation.run_to_the_end();
  EXPECT_EQ(red.got<wire::OrderResult>().size(), OrderBook::kMaxWaitingPerSeat + 1);
  EXPECT_EQ(red.got<wire::OrderResult>().back().refusal, OrderRefusal::kMatchOver);
}

TEST_F(Orders, ASeatsBytesAreRationed) {
  const wire::Bytes half_the_burst(OrderBook::kBurstBytes / 2 + OrderBook::kBytesPerSecond / 2);
  EXPECT_EQ(result_of({0, 0, 0, half_the_burst}).refusal, OrderRefusal::kInvalid);
  EXPECT_EQ(result_of({0, 1, 0, half_the_burst}).refusal, OrderRefusal::kTooMany);
  simulation.run_for(1s);
  EXPECT_EQ(result_of({0, 2, 0, half_the_burst}).refusal, OrderRefusal::kInvalid);
}

TEST_F(Orders, ATicksOrdersGoByTeamWhicheverCameFirst) {
  Node& blue = simulation.add_thin_client({.seats = {"blue"}});
  simulation.say(blue, submission(kBlue, 0, move_order({kBlueUnit}), 30));
  simulation.run_for(300ms);
  simulation.say(red, submission(kRed, 0, move_order({kRedUnit}), 30));
  simulation.run_to_tick(30);
  const auto& orders = simulation.ticks().back().input->orders;
  EXPECT_EQ(orders.at(0).team, kRed);
  EXPECT_EQ(orders.at(1).team, kBlue);
}

}  // namespace
}  // namespace phalanx::match::testing
