#include <gmock/gmock.h>

#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"
#include "protocol/replay/desync_bundle.h"
#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

using ::testing::HasSubstr;
using wire::GoodbyeReason;

constexpr sim::Tick kFaultTick{40};

client::PeerOptions faulty(std::int32_t key, std::string field) {
  return {.name = "faulty", .fault = client::Fault{kFaultTick, key, std::move(field)}};
}

DesyncFound await_desync(Simulation& simulation) {
  simulation.run_until([&] { return !simulation.desyncs().empty() || simulation.tick() > 2000; });
  return simulation.desyncs().at(0);
}

// Changes the orders that one peer is told of, from some tick on.
void mislead(Node& peer, const sim::Scenario& scenario,
             const std::function<void(sim::TickInput&)>& change) {
  peer.down.tamper = [&scenario, change](wire::Message& message) {
    if (auto* sealed = std::get_if<wire::SealedTick>(&message)) {
      sim::TickInput input = lockstep::decode_tick_input(sealed->payload, scenario).value();
      change(input);
      sealed->payload = lockstep::encode_tick_input(input);
    }
    return true;
  };
}

TEST(Desync, BothSidesLearnTheTickCellUidFieldAndBothValues) {
  Simulation simulation({.settings = {.wait_for = 1}});
  const Node& peer = simulation.add_peer(faulty(17, "health"));
  simulation.run_to_tick(raw(kFaultTick));
  const sim::World& world = simulation.world();
  const sim::Slot slot{16};
  const sim::Vec2 cell = world.cell_at(world.state().units.position[slot]);
  const std::int32_t health = world.state().units.health[slot];
  const std::string expected = "tick 40, cell (" + std::to_string(cell.x) + ", " +
                               std::to_string(cell.y) +
                               "), uid 17, field health: " + std::to_string(health) +
                               " on the server, " + std::to_string(health + 1) + " on the peer";

  simulation.run_for(2s);
  ASSERT_EQ(simulation.desyncs().size(), 1U);
  EXPECT_EQ(simulation.desyncs()[0].peer, "faulty#1");
  EXPECT_EQ(desync::describe(simulation.desyncs()[0].report), expected);
  EXPECT_EQ(desync::describe(peer.saw<wire::DesyncReport>().at(0)), expected);
}

TEST(Desync, AFaultInAnyFieldOfAUnitIsNamedAndHealed) {
  const Simulation model;
  const auto columns = model.world().state().units.columns().subspan(1);
  ASSERT_GT(columns.size(), 20U);
  for (const sim::Column* column : columns) {
    SCOPED_TRACE(column->name());
    Simulation simulation({.settings = {.wait_for = 1, .last_tick = kFaultTick + 20}});
    const Node& peer = simulation.add_peer(faulty(5, column->name()));
    simulation.run_to_the_end();
    const wire::DesyncReport& report = simulation.desyncs().at(0).report;
    EXPECT_EQ(std::tuple(report.tick, report.key, report.field),
              std::tuple(40U, 5, column->name()));
    EXPECT_EQ(peer.saw<client::TickChecked>().back().hashes, simulation.match().hashes());
    EXPECT_EQ(peer.saw<client::TickChecked>().back().tick, kFaultTick + 20);
  }
}

TEST(Desync, TheCauseIsFoundWhenTheHashArrivesTwentySecondsLate) {
  Simulation simulation({.settings = {.wait_for = 1, .limits = {.heartbeat_timeout = 1min}}});
  Node& peer = simulation.add_peer(faulty(3, "position_x"));
  simulation.run_to_tick(35);
  peer.up.stalled_until = simulation.now() + 20s;
  const DesyncFound found = await_desync(simulation);
  EXPECT_GT(simulation.tick(), 630);
  EXPECT_THAT(desync::describe(found.report), HasSubstr("uid 3, field position_x"));
  EXPECT_EQ(found.report.tick, 40U);
}

TEST(Desync, AUnitThatThePeerLacksIsNamed) {
  Simulation simulation({.settings = {.wait_for = 2}});
  Node& red = simulation.add_thin_client({.seats = {"red"}});
  simulation.say(red, submission(kRed, 0, {.kind = sim::OrderKind::kSpawn}, 20));
  mislead(simulation.add_peer(), simulation.world().scenario(),
          [](sim::TickInput& input) { input.orders.clear(); });
  const DesyncFound found = await_desync(simulation);
  EXPECT_EQ(found.report.tick, 20U);
  EXPECT_THAT(desync::describe(found.report),
              HasSubstr("uid 25, field uid: 25 on the server, missing on the peer"));
}

TEST(Desync, AProjectileAndAGlobalFieldAreNamed) {
  Simulation model;
  model.run_to_tick(raw(kFaultTick));
  const auto projectiles = model.world().state().projectiles.key().values();
  ASSERT_FALSE(projectiles.empty());

  for (const auto& [table, key, field] : {std::tuple<std::string, std::int32_t, std::string>{
                                              "projectiles", projectiles.back(), "velocity_y"},
                                          {"globals", 1, "last_uid"},
                                          {"globals", 1, "tick"}}) {
    Simulation simulation({.settings = {.wait_for = 1}});
    simulation.add_peer(faulty(key, std::string(table).append(".").append(field)));
    const wire::DesyncReport report = await_desync(simulation).report;
    EXPECT_EQ(std::tie(report.table, report.key, report.field), std::tie(table, key, field));
    EXPECT_EQ(report.peer_value, report.server_value.value_or(0) + 1);
  }
}

