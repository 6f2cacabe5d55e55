#pragma once

#include <atomic>
#include <string>

#include "protocol/wire/address.h"
#include "server/host/logger.h"
#include "server/host/work_queue.h"
#include "server/match/effects.h"

namespace phalanx::host {

// The JSON lines on stdout and the desync bundles, both written on a thread of their own. The
// destructor waits for it.
class Reporter {
 public:
  static constexpr int kMaxBundles = 32;
  static constexpr int kMaxQueuedDesyncs = 4096;

  // With no directory, no bundles.
  Reporter(const Logger& log, std::string desync_directory)
      : log_(log), desync_directory_(std::move(desync_directory)) {}

  void ready(const wire::Address& tcp, const wire::Address& http);
  void desync(match::DesyncFound found);
  // `output` is "recording" or "hashes".
  void output_stopped(const std::string& output, const std::string& cause);
  void end(const std::string& result_document);

 private:
  std::string save(const replay::DesyncBundle& bundle) const;

  const Logger& log_;
  std::string desync_directory_;
  int bundles_ = 0;
  std::atomic<int> queued_desyncs_ = 0;
  WorkQueue queue_;
};

}  // namespace phalanx::host
