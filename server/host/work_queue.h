#pragma once

#include <unistd.h>

#include <functional>
#include <thread>

#include "server/host/mailbox.h"

namespace phalanx::host {

inline constexpr int kBackgroundNiceness = 5;

// Lowers the calling thread's priority: on Linux, niceness is a thread's own.
inline void give_way_to_the_tick() {
  [[maybe_unused]] const int niceness = nice(kBackgroundNiceness);
}

// A thread that runs jobs in the order they came.
class WorkQueue {
 public:
  WorkQueue()
      : thread_([this] {
          while (!is_finished_) mailbox_.serve_by(Clock::now() + kLongestSleep);
        }) {}
  WorkQueue(const WorkQueue&) = delete;
  WorkQueue& operator=(const WorkQueue&) = delete;
  ~WorkQueue() { finish(); }

  void post(std::function<void()> job) { mailbox_.post(std::move(job)); }

  // Waits for the jobs so far. Later ones never run.
  void finish() {
    if (!thread_.joinable()) return;
    mailbox_.post([this] { is_finished_ = true; });
    thread_.join();
  }

 private:
  static constexpr auto kLongestSleep = std::chrono::hours(1);

  Mailbox mailbox_;
  bool is_finished_ = false;
  std::thread thread_;
};

}  // namespace phalanx::host
