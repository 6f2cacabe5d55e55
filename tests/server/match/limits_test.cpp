#include <gmock/gmock.h>

#include "protocol/lockstep/codec.h"
#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using wire::GoodbyeReason;
using wire::Load;

Plan limited_by(const Limits& limits) { return {.settings = {.limits = limits}}; }

TEST(MatchLimits, OrdersMayComeAtTheRateAndTwoSecondsWorthAtOnce) {
  Simulation simulation(limited_by({.max_orders_per_second = 10}));
  Node& red = simulation.add_thin_client({.seats = {"red"}});
  std::uint32_t sequence = 0;
  const auto give = [&](int count) {
    while (count-- > 0)
      simulation.say(red, submission(kRed, sequence++, move_order({sim::Uid{1}})));
    simulation.run_for(100ms);
  };
  give(20);
  for (int tenth = 0; tenth < 50; ++tenth) give(1);
  EXPECT_EQ(red.closed_for, std::nullopt);
  give(2);
  EXPECT_EQ(red.closed_for, GoodbyeReason::kTooManyOrders);
}

TEST(MatchLimits, InLockstepPacingOrdersAreCountedInTheMatchsOwnTime) {
  Simulation simulation({.settings = {.pace = wire::Pace::kLockstep,
                                      .wait_for = 1,
                                      .limits = {.max_orders_per_second = 30}},
                         .weather = {.delay = 0ms}});
  const Node& red = simulation.add_peer(
      {.seats = {"red"}, .give_orders = [](const sim::World&) {
         return std::vector<client::TimedOrder>{{{}, {kRed, move_order({sim::Uid{1}})}}};
       }});
  simulation.run_for(2s);
  EXPECT_GT(red.saw<wire::OrderResult>().size(), 150U);
  EXPECT_EQ(red.closed_for, std::nullopt);
}

TEST(MatchLimits, AnOrderMayListOnlySoManyUnits) {
  Simulation simulation(limited_by({.max_units_per_order = 2}));
  Node& red = simulation.add_thin_client({.seats = {"red"}});
  simulation.say(red, submission(kRed, 0, move_order({sim::Uid{1}, sim::Uid{2}})));
  simulation.run_for(200ms);
  EXPECT_EQ(red.got<wire::OrderResult>().at(0).refusal, wire::OrderRefusal::kNone);
  simulation.say(red, submission(kRed, 1, move_order({sim::Uid{1}, sim::Uid{2}, sim::Uid{3}})));
  simulation.run_for(200ms);
  EXPECT_EQ(describe(red.got<wire::Goodbye>().at(0)),
            "order_too_large: an order lists 3 units; the limit is 2");
}

// The ticks of 300 orders that red gives at once, in a world where it has 1,000 units.
std::vector<std::uint32_t> ticks_of_a_volley(const sim::Order& order, wire::Pace pace) {
  Simulation simulation({.settings = {.pace = pace, .wait_for = 1}, .scenario = R"(
tick_rate_hz = 20
navigation.max_cells = 1024
types.tent.radius_cm = 40
regiments = [{ team = "red", type = "tent", at_cm = [0, 0], size = [40, 25] }])"});
  Node& red = simulation.add_silent_client();
  simulation.say(red, wire::Hello{.role = wire::Role::kThin, .seats = {"red"}});
  for (std::uint32_t i = 0; i < 300; ++i) simulation.say(red, submission(kRed, i, order));
  simulation.say(red, wire::Subscribe{frames::write_subscription({})});
  simulation.run_until([&red] { return red.got<wire::OrderResult>().size() == 300; });
  std::vector<std::uint32_t> ticks;
  for (const wire::OrderResult& result : red.got<wire::OrderResult>()) ticks.push_back(result.tick);
  return ticks;
}

TEST(MatchLimits, OrdersThatTakeInTooManyUnitsAreSpreadOverTicksInRealTime) {
  // 200,000 units at once, and then 50,000 a tick.
  std::vector<std::uint32_t> spread(200, 1);
  for (const std::uint32_t tick : {2U, 3U}) spread.insert(spread.end(), 50, tick);
  const std::vector<std::uint32_t> together(300, 1);

  const sim::Selection one{.kind = sim::SelectionKind::kUids, .uids = {sim::Uid{1}}};
  sim::Selection listed{.kind = sim::SelectionKind::kUids};
  for (std::int32_t uid = 1; uid <= 1000; ++uid) listed.uids.push_back(sim::Uid{uid});
  for (const sim::Order& order : std::vector<sim::Order>{
           {.units = listed},
           {.units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{1}}},
           {.units = {.kind = sim::SelectionKind::kRectangle,
                     .rectangle_subcm = sim::bounds::kWorld}},
           {.kind = sim::OrderKind::kSetFormation, .units = one}}) {
    EXPECT_EQ(ticks_of_a_volley(order, wire::Pace::kRealtime), spread);
    EXPECT_EQ(ticks_of_a_volley(order, wire::Pace::kLockstep), together);
  }
  EXPECT_EQ(ticks_of_a_volley({.units = one}, wire::Pace::kRealtime), together);
}

