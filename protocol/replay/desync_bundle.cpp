#include "protocol/replay/desync_bundle.h"

#include <algorithm>
#include <filesystem>

#include "protocol/replay/build_info.h"
#include "protocol/replay/payloads.h"
#include "protocol/replay/records.h"

namespace phalanx::replay {
namespace {

using lockstep::Decoded;
using StoredBytes = flatbuffers::Vector<std::uint8_t>;

flatbuffers::Offset<StoredBytes> write_state(lockstep::Builder& builder,
                                             const std::optional<sim::Snapshot>& state) {
  if (!state) return {};
  return builder.CreateVector(lockstep::encode_snapshot(*state));
}

Decoded<std::optional<sim::Snapshot>> read_state(const StoredBytes* stored) {
  if (stored == nullptr) return std::nullopt;
  Decoded<sim::Snapshot> state = lockstep::decode_snapshot(read_bytes(stored));
  if (!state) return tl::unexpected(state.error());
  return std::move(*state);
}

flatbuffers::Offset<fb::replay::DesyncSide> write_side(lockstep::Builder& builder,
                                                       const DesyncSide& side) {
  const auto name = builder.CreateString(side.name);
  const auto build = builder.CreateString(side.build);
  const auto state = write_state(builder, side.state);
  const auto cells = lockstep::write_cells(builder, side.cells);
  const fb::rules::Hashes hashes = lockstep::write_hashes(side.hashes);
  return fb::replay::CreateDesyncSide(builder, name, build, &hashes, state, cells);
}

Decoded<DesyncSide> read_side(const fb::replay::DesyncSide& table) {
  auto state = read_state(table.snapshot());
  if (!state) return tl::unexpected(state.error());
  auto cells = lockstep::read_cells(*table.cells());
  if (!cells) return tl::unexpected(cells.error());
  return DesyncSide{.name = read_text(table.name()),
                    .build = read_text(table.build()),
                    .hashes = lockstep::read_hashes(*table.hashes()),
                    .state = std::move(*state),
                    .cells = std::move(*cells)};
}

Decoded<DesyncBundle> decode_bundle(const Record& record) {
  const auto* table = lockstep::verified_root<fb::replay::DesyncBundle>(record.payload);
  if (table == nullptr) return tl::make_unexpected("the bundle is malformed");
  auto scenario = lockstep::read_scenario(*table->scenario());
  if (!scenario) return tl::unexpected(scenario.error());
  auto expected = read_side(*table->expected());
  if (!expected) return tl::unexpected(expected.error());
  auto actual = read_side(*table->actual());
  if (!actual) return tl::unexpected(actual.error());
  auto checkpoint = read_state(table->checkpoint());
  if (!checkpoint) return tl::unexpected(checkpoint.error());
  auto inputs = lockstep::read_tick_inputs(*table->inputs(), *scenario);
  if (!inputs) return tl::unexpected(inputs.error());
  return DesyncBundle{.scenario = std::move(*scenario),
                      .tick = record.head.tick,
                      .expected = std::move(*expected),
                      .actual = std::move(*actual),
                      .checkpoint = std::move(*checkpoint),
                      .inputs = std::move(*inputs)};
}

// A peer chooses its own name.
std::string harmless_in_file_name(const std::string& name) {
  constexpr std::size_t kMaxLength = 40;
  std::string kept = name.substr(0, kMaxLength);
  const auto is_harmful = [](char c) {
    return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9');
  };
  std::replace_if(kept.begin(), kept.end(), is_harmful, '_');
  return kept;
}

}  // namespace

DesyncSide capture_side(std::string name, const sim::World& world) {
  return {.name = std::move(name),
          .build = describe_build(world.simd_level()),
          .hashes = world.hashes(),
          .state = world.snapshot(),
          .cells = world.occupied_cells(sim::bounds::kWorld)};
}

Bytes encode_bundle(const DesyncBundle& bundle) {
  lockstep::Builder builder;
  const auto scenario = lockstep::write_scenario(builder, bundle.scenario);
  const auto expected = write_side(builder, bundle.expected);
  const auto actual = write_side(builder, bundle.actual);
  const auto checkpoint = write_state(builder, bundle.checkpoint);
  const auto inputs = lockstep::write_tick_inputs(builder, bundle.inputs);
  const auto root =
      fb::replay::CreateDesyncBundle(builder, scenario, expected, actual, checkpoint, inputs);
  return encode_file(FileKind::kDesyncBundle, RecordKind::kBundle, bundle.tick,
                     lockstep::finish_buffer(builder, root));
}

Result<std::string> write_bundle(const std::string& directory, const DesyncBundle& bundle) {
  std::error_code ignored;  // opening the file reports it
  std::filesystem::create_directories(directory, ignored);
  const std::string name = "desync-" + std::to_string(raw(bundle.tick)) + "-" +
                           harmless_in_file_name(bundle.actual.name);
  const std::string stem = (std::filesystem::path(directory) / name).string();

  // The daemon and a peer may be writing to one directory, so only opening can claim a name.
  for (int attempt = 1;; ++attempt) {
    const std::string path = stem + (attempt > 1 ? "-" + std::to_string(attempt) : "") + ".phxd";
    Result<OutputFile> file = OutputFile::open(path, OutputFile::IfExists::kRefuse);
    if (file) {
      return file->write(encode_bundle(bundle)).and_then([&] { return file->close(); }).map([&] {
        return std::string(path);
      });
    }
    if (file.error().kind == Error::Kind::kIo) return tl::unexpected(file.error());
  }
}

Result<DesyncBundle> read_bundle(const std::string& path) {
  Result<RecordFile> records = RecordFile::open(path, FileKind::kDesyncBundle);
  if (!records) return tl::unexpected(records.error());
  const Result<Record> record = records->read_first(RecordKind::kBundle);
  if (!record) return tl::unexpected(record.error());
  Decoded<DesyncBundle> bundle = decode_bundle(*record);
  if (!bundle) return bad_file(path, "this build cannot use it: " + bundle.error());
  return std::move(*bundle);
}

}  // namespace phalanx::replay
