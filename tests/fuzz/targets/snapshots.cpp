// An input is a byte that picks a battle, a byte that picks a form, and a snapshot in that form.
#include <algorithm>
#include <array>

#include "protocol/lockstep/compression.h"
#include "tests/fuzz/targets/battles.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

enum SnapshotForm : std::uint8_t {
  kAsSent,
  kUncompressed,
  // Changes to a real snapshot, each within its field's bounds: the way to states that pass every
  // check, yet that no match would reach.
  kEdits,
  kFormCount,
};

constexpr std::size_t kEditBytes = 8;

// Each battle at a tick when missiles fly and orders are queued.
const std::vector<sim::World>& worlds_in_progress() {
  static const std::vector<sim::World> worlds = [] {
    constexpr int kTicks = 64;
    std::vector<sim::World> stepped;
    for (const config::LoadedScenario& battle : fixture_battles()) {
      stepped.push_back(sim::World::create(battle.scenario).value());
      for (int tick = 0; tick < kTicks; ++tick) stepped.back().step();
    }
    return stepped;
  }();
  return worlds;
}

std::int32_t choose_value(Choices& choices, std::int64_t present, sim::Range bounds) {
  const std::uint32_t kind = choices.take(1);
  const std::int64_t any = static_cast<std::int32_t>(choices.take(4));
  const std::int64_t few = any & 7;
  const std::array values{any, few, present + few - 4, bounds.min + few / 4, bounds.max - few / 4};
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(values.at(kind % values.size()), bounds.min, bounds.max));
}

sim::Snapshot edited_snapshot(const sim::State& state, Choices choices) {
  // With the empty tables and the columns of zeros that a real one leaves out.
  sim::Snapshot snapshot;
  const auto tables = state.tables();
  for (const sim::Table* table : tables) {
    snapshot.tables.push_back({table->name(), {}});
    for (const sim::Column* column : table->columns()) {
      snapshot.tables.back().columns.push_back(
          {column->name(), {column->values().begin(), column->values().end()}});
    }
  }
  while (choices.rest().size() >= kEditBytes) {
    const std::size_t table = choices.take(1) % tables.size();
    std::vector<sim::SnapshotColumn>& columns = snapshot.tables[table].columns;
    const std::size_t column = choices.take(1) % columns.size();
    const std::size_t rows = columns.front().values.size();
    const std::size_t row = choices.take(1) % (rows + 1);
    if (row == rows) {
      for (sim::SnapshotColumn& each : columns)
        each.values.push_back(rows ? each.values.back() : 0);
      std::int32_t& key = columns.front().values.back();
      key = std::min(key, sim::bounds::kId.max - 1) + 1;
    }
    std::int32_t& value = columns[column].values[row];
    value = choose_value(choices, value, tables[table]->columns()[column]->bounds());
  }
  return snapshot;
}

lockstep::Decoded<sim::Snapshot> snapshot_from(Choices choices, const sim::State& base) {
  constexpr std::size_t kMaxBytes = std::size_t{16} << 20;
  switch (choices.take(1) % kFormCount) {
    case kAsSent:
      return lockstep::decode_snapshot(choices.rest(), kMaxBytes);
    case kUncompressed:
      return lockstep::decode_snapshot(lockstep::compress(choices.rest()), kMaxBytes);
    default:
      return edited_snapshot(base, choices);
  }
}

bool run_snapshot(Input input) {
  constexpr int kTicks = 8;
  Choices choices(input);
  const std::size_t index = choices.take(1) % fixture_battles().size();
  const config::LoadedScenario& battle = fixture_battles()[index];
  const auto snapshot = snapshot_from(choices, worlds_in_progress()[index].state());
  if (!snapshot) return false;
  auto world = sim::World::restore(battle.scenario, *snapshot);
  if (!world) return false;
  exercise(*world, battle.presentation, kTicks);
  return true;
}

std::vector<Bytes> make_snapshot_seeds() {
  std::vector<Bytes> seeds;
  std::uint8_t battle = 0;
  for (const sim::World& world : worlds_in_progress()) {
    const auto add = [&](std::uint8_t form, Bytes bytes) {
      bytes.insert(bytes.begin(), {battle, form});
      seeds.push_back(std::move(bytes));
    };
    const Bytes sent = lockstep::encode_snapshot(world.snapshot());
    add(kAsSent, sent);
    add(kUncompressed, lockstep::decompress(sent, lockstep::kMaxSnapshotBytes).value());
    // For each table with rows, an edit that adds nothing to its first value.
    const auto tables = world.state().tables();
    for (std::size_t table = 0; table < tables.size(); ++table) {
      if (tables[table]->size() == 0) continue;
      add(kEdits, {static_cast<std::uint8_t>(table), 1, 0, 2, 4, 0, 0, 0});
    }
    ++battle;
  }
  return seeds;
}

}  // namespace

const Target kSnapshots{"snapshots", run_snapshot, make_snapshot_seeds};

}  // namespace phalanx::fuzz
