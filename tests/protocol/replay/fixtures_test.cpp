#include <gmock/gmock.h>

#include "protocol/replay/comparison.h"
#include "protocol/replay/explanation.h"
#include "tests/protocol/replay/recorded_match.h"

// These files were written by an earlier build and are never written again: every release must
// open them. Nothing here simulates, so a new rules version does not touch these tests.
namespace phalanx::replay {
namespace {

TEST(Fixtures, ARecordingOfVersion1StillOpens) {
  Reader reader = must(Reader::open("tests/fixtures/formats/recording_v1.phx"));
  const sim::Scenario& scenario = reader.header().scenario;
  EXPECT_EQ(reader.warning(), std::nullopt);
  EXPECT_EQ(scenario.name, "skirmish");
  EXPECT_EQ(scenario.time_limit_ticks, 3'600);
  EXPECT_EQ(scenario.victory.at_time_limit, sim::TimeLimitRule::kMostHealth);
  EXPECT_EQ(scenario.regiments.at(2).at_subcm, (sim::Vec2{sim::bounds::cm(2'600), 0}));
  EXPECT_EQ(scenario.type(scenario.regiments.at(2).type).name, "archer");

  const TickRecord first = must(reader.next_tick()).value_or(TickRecord{});
  EXPECT_EQ(first.input.orders.at(0).order.kind, sim::OrderKind::kAttackMove);

  const Checkpoint checkpoint = must(reader.seek(sim::Tick{19})).value_or(Checkpoint{});
  EXPECT_EQ(raw(checkpoint.tick), 10);
  EXPECT_THAT(checkpoint.snapshot.tables.at(0).columns.at(0).values,
              testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12));

  const std::vector<HashedTick> log = must(read_hash_log("tests/fixtures/formats/hashes.log"));
  EXPECT_EQ(log.size(), 26U);
  EXPECT_TRUE(must(read_recorded_hashes(reader)) == log);
}

TEST(Fixtures, ADesyncBundleOfVersion1StillOpens) {
  const DesyncBundle bundle = must(read_bundle("tests/fixtures/formats/desync_v1.phxd"));
  EXPECT_EQ(raw(bundle.tick), 20);
  EXPECT_EQ(bundle.actual.name, "restored");
  EXPECT_EQ(bundle.scenario.extensions.at(0).name, "flawed");
  EXPECT_EQ(raw(bundle.inputs.at(0).tick), 20);
  EXPECT_FALSE(bundle.expected.cells.empty());
  const Explanation explanation = explain(bundle.expected, bundle.actual, bundle.scenario, 5);
  EXPECT_TRUE((explanation.fields == std::vector<sim::Difference>{{"units", 5, "mood", 20, 1}}));
}

}  // namespace
}  // namespace phalanx::replay