TEST(Desync, ADifferenceInTheGridAloneNamesTheCellAndBothListsOfUids) {
  Simulation simulation({.settings = {.wait_for = 1}});
  simulation.add_peer(faulty(8, "grid"));
  wire::DesyncReport report = await_desync(simulation).report;
  EXPECT_EQ(report.table, "");
  EXPECT_TRUE(report.cell.has_value());
  EXPECT_EQ(std::erase(report.server_uids, 8), 1U);
  EXPECT_EQ(report.server_uids, report.peer_uids);
}

TEST(Desync, TheBundleHoldsThePeersWholeWorldThoughThePeerSentOnlyAFewRows) {
  Simulation simulation({.settings = {.wait_for = 1}});
  Node& peer = simulation.add_peer(faulty(17, "position_y"));
  std::size_t rows_sent = 0;
  peer.up.tamper = [&rows_sent](wire::Message& message) {
    if (const auto* reply = std::get_if<wire::ProbeReply>(&message);
        reply && !reply->rows.empty()) {
      rows_sent = lockstep::decode_snapshot(reply->rows)->tables.at(0).columns.at(0).values.size();
    }
    return true;
  };
  const auto bundle = await_desync(simulation).bundle;
  const sim::World& held = *peer.peer->world();
  EXPECT_EQ(rows_sent, 1U);
  EXPECT_EQ(bundle->actual.state, held.snapshot());
  EXPECT_EQ(bundle->actual.cells, held.occupied_cells(sim::bounds::kWorld));

  auto world = sim::World::restore(bundle->scenario, bundle->checkpoint.value_or(sim::Snapshot{}));
  for (const sim::TickInput& input : bundle->inputs) world.value().step(input);
  EXPECT_EQ(world->snapshot(), bundle->expected.state);
  EXPECT_EQ(world->tick(), kFaultTick);
}

TEST(Desync, HealingPausesNobodyElse) {
  Simulation simulation({.settings = {.wait_for = 2}, .weather = {.job_time = 300ms}});
  const Node& sick = simulation.add_peer(faulty(1, "health"));
  const Node& sound = simulation.add_peer();
  simulation.run_to_tick(1);
  simulation.run_for(4s);
  EXPECT_EQ(simulation.tick(), 121);
  EXPECT_GE(sound.saw<client::TickChecked>().size(), 120U);
  EXPECT_EQ(sick.saw<client::Resynced>().size(), 1U);
  EXPECT_GE(sick.saw<client::TickChecked>().back().tick, sim::Tick{119});
}

TEST(Desync, APeerThatKeepsDivergingIsDroppedWithThatReason) {
  Simulation simulation;
  Node& peer = simulation.add_peer();
  mislead(peer, simulation.world().scenario(), [](sim::TickInput& input) {
    input.orders.push_back({kRed, move_order({sim::Uid{1}})});
  });
  simulation.run_for(5s);
  EXPECT_EQ(peer.closed_for, GoodbyeReason::kKeepsDiverging);
  EXPECT_EQ(simulation.desyncs().size(), 4U);
  EXPECT_FALSE(simulation.match().ending());
}

TEST(Desync, InLockstepPacingItEndsTheMatchOnThatVeryTick) {
  for (const std::int32_t last_tick : {40, 100}) {
    Simulation simulation(
        {.settings = {
             .pace = wire::Pace::kLockstep, .wait_for = 2, .last_tick = sim::Tick{last_tick}}});
    const Node& sick = simulation.add_peer(faulty(2, "position_x"));
    const Node& sound = simulation.add_peer();
    simulation.run_to_the_end();
    EXPECT_EQ(simulation.tick(), 40);
    EXPECT_EQ(simulation.match().ending().value_or(wire::MatchEnd{}).cause,
              wire::EndCause::kDesync);
    EXPECT_EQ(simulation.desyncs().at(0).report.field, "position_x");
    EXPECT_EQ(sick.closed_for, GoodbyeReason::kDesync);
    EXPECT_EQ(sound.closed_for, GoodbyeReason::kMatchOver);
  }
}

TEST(Desync, ItIsStillReportedOnceIfThePeerGoesOrAnswersNonsense) {
  const std::vector<std::function<bool(wire::ProbeReply&)>> misdeeds{
      [](wire::ProbeReply& /*reply*/) { return false; },
      [](wire::ProbeReply& reply) { return reply.hashes.push_back(1), true; },
      [](wire::ProbeReply& reply) {
        return reply.rows = {1, 2, 3}, true;
      }};
  for (const auto& misdeed : misdeeds) {
    Simulation simulation({.settings = {.wait_for = 1, .limits = {.stall_timeout = 2s}}});
    simulation.add_peer(faulty(1, "health")).up.tamper = [&misdeed](wire::Message& message) {
      auto* reply = std::get_if<wire::ProbeReply>(&message);
      return reply == nullptr || misdeed(*reply);
    };
    simulation.run_for(5s);
    ASSERT_EQ(simulation.desyncs().size(), 1U);
    EXPECT_EQ(simulation.desyncs()[0].report.tick, 40U);
    EXPECT_THAT(simulation.desyncs()[0].report.note, HasSubstr("the peer"));
  }
}

}  // namespace
}  // namespace phalanx::match::testing
