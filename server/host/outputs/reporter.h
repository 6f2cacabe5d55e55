#pragma once

#include <atomic>
#include <string>

#include "server/host/outputs/event_printer.h"
#include "server/host/work_queue.h"
#include "server/match/effects.h"

namespace phalanx::host {

// One match's events, and its desync bundles. A thread of its own writes the bundles and keeps the
// events in order with them. The destructor waits for it.
class Reporter {
 public:
  static constexpr int kMaxBundles = 32;

  // With no directory, no bundles.
  Reporter(EventPrinter& events, const Logger& log, std::string desync_directory)
      : events_(events), log_(log), desync_directory_(std::move(desync_directory)) {}

  void desync(match::DesyncFound found);
  // `output` is "recording" or "hashes".
  void output_stopped(const std::string& output, const std::string& cause);
  void end(const std::string& result_document);

 private:
  static constexpr int kMaxQueuedDesyncs = 4096;

  std::string save(const replay::DesyncBundle& bundle) const;

  EventPrinter& events_;
  const Logger& log_;
  std::string desync_directory_;
  int bundles_ = 0;
  std::atomic<int> queued_desyncs_ = 0;
  WorkQueue queue_;
};

}  // namespace phalanx::host
