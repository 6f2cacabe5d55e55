#include <gmock/gmock.h>

#include "protocol/replay/evidence.h"
#include "protocol/replay/explanation.h"
#include "tests/protocol/replay/recorded_match.h"

namespace phalanx::replay {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Bundle : public RecordedMatch {
 protected:
  // As a verifier whose world went wrong on `tick` writes it, and another machine reads it.
  DesyncBundle after_fault(std::int32_t tick, std::int32_t key, const std::string& field) {
    sim::World world = world_at(tick);
    must(world.inject_fault(key, field));
    Reader reader = must(Reader::open(path));
    return must(
        read_bundle(must(write_bundle(scratch.path("new"), must(bundle_against(reader, world))))));
  }

  static Explanation explained(DesyncBundle bundle) {
    recover_missing_state(bundle, {});
    return explain(bundle.expected, bundle.actual, bundle.scenario, 5);
  }
};

TEST_F(Bundle, HoldsTheStateOfTheTickThatDifferedAndTheWayToIt) {
  const DesyncBundle bundle = after_fault(15, 4, "health");
  sim::World faulty = world_at(15);
  must(faulty.inject_fault(4, "health"));
  EXPECT_EQ(raw(bundle.tick), 15);
  EXPECT_TRUE(bundle.actual.state == faulty.snapshot());
  EXPECT_EQ(bundle.expected.hashes, world_at(15).hashes());
  EXPECT_EQ(bundle.expected.build, "a build");
  EXPECT_THAT(bundle.actual.build, HasSubstr("phalanx"));
  EXPECT_TRUE(bundle.checkpoint == world_at(10).snapshot());
  ASSERT_EQ(bundle.inputs.size(), 5U);
  EXPECT_TRUE(bundle.inputs[3] == scripted_input(sim::Tick{14}));
}

TEST_F(Bundle, NamesTheUnitTheFieldBothValuesAndTheCellOnAnyTick) {
  for (const std::int32_t tick : {0, 5, 10, 11, 25}) {
    const sim::World world = world_at(tick);
    const sim::Units& units = world.state().units;
    const sim::Slot first{0};
    const std::int32_t uid = raw(units.uid(first));
    const Explanation explanation = explained(after_fault(tick, uid, "health"));
    const sim::Difference expected{"units", uid, "health", units.health[first],
                                   units.health[first] + 1};
    EXPECT_TRUE(explanation.fields == std::vector{expected}) << tick;
    EXPECT_EQ(explanation.cell, world.cell_at(units.position[first]));
  }
}

TEST_F(Bundle, NamesEveryFieldOfAUnit) {
  const sim::World world = world_at(0);
  for (const sim::Column* column : world.state().units.columns().subspan(1)) {
    const Explanation explanation = explained(after_fault(3, 4, column->name()));
    ASSERT_EQ(explanation.fields.size(), 1U) << column->name();
    EXPECT_EQ(explanation.fields[0].field, column->name());
  }
}

TEST_F(Bundle, NamesAGlobalFieldWithoutACell) {
  const Explanation explanation = explained(after_fault(5, 1, "globals.last_uid"));
  EXPECT_TRUE(
      (explanation.fields == std::vector<sim::Difference>{{"globals", 1, "last_uid", 18, 19}}));
  EXPECT_EQ(explanation.cell, std::nullopt);
}

TEST_F(Bundle, ADifferenceInTheGridAloneNamesTheCellAndBothLists) {
  const Explanation explanation = explained(after_fault(5, 4, "grid"));
  const CellDifference members = explanation.members.value_or(CellDifference{});
  EXPECT_TRUE(explanation.fields.empty());
  EXPECT_EQ(explanation.cell, members.cell);
  EXPECT_THAT(members.a, Contains(sim::Uid{4}));
  EXPECT_THAT(members.b, Not(Contains(sim::Uid{4})));
}

TEST_F(Bundle, ASideIsNeverGivenAStateThatLacksItsHashes) {
  DesyncBundle bundle = after_fault(5, 4, "health");
  bundle.expected.hashes.state ^= 1;
  recover_missing_state(bundle, {});
  EXPECT_FALSE(bundle.expected.state.has_value());
}

TEST_F(Bundle, StaysInItsDirectoryAndReplacesNoOther) {
  DesyncBundle bundle = after_fault(5, 4, "health");
  bundle.actual.name = "../up";
  EXPECT_EQ(must(write_bundle(scratch.path("d"), bundle)), scratch.path("d/desync-5-___up.phxd"));
  EXPECT_EQ(must(write_bundle(scratch.path("d"), bundle)), scratch.path("d/desync-5-___up-2.phxd"));
  EXPECT_THAT(message_of(write_bundle(path, bundle)), HasSubstr("cannot create"));
}

}  // namespace
}  // namespace phalanx::replay
