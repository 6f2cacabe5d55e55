// An input is one byte, then a recording, a desync bundle or a hash log. Unless that byte is 0, the
// checksums of the records are put right, as anyone who forges a file can do.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "protocol/replay/comparison.h"
#include "protocol/replay/explanation.h"
#include "protocol/replay/playback.h"
#include "tests/fuzz/targets/battles.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

Bytes with_right_checksums(Input file) {
  Bytes sealed(file.begin(), file.end());
  for (std::size_t at = replay::kPreambleBytes; at + replay::kRecordHeadBytes <= file.size();) {
    Choices head(file.subspan(at));
    const replay::RecordKind kind{head.take(4)};
    const sim::Tick tick{static_cast<std::int32_t>(head.take(4))};
    const Input rest = file.subspan(at + replay::kRecordHeadBytes);
    const Input payload = rest.first(std::min<std::size_t>(head.take(4), rest.size()));
    const Bytes record = replay::encode_record(at, kind, tick, payload);
    std::ranges::copy(record, sealed.data() + at);
    at += record.size();
  }
  return sealed;
}

// The readers take paths, so this is a file in memory.
std::string path_holding(Input bytes) {
  static const int file = memfd_create("replay", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
    throw std::runtime_error("cannot write a file in memory");
  }
  return "/proc/self/fd/" + std::to_string(file);
}

bool play_back(const std::string& path, sim::Tick start_by) {
  constexpr int kTicks = 6;
  auto playback = replay::Playback::open(path, {}, start_by);
  if (!playback) return false;
  for (int tick = 0; tick < kTicks && is_small(playback->world()); ++tick) {
    if (!playback->step().value_or(false)) break;
  }
  const auto presentation = frames::read_presentation(playback->reader().header().presentation);
  if (!presentation) return false;
  sim::World world = std::move(*playback).take_world();
  exercise(world, *presentation, 1);
  return true;
}

bool read_recording(const std::string& path) {
  auto reader = replay::Reader::open(path);
  if (!reader) return false;
  bool small = is_small(reader->header().scenario);
  const auto note_sizes = [&](const replay::TickRecord& tick) {
    for (const sim::TeamOrder& given : tick.input.orders) small = small && is_small(given.order);
  };
  const bool has_ticks = reader->for_each_tick(note_sizes).has_value();
  const bool has_prefix = reader->prefix_through(reader->last_tick()).has_value();
  const bool seeks = reader->seek(reader->last_tick()).has_value();
  const bool has_hashes = replay::read_recorded_hashes(*reader).has_value();
  if (!has_ticks || !has_prefix || !seeks || !has_hashes) return false;
  return !small || play_back(path, reader->last_tick());
}

bool read_desync_bundle(const std::string& path) {
  constexpr std::size_t kFields = 20;
  const auto bundle = replay::read_bundle(path);
  if (bundle) replay::explain(bundle->expected, bundle->actual, bundle->scenario, kFields);
  return bundle.has_value();
}

bool run_replay(Input input) {
  Choices choices(input);
  const bool is_forged = choices.take(1) != 0;
  const std::string path =
      is_forged ? path_holding(with_right_checksums(choices.rest())) : path_holding(choices.rest());
  switch (replay::kind_of_file(path)) {
    case replay::FileKind::kRecording:
      return read_recording(path);
    case replay::FileKind::kDesyncBundle:
      return read_desync_bundle(path);
    case replay::FileKind::kOther:
      break;
  }
  return replay::read_hash_log(path).has_value();
}

// Three ticks, each with the orders of the scenario's script.
Bytes record_briefly(const config::LoadedScenario& battle, bool has_checkpoint) {
  sim::World world = sim::World::create(battle.scenario).value();
  replay::Encoder encoder;
  Bytes file = encoder.start(
      {battle.scenario, world.hashes(), frames::write_presentation(battle.presentation), "seed"});
  const auto append = [&](const Bytes& more) { file.insert(file.end(), more.begin(), more.end()); };
  for (int tick = 1; tick <= 3; ++tick) {
    sim::TickInput input{sim::Tick{tick}, {}};
    for (const sim::ScriptedOrder& line : battle.scenario.script) {
      input.orders.push_back({line.team, line.order});
    }
    world.step(input);
    append(encoder.tick(input, world.hashes()));
    if (has_checkpoint && tick == 1) append(encoder.checkpoint(world.snapshot(), world.hashes()));
  }
  if (has_checkpoint) append(encoder.finish());
  return file;
}

std::vector<Bytes> make_replay_seeds() {
  std::vector<Bytes> seeds{read_file("tests/fixtures/formats/recording_v1.phx"),
                           read_file("tests/fixtures/formats/desync_v1.phxd")};
  for (const config::LoadedScenario& battle : fixture_battles()) {
    seeds.push_back(record_briefly(battle, false));
    seeds.push_back(record_briefly(battle, true));
  }
  for (Bytes& seed : seeds) seed.insert(seed.begin(), 1);
  seeds.push_back(read_file("tests/fixtures/formats/hashes.log"));
  seeds.back().insert(seeds.back().begin(), 0);
  return seeds;
}

}  // namespace

const Target kReplays{"replays", run_replay, make_replay_seeds};

}  // namespace phalanx::fuzz
