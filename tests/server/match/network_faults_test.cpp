#include <gtest/gtest.h>

#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using wire::GoodbyeReason;

// Its snapshot is several chunks long, and its ticks are few.
constexpr const char* kLargeSlowCamp = R"(
tick_rate_hz = 1
types.tent = { radius_cm = 40 }
regiments = [{ team = "red", type = "tent", at_cm = [0, 0], size = [250, 200], spacing_cm = 200, jitter_cm = 50 }]
)";

class EitherPacing : public ::testing::TestWithParam<wire::Pace> {};

INSTANTIATE_TEST_SUITE_P(Network, EitherPacing,
                         ::testing::Values(wire::Pace::kRealtime, wire::Pace::kLockstep));

TEST_P(EitherPacing, APlayerThatVanishesIsDroppedAndAllLearnOfItOnOneTick) {
  Simulation simulation({.settings = {.pace = GetParam(), .wait_for = 3}});
  Node& red = simulation.add_peer({.seats = {"red"}});
  const Node& near = simulation.add_peer();
  Node& far = simulation.add_peer();
  far.down.extra_delay = 300ms;
  simulation.run_to_tick(5);
  red.is_frozen = true;
  simulation.run_for(9s);
  EXPECT_EQ(red.closed_for, std::nullopt);
  const std::int32_t tick = simulation.tick();
  simulation.run_for(3s);

  EXPECT_EQ(red.closed_for, GoodbyeReason::kHeartbeatTimeout);
  EXPECT_GT(simulation.tick(), tick);
  ASSERT_EQ(near.saw<client::SeatVacated>().size(), 1U);
  EXPECT_EQ(near.saw<client::SeatVacated>()[0].tick, far.saw<client::SeatVacated>().at(0).tick);
}

TEST_P(EitherPacing, AStalledDownloadBlocksNeitherPlayNorOtherJoins) {
  Simulation simulation(
      {.settings = {.pace = GetParam(), .wait_for = 1, .limits = {.stall_timeout = 5s}}});
  simulation.add_peer({.seats = {"red"}});
  simulation.run_to_tick(5);
  Node& stalled = simulation.add_peer({.seats = {"blue"}});
  stalled.down.stalled_until = simulation.now() + 1h;
  simulation.run_for(1s);
  const Node& other = simulation.add_peer();
  simulation.run_for(3s);
  EXPECT_GT(simulation.tick(), 60);
  EXPECT_GT(other.saw<client::TickChecked>().size(), 40U);

  simulation.run_for(2s);
  EXPECT_EQ(stalled.closed_for, GoodbyeReason::kStalled);
  EXPECT_EQ(other.closed_for, std::nullopt);
}

TEST(Network, APeerThatStopsReadingDelaysNoTickAndIsSentOnlySoMuch) {
  Simulation simulation({.settings = {.wait_for = 2, .limits = {.stall_timeout = 1h}}});
  Node& deaf = simulation.add_peer({.seats = {"red"}});
  const Node& sound = simulation.add_peer({.seats = {"blue"}});
  simulation.run_to_tick(30);
  deaf.down.stalled_until = simulation.now() + 40s;
  simulation.run_for(45s);

  EXPECT_EQ(simulation.tick(), 30 + 45 * 30);
  EXPECT_EQ(simulation.match().status().late_ticks, 0U);
  EXPECT_EQ(sound.closed_for, std::nullopt);
  EXPECT_LE(deaf.got<wire::SealedTick>().size(), 31U + Peers::kFeedWindowTicks);
  EXPECT_EQ(deaf.got<wire::Goodbye>().at(0).reason, GoodbyeReason::kTooFarBehind);
}

TEST(Network, ASlowDownloadIsNotChargedToTheLagLimit) {
  Simulation simulation(
      {.settings = {.limits = {.stall_timeout = 3s, .max_lag = 2s}}, .scenario = kLargeSlowCamp});
  Node& joiner = simulation.add_peer();
  joiner.down.time_per_byte = 25us;
  simulation.run_until([&] { return !joiner.events.empty() || joiner.closed_for; });
  EXPECT_GT(simulation.tick(), 4);
  simulation.run_for(1s);
  EXPECT_GT(joiner.got<wire::SnapshotChunk>().size(), 2U);
  EXPECT_EQ(joiner.closed_for, std::nullopt);
  EXPECT_GE(raw(joiner.saw<client::TickChecked>().back().tick), simulation.tick() - 1);
}

TEST(Network, ALateJoinerStartsFromTheTickItCameInAndNotFromTheStart) {
  Simulation simulation;
  simulation.run_to_tick(200);
  const Node& late = simulation.add_peer();
  simulation.run_for(1s);
  const auto checked = late.saw<client::TickChecked>();
  EXPECT_EQ(checked.front().tick, sim::Tick{200});
  EXPECT_EQ(checked.back().hashes, simulation.ticks().at(raw(checked.back().tick) - 1).hashes);
}

