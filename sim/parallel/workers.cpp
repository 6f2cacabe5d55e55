#include "sim/parallel/workers.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace phalanx::sim {
namespace {

// The caller waits for tasks, never for threads: a thread that is not scheduled in time simply
// takes none.
class ThreadPool final : public Workers {
 public:
  explicit ThreadPool(std::size_t threads) {
    for (std::size_t worker = 1; worker < threads; ++worker) {
      threads_.emplace_back([this, worker] { serve(worker); });
    }
  }

  ~ThreadPool() override {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  std::size_t count() const override { return threads_.size() + 1; }

  void run(std::size_t tasks, Job job, const void* context) override {
    if (tasks <= 1 || threads_.empty()) {
      for (std::size_t task = 0; task < tasks; ++task) job(context, task, 0);
      return;
    }
    job_ = job;
    context_ = context;
    tasks_ = tasks;
    unfinished_ = tasks;
    unclaimed_ = tasks;
    if (sleepers_ > 0) {
      const std::lock_guard lock(mutex_);
      wake_.notify_all();
    }
    work(0);
    while (unfinished_ > 0) std::this_thread::yield();
  }

 private:
  // Long enough to span the serial stretches within a tick, and far shorter than a tick.
  static constexpr int kYieldsBeforeSleep = 300;

  // The job's members are read only after a claim, which keeps the caller from replacing them.
  void work(std::size_t worker) {
    for (std::size_t left = unclaimed_; left > 0;) {
      if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
      job_(context_, tasks_ - left, worker);
      --unfinished_;
      left = unclaimed_;
    }
  }

  bool wait_for_tasks() {
    for (int yields = 0; yields < kYieldsBeforeSleep; ++yields) {
      if (unclaimed_ > 0) return true;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    wake_.wait(lock, [&] { return stopping_ || unclaimed_ > 0; });
    --sleepers_;
    return !stopping_;
  }

  void serve(std::size_t worker) {
    while (wait_for_tasks()) work(worker);
  }

  Job job_ = nullptr;
  const void* context_ = nullptr;
  std::size_t tasks_ = 0;
  std::atomic<std::size_t> unclaimed_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
  std::atomic<std::size_t> sleepers_ = 0;

  std::mutex mutex_;
  std::condition_variable wake_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace

std::shared_ptr<Workers> make_thread_pool(std::size_t threads) {
  return std::make_shared<ThreadPool>(std::clamp<std::size_t>(threads, 1, kMaxThreads));
}

}  // namespace phalanx::sim
