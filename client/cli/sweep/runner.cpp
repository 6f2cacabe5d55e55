#include "client/cli/sweep/runner.h"

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include "client/cli/sweep/progress.h"

namespace phalanx::cli::sweep {
namespace {

// How soon a signal is noticed.
constexpr auto kSignalPollPeriod = std::chrono::milliseconds(100);

std::atomic<int> caught_signal;

// A container's first process ignores any signal that it has no handler for.
class SignalCatcher {
 public:
  SignalCatcher() {
    caught_signal = 0;
    const auto note = [](int number) { caught_signal = number; };
    on_interrupt_ = std::signal(SIGINT, note);
    on_terminate_ = std::signal(SIGTERM, note);
  }
  SignalCatcher(const SignalCatcher&) = delete;
  SignalCatcher& operator=(const SignalCatcher&) = delete;
  ~SignalCatcher() {
    std::signal(SIGINT, on_interrupt_);
    std::signal(SIGTERM, on_terminate_);
  }

 private:
  void (*on_interrupt_)(int) = nullptr;
  void (*on_terminate_)(int) = nullptr;
};

// Hands battles to threads, and takes their rows.
class BattleQueue {
 public:
  BattleQueue(const Plan& plan, std::vector<std::int64_t> battles, ResultsFile& file)
      : plan_(plan), battles_(std::move(battles)), file_(file) {}

  void work(const sim::WorldOptions& options) {
    for (std::size_t turn = next_++; turn < battles_.size() && !stop_; turn = next_++) {
      const OrFailure<std::optional<Row>> played = plan_.play(battles_[turn], options, stop_);
      if (played && !*played) return;

      const std::lock_guard lock(mutex_);
      if (!status_) return;  // a row after a failed write could follow half a line
      status_ = played.and_then([&](const std::optional<Row>& row) { return file_.add(*row); });
      if (status_) ++done_;
      if (!status_ || done_ == std::ssize(battles_)) ended_.notify_one();
    }
  }

  // Until all are played, one fails or a signal comes.
  void watch(Progress& progress, std::int64_t done_before) {
    std::unique_lock lock(mutex_);
    while (status_ && done_ < std::ssize(battles_) && caught_signal == 0) {
      progress.show(done_before + done_);
      ended_.wait_for(lock, kSignalPollPeriod);
    }
    stop_ = true;
  }

  // For when the threads have ended.
  std::int64_t done() const { return done_; }
  const OrFailure<void>& status() const { return status_; }

 private:
  const Plan& plan_;
  const std::vector<std::int64_t> battles_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> stop_ = false;

  std::mutex mutex_;
  std::condition_variable ended_;
  ResultsFile& file_;
  std::int64_t done_ = 0;
  OrFailure<void> status_;
};

}  // namespace

OrFailure<int> play_missing_battles(const Context& context, const Plan& plan, Shard shard,
                                    const config::SimulationFlags& simulation, ResultsFile& file) {
  const std::int64_t first = shard.first(plan.identity().battles);
  const std::int64_t end = shard.end(plan.identity().battles);
  std::vector<std::int64_t> missing;
  for (std::int64_t battle = first; battle < end; ++battle) {
    if (!file.results().rows.contains(battle)) missing.push_back(battle);
  }
  const std::int64_t done_before = end - first - std::ssize(missing);
  if (done_before > 0) context.err << "resuming: " << done_before << " battles are done already\n";

  const SignalCatcher signals;
  Progress progress(context.err, done_before, end - first);
  BattleQueue queue(plan, missing, file);
  // Whole battles share out best. Threads go inside a battle only when there are some to spare.
  const std::size_t at_once = std::min(simulation.threads(), missing.size());
  sim::WorldOptions options = simulation.world_options(context.extensions);
  std::vector<std::thread> threads;
  while (threads.size() < at_once) {
    options.workers = sim::make_thread_pool(simulation.threads() / at_once);
    threads.emplace_back([&queue, options] { queue.work(options); });
  }
  queue.watch(progress, done_before);
  for (std::thread& thread : threads) thread.join();
  progress.finish(done_before + queue.done());

  if (!queue.status()) return tl::unexpected(queue.status().error());
  return queue.done() < std::ssize(missing) ? caught_signal.load() : 0;
}

}  // namespace phalanx::cli::sweep
