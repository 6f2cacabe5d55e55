#include "server/host/outputs/recorder.h"

namespace phalanx::host {
namespace {

constexpr std::int32_t kMaxUnsyncedS = 5;

DiskQueue::OnStop report_as(const char* output, Reporter& reporter) {
  return [output, &reporter](const std::string& cause) { reporter.output_stopped(output, cause); };
}

std::size_t size_in_memory(const sim::TickInput& input) {
  std::size_t size = 0;
  for (const sim::TeamOrder& given : input.orders) {
    size += sizeof(given) + given.order.units.uids.size() * sizeof(sim::Uid);
  }
  return size;
}

std::size_t size_in_memory(const sim::Snapshot& snapshot) {
  std::size_t size = 0;
  for (const sim::SnapshotTable& table : snapshot.tables) {
    for (const auto& column : table.columns) size += column.values.size() * sizeof(std::int32_t);
  }
  return size;
}

}  // namespace

Recorder::Recorder(OutputFiles files, std::size_t max_backlog_bytes, Reporter& reporter)
    : files_(std::move(files)),
      recording_(max_backlog_bytes, report_as("recording", reporter)),
      hash_log_(max_backlog_bytes, report_as("hashes", reporter)) {}

void Recorder::log_hashes(sim::Tick tick, sim::TickHashes hashes) {
  if (!files_.hash_log) return;
  hash_log_.write(0, [&log = *files_.hash_log, tick, hashes] {
    return log.write(tick, hashes).and_then([&log] { return log.flush(); });
  });
}

void Recorder::record(const match::TickDone& tick, const sim::World& world) {
  const bool is_checkpoint = raw(world.tick()) % replay::kCheckpointPeriodTicks == 0;
  log_hashes(world.tick(), tick.hashes);
  if (files_.recording) {
    replay::Writer& writer = *files_.recording;
    recording_.write(size_in_memory(*tick.input),
                     [&writer, tick] { return writer.write_tick(*tick.input, tick.hashes); });
    if (is_checkpoint) {
      const auto snapshot = std::make_shared<const sim::Snapshot>(world.snapshot());
      recording_.write(size_in_memory(*snapshot), [&writer, snapshot, hashes = tick.hashes] {
        return writer.write_checkpoint(*snapshot, hashes);
      });
    }
  }
  // At a low tick rate, checkpoints are minutes apart.
  if (++unsynced_ticks_ >= kMaxUnsyncedS * world.scenario().tick_rate_hz || is_checkpoint) sync();
}

void Recorder::sync() {
  unsynced_ticks_ = 0;
  if (files_.recording)
    recording_.write(0, [&writer = *files_.recording] { return writer.sync(); });
  if (files_.hash_log) hash_log_.write(0, [&log = *files_.hash_log] { return log.sync(); });
}

bool Recorder::finish() {
  // The index can be made again from the ticks, so only they need to reach the disk.
  sync();
  if (files_.recording)
    recording_.write(0, [&writer = *files_.recording] { return writer.finish(); });
  const bool has_recording = recording_.finish();
  return hash_log_.finish() && has_recording;
}

replay::Result<> Recorder::save_result(const std::string& document) {
  return files_.result ? files_.result->write(document) : replay::Result<>{};
}

}  // namespace phalanx::host
