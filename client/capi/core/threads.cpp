#include "client/capi/core/threads.h"

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "client/capi/core/boundary.h"

namespace phalanx::capi {
namespace {

class ThreadList {
 public:
  void start(std::function<void()> work) {
    const std::lock_guard lock(mutex_);
    join_finished();
    std::list<std::thread> added(1);
    added.front() = std::thread([this, self = added.begin(), work = std::move(work)]() mutable {
      work();
      work = nullptr;  // what it owns may be slow to free, and a join must be quick
      const std::lock_guard finishing(mutex_);
      finished_.splice(finished_.end(), running_, self);
      one_finished_.notify_all();
    });
    running_.splice(running_.end(), added);
  }

  // Gives the number that still run.
  std::size_t wait(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    one_finished_.wait_for(lock, patience, [this] { return running_.empty(); });
    join_finished();
    return running_.size();
  }

 private:
  void join_finished() {
    for (std::thread& thread : finished_) thread.join();
    finished_.clear();
  }

  std::mutex mutex_;
  std::condition_variable one_finished_;
  std::list<std::thread> running_;
  std::list<std::thread> finished_;
};

// It is never destroyed, since a program may exit while some run.
ThreadList& thread_list() {
  static auto* list = new ThreadList;
  return *list;
}

}  // namespace

void start_thread(std::function<void()> work) { thread_list().start(std::move(work)); }

}  // namespace phalanx::capi

phalanx_error phalanx_wait_for_threads(uint32_t timeout_ms) {
  namespace capi = phalanx::capi;
  return capi::guarded([&] {
    const std::size_t left = capi::thread_list().wait(std::chrono::milliseconds(timeout_ms));
    if (left == 0) return;
    throw capi::Failure(PHALANX_ERROR_STATE, "threads still running: " + std::to_string(left) +
                                                 "; is every client closed?");
  });
}