TEST(Network, NoTickIsPassedUncheckedWhenItsHashGoesMissing) {
  Simulation simulation({.settings = {.wait_for = 1}});
  Node& peer = simulation.add_peer();
  peer.up.tamper = [](wire::Message& message) {
    const auto* report = std::get_if<wire::HashReport>(&message);
    return report == nullptr || report->tick != 10;
  };
  simulation.run_to_tick(20);
  EXPECT_EQ(peer.closed_for, GoodbyeReason::kBadMessage);
}

TEST(Network, APeerLeavesRatherThanLoadADamagedSnapshot) {
  Simulation simulation;
  Node& peer = simulation.add_peer();
  peer.down.tamper = [](wire::Message& message) {
    if (auto* chunk = std::get_if<wire::SnapshotChunk>(&message)) chunk->data.at(0) ^= 1;
    return true;
  };
  simulation.run_for(1s);
  EXPECT_EQ(peer.peer->goodbye().value().reason, GoodbyeReason::kBadMessage);
  EXPECT_EQ(peer.closed_for, GoodbyeReason::kConnectionLost);
  EXPECT_TRUE(peer.events.empty());
}

// Its frames are many kilobytes each.
constexpr const char* kMarchingCrowd = R"(
types.walker = { radius_cm = 40 }
[[regiments]]
team = "red"
type = "walker"
at_cm = [0, 0]
size = [8, 8]
order = { kind = "move", to_cm = [90000, 0], pathfind = false }
)";

TEST(Network, AViewerThatStopsReadingAloneLosesFramesAndThenSeesThePresent) {
  Simulation simulation;
  Node& deaf = simulation.add_viewer();
  const Node& sound = simulation.add_viewer();
  simulation.run_for(1s);
  const std::size_t frames_before = deaf.got<wire::FrameData>().size();
  deaf.down.stalled_until = simulation.now() + 5s;
  simulation.run_for(5s + 200ms);

  EXPECT_EQ(simulation.match().status().late_ticks, 0U);
  EXPECT_GT(sound.got<wire::FrameData>().size(), 120U);
  EXPECT_LE(deaf.got<wire::FrameData>().size(), frames_before + 10);
  EXPECT_GE(deaf.thin->picture().header.tick + 3, sound.thin->picture().header.tick);
}

TEST(Network, FramesDoNotGoStaleOnALineThatIsTooSlowForThem) {
  Simulation simulation({.scenario = kMarchingCrowd});
  Node& viewer = simulation.add_viewer({.subscription = {.encoding = frames::Encoding::kPlain}});
  simulation.run_until([&] { return viewer.got<wire::FrameData>().size() == 3; });
  // Five frames a second fit, of the twenty that it asks for.
  const auto frame_bytes = std::ssize(viewer.got<wire::FrameData>().back().payload);
  viewer.down.time_per_byte = Duration(200ms) / frame_bytes;
  simulation.run_for(5s);

  std::int32_t worst_ticks = 0;
  viewer.draw = [&] {
    const auto shown = static_cast<std::int32_t>(viewer.thin->picture().header.tick);
    worst_ticks = std::max(worst_ticks, simulation.tick() - shown);
  };
  simulation.run_for(5s);
  // A window that was always full would be 8 frames long, and the picture 54 ticks old.
  EXPECT_LT(worst_ticks, 40);
}

TEST(Network, ASlowPeersHashesAreCheckedHoweverLateTheyCome) {
  Simulation simulation({.settings = {.wait_for = 1}});
  Node& slow = simulation.add_peer({.fault = client::Fault{sim::Tick{40}, 1, "health"}});
  simulation.run_to_tick(30);
  slow.down.stalled_until = simulation.now() + 25s;
  simulation.run_for(27s);
  ASSERT_EQ(simulation.desyncs().size(), 1U);
  EXPECT_EQ(simulation.desyncs()[0].report.tick, 40U);
  EXPECT_EQ(slow.saw<wire::DesyncReport>().at(0).field, "health");
}

TEST(Network, BytesThatComeOneAtATimeOrAllAtOnceMakeTheSameMatch) {
  const auto last_hashes = [](std::size_t max_read_bytes) {
    Simulation simulation({.settings = {.wait_for = 1, .last_tick = sim::Tick{40}},
                           .weather = {.max_read_bytes = max_read_bytes}});
    const Node& red =
        simulation.add_peer({.seats = {"red"}, .give_orders = [](const sim::World& world) {
                               return std::vector<client::TimedOrder>{
                                   {{}, {kRed, move_order({sim::Uid{1}}, raw(world.tick()))}}};
                             }});
    simulation.run_to_the_end();
    return red.saw<client::TickChecked>().at(40).hashes;
  };
  EXPECT_EQ(last_hashes(1), last_hashes(1 << 20));
}

}  // namespace
}  // namespace phalanx::match::testing