TEST(MatchLimits, RequestsMayComeTwoSecondsWorthAtOnce) {
  for (const int count : {100, 101}) {
    Simulation simulation(limited_by({.max_requests_per_second = 50}));
    Node& node = simulation.add_thin_client();
    simulation.run_for(500ms);
    for (int i = 0; i < count; ++i) simulation.say(node, wire::SetReady{i % 2 == 0});
    simulation.run_for(100ms);
    EXPECT_EQ(node.closed_for,
              count == 100 ? std::nullopt : std::optional(GoodbyeReason::kTooManyRequests));
  }
}

TEST(MatchLimits, EachAddressGetsOnlySoManySnapshotsAMinute) {
  Simulation simulation({.settings = {.wait_for = 9, .limits = {.max_snapshots_per_minute = 2}}});
  const auto join_from = [&](const char* origin) {
    Node& node = simulation.add_silent_client(origin);
    simulation.say(node, wire::Hello{.rules_version = 1});
    simulation.run_for(100ms);
    return node.closed_for;
  };
  EXPECT_EQ(join_from("[::1]:1"), std::nullopt);
  EXPECT_EQ(join_from("[::1]:2"), std::nullopt);
  EXPECT_EQ(join_from("[::1]:3"), GoodbyeReason::kTooManySnapshots);
  EXPECT_EQ(join_from("[::2]:3"), std::nullopt);
  simulation.run_for(30s);
  EXPECT_EQ(join_from("[::1]:4"), std::nullopt);
}

TEST(MatchLimits, APeersHashesMayLagOnlySoFar) {
  Simulation simulation({.settings = {.wait_for = 1, .limits = {.max_lag = 2s}}});
  Node& peer = simulation.add_peer();
  simulation.run_to_tick(10);
  peer.down.stalled_until = simulation.now() + 1h;
  simulation.run_until([&] { return simulation.match().status().clients.at(0).lag_ticks == 60; });
  simulation.run_for(20ms);
  EXPECT_EQ(peer.closed_for, std::nullopt);
  simulation.run_for(20ms);
  EXPECT_EQ(peer.closed_for, GoodbyeReason::kTooFarBehind);
}

TEST(MatchLimits, AJoinerMayBeOnlySoFarBehindBeforeItCatchesUp) {
  Simulation simulation(limited_by({.max_lag = 1s, .max_catch_up = 3s}));
  Node& peer = simulation.add_peer();
  peer.down.stalled_until = simulation.now() + 1h;
  simulation.run_to_tick(89);
  simulation.run_for(20ms);
  EXPECT_EQ(peer.closed_for, std::nullopt);
  simulation.run_for(20ms);
  EXPECT_EQ(peer.closed_for, GoodbyeReason::kTooFarBehind);
}

TEST(MatchLimits, AClientMayBeSilentOnlySoLong) {
  Simulation simulation(limited_by({.heartbeat_timeout = 3s}));
  Node& node = simulation.add_thin_client();
  node.is_frozen = true;
  simulation.run_for(3s);
  EXPECT_EQ(node.closed_for, std::nullopt);
  simulation.run_for(300ms);
  EXPECT_EQ(node.closed_for, GoodbyeReason::kHeartbeatTimeout);
}

TEST(MatchLimits, APeersRowsMayUnpackToOnlySoMuch) {
  std::size_t unpacked_bytes = 0;
  const auto outcome_under = [&](std::size_t limit) {
    Simulation simulation(limited_by({.max_unpacked_bytes = limit}));
    Node& peer = simulation.add_peer({.fault = client::Fault{sim::Tick{10}, 1, "health"}});
    peer.up.tamper = [&](wire::Message& message) {
      if (const auto* reply = std::get_if<wire::ProbeReply>(&message)) {
        unpacked_bytes = lockstep::declared_snapshot_bytes(reply->rows);
      }
      return true;
    };
    simulation.run_for(2s);
    return std::pair(peer.closed_for, simulation.desyncs().at(0).report.field);
  };
  outcome_under(1 << 20);
  EXPECT_THAT(outcome_under(unpacked_bytes), ::testing::Pair(std::nullopt, "health"));
  EXPECT_THAT(outcome_under(unpacked_bytes - 1),
              ::testing::Pair(GoodbyeReason::kMessageTooLarge, ""));
}

