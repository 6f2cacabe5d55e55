#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace phalanx::host {

using Clock = std::chrono::steady_clock;

// Calls that any thread leaves for one thread to make. Those who post bound how many they leave.
class Mailbox {
 public:
  void post(std::function<void()> call) {
    {
      const std::lock_guard lock(mutex_);
      if (call) calls_.push_back(std::move(call));
      is_woken_ = true;
    }
    wakeup_.notify_one();
  }

  void wake() { post(nullptr); }

  // Waits for a post or the deadline, and makes the calls that are there by then.
  void serve_by(Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    if (Clock::now() < deadline) wakeup_.wait_until(lock, deadline, [this] { return is_woken_; });
    is_woken_ = false;
    const auto calls = std::exchange(calls_, {});
    lock.unlock();
    for (const auto& call : calls) call();
  }

 private:
  std::mutex mutex_;
  std::condition_variable wakeup_;
  std::vector<std::function<void()>> calls_;
  bool is_woken_ = false;
};

}  // namespace phalanx::host
