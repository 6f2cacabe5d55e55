#include "sim/parallel/workers.h"

#include <atomic>
#include <cassert>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace phalanx::sim {
namespace {

// A run of tasks that its owner takes from the front, and others from the back.
class alignas(64) TaskShare {
 public:
  void reset(std::size_t first, std::size_t last) { ends_ = std::uint64_t{first} << 32 | last; }

  std::optional<std::size_t> take(bool from_front) {
    for (std::uint64_t ends = ends_; (ends >> 32) < (ends & kLastMask);) {
      if (ends_.compare_exchange_weak(ends, from_front ? ends + kLastMask + 1 : ends - 1)) {
        return from_front ? ends >> 32 : (ends & kLastMask) - 1;
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr std::uint64_t kLastMask = 0xffff'ffff;
  std::atomic<std::uint64_t> ends_ = 0;
};

// Each thread starts on the same part of every pass, so it finds its data in its own core's cache.
// The caller waits for tasks, never for threads: a thread that is not scheduled in time simply
// takes none.
class ThreadPool final : public Workers {
 public:
  explicit ThreadPool(std::size_t threads) : shares_(threads) {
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

  std::size_t count() const override { return shares_.size(); }

  void run(std::size_t tasks, Job job, const void* context) override {
    if (tasks <= 1 || threads_.empty()) {
      for (std::size_t task = 0; task < tasks; ++task) job(context, task, 0);
      return;
    }
    assert(unfinished_ == 0 && "one pass at a time, and none from within a job");
    job_ = job;
    context_ = context;
    unfinished_ = tasks;
    for (std::size_t worker = 0; worker < count(); ++worker) {
      shares_[worker].reset(tasks * worker / count(), tasks * (worker + 1) / count());
    }
    ++round_;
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
    std::size_t done = 0;
    for (std::size_t turn = 0; turn < count(); ++turn) {
      while (const auto task = shares_[(worker + turn) % count()].take(turn == 0)) {
        job_(context_, *task, worker);
        ++done;
      }
    }
    if (done > 0) unfinished_ -= done;
  }

  bool wait_for_round_after(std::size_t seen) {
    for (int yields = 0; yields < kYieldsBeforeSleep; ++yields) {
      if (round_ != seen) return true;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    ++sleepers_;
    wake_.wait(lock, [&] { return stopping_ || round_ != seen; });
    --sleepers_;
    return !stopping_;
  }

  void serve(std::size_t worker) {
    for (std::size_t seen = 0; wait_for_round_after(seen);) {
      seen = round_;
      work(worker);
    }
  }

  Job job_ = nullptr;
  const void* context_ = nullptr;
  std::vector<TaskShare> shares_;  // by worker
  std::atomic<std::size_t> round_ = 0;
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
