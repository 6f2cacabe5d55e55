#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "protocol/replay/hash_log.h"
#include "protocol/replay/writer.h"
#include "server/host/reporter.h"
#include "server/host/work_queue.h"
#include "sim/world.h"

namespace phalanx::host {

struct OutputFiles {
  std::optional<replay::Writer> recording;
  std::optional<replay::HashLogWriter> hash_log;
};

// Writes the recording and the hash log, each on its own thread. One that fails, or whose disk
// falls too far behind, stops loudly and alone.
class Recorder {
 public:
  static constexpr std::size_t kMaxQueuedBytes = std::size_t{512} << 20;

  Recorder(OutputFiles files, Reporter& reporter);

  void log_hashes(sim::Tick tick, sim::TickHashes hashes);
  // The world is the one that the tick led to.
  void record(const match::TickDone& tick, const sim::World& world);
  // Waits until all is written. False if either file stopped early.
  bool finish();

 private:
  class Output {
   public:
    Output(std::string name, Reporter& reporter) : name_(std::move(name)), reporter_(reporter) {}

    void write(std::size_t size_bytes, std::function<replay::Result<>()> job);
    bool finish();

   private:
    void stop(const std::string& cause);

    std::string name_;
    Reporter& reporter_;
    std::atomic<std::size_t> queued_bytes_ = 0;
    std::atomic<bool> has_stopped_ = false;
    WorkQueue queue_;
  };

  OutputFiles files_;
  Output recording_;
  Output hash_log_;
};

}  // namespace phalanx::host
