#include <gmock/gmock.h>

#include <random>
#include <set>

#include "sim/state/diff.h"
#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

using testing::HasSubstr;

// At this tick every table of every_mechanic() has rows.
constexpr int kBusyTick = 100;

std::vector<std::int32_t>& column_of(Snapshot& snapshot, const std::string& table,
                                     const std::string& name) {
  auto& columns = std::ranges::find(snapshot.tables, table, &SnapshotTable::name)->columns;
  return std::ranges::find(columns, name, &SnapshotColumn::name)->values;
}

TEST(Table, FindsItsKeysThroughAppendsInsertsAndRemovals) {
  std::mt19937 random(5);
  const auto workers = make_thread_pool(1);
  Table table("things", "id", 100'000);
  Column twice{table, "twice", bounds::kAny};
  std::set<std::int32_t> keys;
  for (int round = 0; round < 200; ++round) {
    const auto gap = static_cast<std::int32_t>(round % 20 == 0 ? 1'000'000 : 2 + random() % 4);
    const std::int32_t between = table.last_key() + 1;
    table.append_rows(table.last_key() + gap, 3);
    table.insert_rows({&between, 1});
    for (const Slot slot : table.slots_of({between, bounds::kId.max})) {
      keys.insert(table.key()[slot]);
      twice[slot] = 2 * table.key()[slot];
    }
    const Slot gone = slot_at(random() % table.size());
    keys.erase(table.key()[gone]);
    table.remove_rows({&gone, 1}, *workers);
  }
  ASSERT_EQ(table.size(), keys.size());
  for (const std::int32_t key : keys) {
    ASSERT_EQ(twice[table.find_key(key).value()], 2 * key);
    ASSERT_EQ(table.find_key(key + 1).has_value(), keys.contains(key + 1));
  }
}

TEST(Registry, AChangeToAnyFieldChangesTheHashAndTheDiffNamesIt) {
  World world = start(every_mechanic());
  run(world, kBusyTick);
  const Snapshot before = world.snapshot();
  int fields = 0;
  for (const Table* table : world.state().tables()) {
    if (table == &world.state().routes && rules_version_under_test() > 1) continue;
    ASSERT_GT(table->size(), 0U) << table->name();
    for (const Column* column : table->columns().subspan(1)) {
      World faulty = World::restore(world.scenario(), before).value();
      const std::string field =
          (table->name() == "units" ? "" : table->name() + ".") + column->name();
      ASSERT_TRUE(faulty.inject_fault(table->last_key(), field)) << field;
      EXPECT_NE(faulty.hashes().state, world.hashes().state) << field;
      const std::int32_t value = column->values().back();
      EXPECT_THAT(diff(before, faulty.snapshot(), 10),
                  testing::ElementsAre(Difference{table->name(), table->last_key(), column->name(),
                                                  value, value + 1}));
      ++fields;
    }
  }
  EXPECT_GT(fields, 80);
}

TEST(Registry, AMissingRowAndAFaultInTheGridAloneAreToldApart) {
  const World world = start(every_mechanic());
  World lacking = start(every_mechanic());
  ASSERT_TRUE(lacking.inject_fault(7, "uid"));
  EXPECT_THAT(diff(world.snapshot(), lacking.snapshot(), 10),
              testing::ElementsAre(Difference{"units", 7, "uid", 7, std::nullopt}));

  World misfiled = start(every_mechanic());
  ASSERT_TRUE(misfiled.inject_fault(7, "grid"));
  EXPECT_EQ(misfiled.hashes().state, world.hashes().state);
  EXPECT_NE(misfiled.hashes().grid, world.hashes().grid);
  EXPECT_THAT(misfiled.inject_fault(7, "helth").error(), HasSubstr("helth"));
  EXPECT_THAT(misfiled.inject_fault(999'999, "health").error(), HasSubstr("999999"));
}

TEST(Registry, PartialHashesAddUpToTheWhole) {
  World world = start(every_mechanic());
  run(world, 30);
  std::uint64_t sum = 0;
  ASSERT_GT(world.state().units.last_key(), kKeysPerDigest);
  for (const Table* table : world.state().tables()) {
    sum += hash_rows(*table, {1, kKeysPerDigest - 1}) +
           hash_rows(*table, {kKeysPerDigest, bounds::kId.max});
  }
  EXPECT_EQ(sum, world.hashes().state);
  const Rect all = bounds::kWorld;
  EXPECT_EQ(world.grid_hash_of({all.min, {-1, all.max.y}}) +
                world.grid_hash_of({{0, all.min.y}, all.max}),
            world.hashes().grid);
}

TEST(Registry, AFieldOfZerosAddsNothingToTheHash) {
  Table plain("things", "id", 10);
  Table extended("things", "id", 10);
  Column extra{extended, "extra", bounds::kAny};
  plain.append_rows(1, 3);
  extended.append_rows(1, 3);
  EXPECT_EQ(hash_rows(extended, bounds::kAny), hash_rows(plain, bounds::kAny));
  extra[Slot{1}] = 1;
  EXPECT_NE(hash_rows(extended, bounds::kAny), hash_rows(plain, bounds::kAny));
}

TEST(Snapshot, OneThatBreaksARuleIsRefusedWithTheCause) {
  const World world = start(every_mechanic());
  const auto refusal = [&](const std::string& table, const std::string& column,
                           std::int32_t value) {
    Snapshot snapshot = world.snapshot();
    column_of(snapshot, table, column).back() = value;
    const auto restored = World::restore(world.scenario(), snapshot);
    return restored ? "accepted" : restored.error();
  };
  EXPECT_THAT(refusal("units", "position_x", 1 << 30), HasSubstr("position_x"));
  EXPECT_THAT(refusal("units", "type", 200), HasSubstr("units.type"));
  EXPECT_THAT(refusal("units", "uid", 1), HasSubstr("rising"));
  EXPECT_THAT(refusal("globals", "last_uid", 1), HasSubstr("units.uid"));
  EXPECT_THAT(refusal("obstacles", "pattern", 9), HasSubstr("obstacles.pattern"));

  Snapshot short_column = world.snapshot();
  column_of(short_column, "units", "health").pop_back();
  EXPECT_THAT(World::restore(world.scenario(), short_column).error(), HasSubstr("health"));
  EXPECT_THAT(World::restore(world.scenario(), {}).error(), HasSubstr("globals"));
}

TEST(Snapshot, AnyThatIsAcceptedStepsToAnotherThatIs) {
  World world = start(every_mechanic());
  run(world, kBusyTick);
  const std::vector<const Table*> tables = world.state().tables();
  std::mt19937 random(6);
  int accepted = 0;
  for (int round = 0; round < 150; ++round) {
    Snapshot snapshot = world.snapshot();
    SnapshotTable& table = snapshot.tables[random() % snapshot.tables.size()];
    const Table& live = **std::ranges::find(tables, table.name, &Table::name);
    for (const Column* column : live.columns().subspan(1)) {
      const auto copy = std::ranges::find(table.columns, column->name(), &SnapshotColumn::name);
      if (copy == table.columns.end() || random() % 4 != 0 || column->name() == "tick") continue;
      copy->values[round % live.size()] =
          random() % 2 == 0 ? column->bounds().min : column->bounds().max;
    }
    auto restored = World::restore(world.scenario(), snapshot);
    if (!restored) continue;
    ++accepted;
    run(*restored, 3);
    const auto again = World::restore(world.scenario(), restored->snapshot());
    ASSERT_TRUE(again) << round << ": " << again.error();
  }
  EXPECT_GT(accepted, 50);
}

}  // namespace
}  // namespace phalanx::sim
