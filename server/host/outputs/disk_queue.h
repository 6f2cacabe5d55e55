#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "protocol/replay/error.h"
#include "server/host/work_queue.h"

namespace phalanx::host {

// The writes to one file, on a thread of their own. It stops for good at the first that fails, or
// once the disk is too far behind. Those before are still made, so the file is a prefix.
class DiskQueue {
 public:
  // What a waiting write costs beside its own bytes.
  static constexpr std::size_t kJobBytes = 256;

  // Called once, on either thread.
  using OnStop = std::function<void(const std::string& cause)>;

  DiskQueue(std::size_t max_backlog_bytes, OnStop on_stop)
      : max_backlog_bytes_(max_backlog_bytes), on_stop_(std::move(on_stop)) {}

  void write(std::size_t size_bytes, std::function<replay::Result<>()> job);
  // Waits until all is written. False if it stopped early.
  bool finish();
  std::size_t backlog_bytes() const { return backlog_bytes_; }

 private:
  void stop(const std::string& cause);

  std::size_t max_backlog_bytes_;
  OnStop on_stop_;
  std::atomic<std::size_t> backlog_bytes_ = 0;
  std::atomic<bool> has_stopped_ = false;
  WorkQueue queue_;
};

}  // namespace phalanx::host
