#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "config/command_line/flags.h"
#include "server/host/logger.h"
#include "server/host/mailbox.h"

namespace phalanx::host {

// Waits for a signal to stop. Once one has come the process ends within kExitWithin: in good order
// if it can, and by force if a disk, a pipe or the tick is stuck.
class StopSignal {
 public:
  static constexpr auto kExitWithin = std::chrono::milliseconds(4600);

  // Call it before any thread starts. A blocked signal is kept even for PID 1, for which the system
  // discards one that has no handler.
  static void block_signals();

  explicit StopSignal(const Logger& log);
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;
  ~StopSignal();

  // It is called on any thread when a signal comes, until another, or none, takes its place.
  void set_listener(std::function<void()> listener);
  std::optional<Clock::time_point> came_at() const;
  void set_status_if_forced(config::ExitStatus status) { status_if_forced_ = status; }

 private:
  void watch();

  const Logger& log_;
  std::atomic<config::ExitStatus> status_if_forced_ = config::ExitStatus::kSuccess;

  mutable std::mutex mutex_;
  std::condition_variable done_;
  std::function<void()> listener_;
  std::optional<Clock::time_point> came_at_;
  bool is_done_ = false;
  std::thread thread_;
};

}  // namespace phalanx::host
