#pragma once

#include <optional>

#include "protocol/replay/hash_log.h"
#include "protocol/replay/writer.h"
#include "server/host/outputs/disk_queue.h"
#include "server/host/outputs/reporter.h"
#include "server/host/outputs/result_file.h"
#include "sim/world.h"

namespace phalanx::host {

struct OutputFiles {
  std::optional<replay::Writer> recording;
  std::optional<replay::HashLogWriter> hash_log;
  std::optional<ResultFile> result;
};

// Writes the recording and the hash log, each on its own thread. One that fails, or whose disk
// falls too far behind, stops loudly and alone. Both are synced at each checkpoint, at the end,
// and at least once in five seconds of play.
class Recorder {
 public:
  Recorder(OutputFiles files, std::size_t max_backlog_bytes, Reporter& reporter);

  void log_hashes(sim::Tick tick, sim::TickHashes hashes);
  // The world is the one that the tick led to.
  void record(const match::TickDone& tick, const sim::World& world);
  // Waits until all is written. False if either file stopped early.
  bool finish();
  // On the calling thread.
  replay::Result<> save_result(const std::string& document);
  std::size_t backlog_bytes() const {
    return recording_.backlog_bytes() + hash_log_.backlog_bytes();
  }

 private:
  void sync();

  OutputFiles files_;
  std::int32_t unsynced_ticks_ = 0;
  DiskQueue recording_;
  DiskQueue hash_log_;
};

}  // namespace phalanx::host
