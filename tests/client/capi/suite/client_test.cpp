#include <csignal>

#include "tests/client/capi/calls.h"

namespace phalanx::capi_test {
namespace {

using testing::HasSubstr;

class CClient : public testing::TestWithParam<Connect> {
  void TearDown() override { EXPECT_EQ(phalanx_wait_for_threads(60'000), PHALANX_OK); }
};

INSTANTIATE_TEST_SUITE_P(, CClient, testing::Values(phalanx_peer_connect, phalanx_thin_connect),
                         [](const auto& each) { return each.index == 0 ? "Peer" : "Thin"; });

Polled poll_to_state(const Client& client, int32_t state) {
  const Polled last = poll_until(client, [&](const Polled& each) { return each.state == state; });
  EXPECT_EQ(last.state, state) << phalanx_last_error();
  return last;
}

TEST_P(CClient, GetsReadyOrdersPausesAndLearnsTheResult) {
  harness::Daemon daemon({kDuel, "--required-seats", "red", "--threads", "1"});
  const Client client = join(GetParam(), daemon.tcp(), "red", PHALANX_CLIENT_FLAG_UNREADY);
  EXPECT_EQ(poll_to_state(client, PHALANX_CLIENT_WAITING).own_teams, 1U);
  poll_until(client, [&](const Polled&) {
    return got(phalanx_client_get_seat, client, 0).state == PHALANX_SEAT_UNREADY;
  });
  must(phalanx_client_set_ready(client.get(), 1));
  poll_to_state(client, PHALANX_CLIENT_PLAYING);

  uint32_t sequence = 0;
  phalanx_order order = attack_move(0, 0, 0);
  must(phalanx_client_order(client.get(), &order, &sequence));
  const phalanx_notice sealed = await_notice(client, PHALANX_NOTICE_ORDER_SEALED);
  EXPECT_EQ(sealed.sequence, sequence);
  EXPECT_GT(sealed.tick, 0U);
  order.select = PHALANX_SELECT_REGIMENT;
  order.regiment = 2;
  must(phalanx_client_order(client.get(), &order, &sequence));
  const phalanx_notice refused = await_notice(client, PHALANX_NOTICE_ORDER_REFUSED);
  EXPECT_EQ(refused.sequence, sealed.sequence + 1);
  EXPECT_STREQ(refused.reason, "not_allowed");
  order.team = 1;
  EXPECT_EQ(phalanx_client_order(client.get(), &order, &sequence), PHALANX_ERROR_ORDER);

  must(phalanx_client_set_paused(client.get(), 1));
  await_notice(client, PHALANX_NOTICE_PAUSE_GRANTED);
  EXPECT_EQ(poll_to_state(client, PHALANX_CLIENT_PAUSED).paused_by, 0);
  must(phalanx_client_set_paused(client.get(), 0));
  poll_to_state(client, PHALANX_CLIENT_PLAYING);

  auto result = sized<phalanx_result>();
  EXPECT_EQ(phalanx_client_get_result(client.get(), &result), PHALANX_ERROR_STATE);
  order = {.struct_size = sizeof order, .kind = PHALANX_ORDER_SURRENDER};
  must(phalanx_client_order(client.get(), &order, &sequence));
  const Polled end = poll_to_end(client);
  EXPECT_EQ(end.error, PHALANX_OK) << phalanx_last_error();
  EXPECT_STREQ(end.end_reason, "match_over");
  result = got(phalanx_client_get_result, client);
  EXPECT_STREQ(result.winner, "blue");
  EXPECT_EQ(result.tick, end.tick);
  EXPECT_EQ(got(phalanx_client_get_seat, client, 0).outcome, PHALANX_OUTCOME_SURRENDERED);
  EXPECT_EQ(phalanx_client_set_ready(client.get(), 1), PHALANX_ERROR_STATE);
}

TEST_P(CClient, MeasuresTheRoundTripAndInterpolatesBetweenTicks) {
  const harness::Daemon daemon({kDuel, "--threads", "1"});
  const Client client = join(GetParam(), "localhost" + daemon.tcp().substr(daemon.tcp().find(':')));
  const Polled between = poll_until(client, [](const Polled& polled) {
    return polled.round_trip_ms >= 0 && polled.fraction > 0 && polled.fraction < 1;
  });
  EXPECT_EQ(between.state, PHALANX_CLIENT_PLAYING);
  const Frame frame = opened(phalanx_client_open_frame, client.get());
  EXPECT_EQ(got(phalanx_frame_get_info, frame).tick, between.tick);
  EXPECT_EQ(got(phalanx_frame_get_agents, frame, 0).slot_count, 196U);
}

TEST_P(CClient, ARefusalNamesItsReason) {
  const harness::Daemon daemon({kDuel, "--wait-for", "1"});
  const Client client = join(GetParam(), daemon.tcp(), "green");
  const Polled end = poll_to_end(client);
  EXPECT_EQ(end.error, PHALANX_ERROR_DAEMON);
  EXPECT_STREQ(end.end_reason, "unknown_seat");
  EXPECT_THAT(phalanx_last_error(), HasSubstr("green"));
}

TEST_P(CClient, ALostConnectionIsAnErrorAndLeavesTheLastFrame) {
  harness::Daemon daemon({kDuel, "--threads", "1"});
  const Client client = join(GetParam(), daemon.tcp());
  poll_to_next(client);
  daemon.signal(SIGKILL);
  EXPECT_EQ(poll_to_end(client).error, PHALANX_ERROR_IO);
  EXPECT_NO_THROW(opened(phalanx_client_open_frame, client.get()));
}

// A call that waited for this daemon would come back only with the connection's failure.
TEST_P(CClient, NoCallWaitsForADaemonThatSaysNothing) {
  harness::Daemon daemon({kDuel, "--wait-for", "1"});
  daemon.signal(SIGSTOP);
  Client client = join(GetParam(), daemon.tcp());
  for (int poll = 0; poll < 1'000; ++poll) {
    ASSERT_EQ(got(phalanx_client_poll, client).state, PHALANX_CLIENT_CONNECTING);
  }
  phalanx_frame* frame = nullptr;
  EXPECT_EQ(phalanx_client_open_frame(client.get(), &frame), PHALANX_ERROR_STATE);
  EXPECT_EQ(phalanx_wait_for_threads(0), PHALANX_ERROR_STATE);
  client.reset();
}

TEST_P(CClient, AViewMayMoveOnEveryPoll) {
  const harness::Daemon daemon({kDuel, "--threads", "1"});
  const Client client = join(GetParam(), daemon.tcp());
  poll_to_next(client);
  phalanx_subscription red_side{
      .struct_size = sizeof red_side, .flags = PHALANX_SUBSCRIBE_VIEW, .view = {0, -1e4, 0, 1e4}};
  for (int move = 1; move <= 1'000; ++move) {
    red_side.view.min_x_cm = -10.0 * move;
    must(phalanx_client_subscribe(client.get(), &red_side));
    got(phalanx_client_poll, client);
  }
  const Polled last = poll_until(client, [&](const Polled&) {
    const Frame frame = opened(phalanx_client_open_frame, client.get());
    const phalanx_agent_batch batch = got(phalanx_frame_get_agents, frame, 0);
    return std::count(batch.hidden, batch.hidden + batch.slot_count, 0) == 96;
  });
  EXPECT_EQ(last.error, PHALANX_OK) << phalanx_last_error();
  EXPECT_NE(last.state, PHALANX_CLIENT_ENDED);
}

TEST(CThinClient, HandsOverTheDecodersOwnArraysAndLeavesAnOpenFrameAlone) {
  const harness::Daemon daemon({kSkirmish, "--threads", "1", "--wait-for", "1"});
  Client client = join(phalanx_thin_connect, daemon.tcp());
  const auto locations = [](const Frame& frame) {
    return got(phalanx_frame_get_agents, frame, 0).transforms.location;
  };
  poll_to_next(client);
  const float* memory = locations(opened(phalanx_client_open_frame, client.get()));
  const uint32_t tick = poll_to_next(client).tick;
  const Frame kept = opened(phalanx_client_open_frame, client.get());
  EXPECT_EQ(locations(kept), memory);

  const float kept_x_cm = memory[0];
  poll_until(client, [&](const Polled& polled) { return polled.tick > tick + 10; });
  EXPECT_NE(locations(opened(phalanx_client_open_frame, client.get()))[0], kept_x_cm);
  phalanx_world* world = nullptr;
  EXPECT_EQ(phalanx_peer_open_world(client.get(), &world), PHALANX_ERROR_STATE);
  client.reset();
  must(phalanx_wait_for_threads(60'000));
  EXPECT_EQ(memory[0], kept_x_cm);
}

uint32_t event_count(const World& world) {
  const phalanx_event* events = nullptr;
  uint32_t count = 0;
  must(phalanx_world_get_events(world.get(), &events, &count));
  return count;
}

TEST(CPeer, InLockstepItShowsEveryTickAsAnOfflineWorldWithTheSameOrdersHasIt) {
  harness::Daemon daemon({kSkirmish, "--pace", "lockstep", "--wait-for", "1", "--ticks", "150"});
  Client peer = join(phalanx_peer_connect, daemon.tcp(), "red");
  const World offline = load(kSkirmish);
  uint32_t events = 0;
  for (uint32_t tick = 0; tick <= 150; ++tick) {
    ASSERT_EQ(poll_to_next(peer).tick, tick);
    const World shown = opened(phalanx_peer_open_world, peer.get());
    ASSERT_EQ(hash_line(shown), hash_line(offline));
    ASSERT_EQ(event_count(shown), tick == 0 ? 0 : event_count(offline));
    events += event_count(shown);
    if (tick % 40 == 0) {
      const phalanx_order order = attack_move(0, 3000, tick);
      uint32_t sequence = 0;
      must(phalanx_client_order(peer.get(), &order, &sequence));
      must(phalanx_world_order(offline.get(), &order));
    }
    step(offline, 1);
  }
  EXPECT_GT(events, 0U);
  EXPECT_EQ(poll_to_end(peer).error, PHALANX_OK);
  peer.reset();
  must(phalanx_wait_for_threads(60'000));
}

// The daemon ends this match only once the peer has confirmed every tick.
TEST(CPeer, ItLoadsAndCatchesUpWithoutAnyPoll) {
  harness::Daemon daemon({kDuel, "--pace", "lockstep", "--wait-for", "1", "--ticks", "100"});
  const Client peer = join(phalanx_peer_connect, daemon.tcp());
  ASSERT_EQ(daemon.wait(), 0);
  must(phalanx_wait_for_threads(60'000));
  for (uint32_t tick = 0; tick <= 100; ++tick) ASSERT_EQ(got(phalanx_client_poll, peer).tick, tick);
  EXPECT_EQ(got(phalanx_client_poll, peer).state, PHALANX_CLIENT_ENDED);
  EXPECT_THAT(hash_line(opened(phalanx_peer_open_world, peer.get())),
              HasSubstr(daemon.result("state_hash")));
}

}  // namespace
}  // namespace phalanx::capi_test