TEST(MatchLimits, AViewerHasOnlySoManyFramesUnacknowledgedWhateverItAsksFor) {
  for (const auto& [asked, granted] : {std::pair{0, 3}, {2, 2}, {3, 3}, {4, 3}}) {
    Simulation simulation(limited_by({.max_unacknowledged_frames = 3}));
    Node& viewer = simulation.add_viewer({.frame_window = static_cast<std::uint8_t>(asked)});
    viewer.up.tamper = [](wire::Message& message) {
      return !std::holds_alternative<wire::FrameAck>(message);
    };
    simulation.run_for(1s);
    EXPECT_EQ(viewer.thin->welcome().value().frame_window, granted);
    EXPECT_EQ(std::ssize(viewer.got<wire::FrameData>()), granted);
  }
}

TEST(MatchLimits, SpectatorsCannotLockAPlayerOutAndRefusalsDoNotFloodTheLog) {
  Simulation simulation(limited_by({.max_clients = 1}));
  for (int spectator = 0; spectator < 50; ++spectator) simulation.add_thin_client();
  const Node& player = simulation.add_thin_client({.seats = {"red"}});
  simulation.run_for(100ms);
  EXPECT_EQ(player.closed_for, std::nullopt);
  EXPECT_EQ(simulation.lines_logged(), 1 + 2 + 10);  // the start, the joins and the refusals
}

TEST(MatchLimits, AFoggedSeatsTargetsMayCostOnlySoMuchInOneTick) {
  Simulation simulation({.settings = {.wait_for = 9}, .scenario = R"(
types.tent = { radius_cm = 40, sight_cm = 100000 }
types.mole = { radius_cm = 40, sight_cm = 1 }
regiments = [{ team = "red", type = "mole", at_cm = [900000, 0] },
             { team = "blue", type = "tent", at_cm = [0, 0], size = [40, 25] }])"});
  Node& red = simulation.add_thin_client({.seats = {"red"}});
  sim::Order attack = move_order({sim::Uid{1}});
  attack.kind = sim::OrderKind::kAttackUnit;
  attack.target = sim::Uid{2};
  for (std::uint32_t i = 0; i < 68; ++i) simulation.say(red, submission(kRed, i, attack));
  simulation.run_for(100ms);
  // Each looks at blue's thousand three times over.
  EXPECT_EQ(red.got<wire::OrderResult>().at(66).refusal, wire::OrderRefusal::kNotVisible);
  EXPECT_EQ(red.got<wire::OrderResult>().at(67).refusal, wire::OrderRefusal::kTooMany);
}

class Overload : public ::testing::Test {
 protected:
  // Each change that the client was told of.
  std::vector<Load> loads_told() const {
    std::vector<Load> loads;
    for (const wire::MatchStatus& status : peer.got<wire::MatchStatus>()) {
      if (loads.empty() || loads.back() != status.load) loads.push_back(status.load);
    }
    return loads;
  }

  Simulation simulation{{.step = 1ms}};
  Node& peer = simulation.add_peer();
};

TEST_F(Overload, OneHitchIsMadeUpAndChangesNothing) {
  simulation.run_for(1s);
  simulation.set_cost(2s);
  simulation.run_for(40ms);
  simulation.set_cost(15ms);
  simulation.run_for(9s - 40ms);
  EXPECT_EQ(simulation.tick(), 299);
  EXPECT_THAT(loads_told(), ::testing::ElementsAre(Load::kNormal));
}

TEST_F(Overload, FramesAreShedFirstAndTheMatchKeepsItsSpeedIfThatIsEnough) {
  simulation.set_cost(20ms, 20ms);
  simulation.run_for(5s);
  EXPECT_THAT(loads_told(), ::testing::ElementsAre(Load::kNormal, Load::kSheddingFrames));
  EXPECT_GE(simulation.tick(), 148);
  const auto last = simulation.ticks().end();
  EXPECT_EQ(std::count_if(last - 30, last, [](const TickDone& tick) { return tick.is_shown; }), 10);
}

TEST_F(Overload, ThenItSlowsEvenlySkipsNoTickAndRecovers) {
  simulation.set_cost(60ms);
  simulation.run_for(5s);
  const wire::MatchStatus slowed = peer.peer->status().value();
  EXPECT_NEAR(slowed.speed_percent, 50, 2);
  const Duration period = Duration(100s) / (30 * slowed.speed_percent);
  simulation.run_to_tick(simulation.tick() + 1);
  for (int tick = 0; tick < 40; ++tick) {
    const Instant before = simulation.now();
    simulation.run_to_tick(simulation.tick() + 1);
    EXPECT_LT(std::chrono::abs(simulation.now() - before - period), 2ms);
  }
  EXPECT_EQ(simulation.match().status().late_ticks, slowed.late_ticks);

  simulation.set_cost(5ms);
  simulation.run_for(10s);
  EXPECT_THAT(loads_told(),
              ::testing::ElementsAre(Load::kNormal, Load::kSheddingFrames, Load::kSlowed,
                                     Load::kSheddingFrames, Load::kNormal));
  const auto checked = peer.saw<client::TickChecked>();
  EXPECT_EQ(raw(checked.back().tick) + 1, std::ssize(checked));
}

}  // namespace
}  // namespace phalanx::match::testing
