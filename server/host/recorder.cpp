#include "server/host/recorder.h"

namespace phalanx::host {
namespace {

constexpr std::size_t kJobBytes = 256;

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

Recorder::Recorder(OutputFiles files, Reporter& reporter)
    : files_(std::move(files)), recording_("recording", reporter), hash_log_("hashes", reporter) {}

void Recorder::log_hashes(sim::Tick tick, sim::TickHashes hashes) {
  if (!files_.hash_log) return;
  hash_log_.write(0, [&log = *files_.hash_log, tick, hashes] {
    return log.write(tick, hashes).and_then([&log] { return log.flush(); });
  });
}

void Recorder::record(const match::TickDone& tick, const sim::World& world) {
  log_hashes(world.tick(), tick.hashes);
  if (!files_.recording) return;
  replay::Writer& writer = *files_.recording;
  recording_.write(size_in_memory(*tick.input),
                   [&writer, tick] { return writer.write_tick(*tick.input, tick.hashes); });
  if (raw(world.tick()) % replay::kCheckpointPeriodTicks == 0) {
    const auto snapshot = std::make_shared<const sim::Snapshot>(world.snapshot());
    recording_.write(size_in_memory(*snapshot), [&writer, snapshot, hashes = tick.hashes] {
      return writer.write_checkpoint(*snapshot, hashes);
    });
  }
}

bool Recorder::finish() {
  if (files_.recording)
    recording_.write(0, [&writer = *files_.recording] { return writer.finish(); });
  const bool has_recording = recording_.finish();
  return hash_log_.finish() && has_recording;
}

void Recorder::Output::write(std::size_t size_bytes, std::function<replay::Result<>()> job) {
  if (has_stopped_) return;
  if (queued_bytes_ > kMaxQueuedBytes) {
    return stop("the disk is more than " + std::to_string(kMaxQueuedBytes >> 20) + " MiB behind");
  }
  queued_bytes_ += kJobBytes + size_bytes;
  queue_.post([this, size_bytes, job = std::move(job)] {
    if (const replay::Result<> written = job(); !written) stop(written.error().message);
    queued_bytes_ -= kJobBytes + size_bytes;
  });
}

void Recorder::Output::stop(const std::string& cause) {
  if (!has_stopped_.exchange(true)) reporter_.output_stopped(name_, cause);
}

bool Recorder::Output::finish() {
  queue_.finish();
  return !has_stopped_;
}

}  // namespace phalanx::host
