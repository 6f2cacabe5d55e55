#include "server/outbound/agones.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "server/outbound/http_client.h"

namespace phalanx::outbound {

class Agones::Caller {
 public:
  enum class State { kStarting, kReady, kShutDown };

  Caller(AgonesSettings settings, std::function<bool()> is_healthy, Warn warn)
      : settings_(settings), is_healthy_(std::move(is_healthy)), warn_(std::move(warn)) {}
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;

  ~Caller() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    changed_.notify_all();
    client_.cancel();
    thread_.join();
  }

  // States only advance: a late "ready" would offer a finished server to other players.
  void announce(State state) {
    const std::lock_guard lock(mutex_);
    wanted_ = std::max(wanted_, state);
    changed_.notify_all();
  }

  bool wait_until_accepted(State state, Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    return changed_.wait_until(lock, deadline, [&] { return accepted_ == state; });
  }

 private:
  void run() {
    std::unique_lock lock(mutex_);
    while (!closing_ && accepted_ != State::kShutDown) {
      const State wanted = wanted_;
      const bool is_news = wanted != accepted_;
      lock.unlock();
      const bool told = !is_news || call(wanted == State::kReady ? "/ready" : "/shutdown");
      if (wanted != State::kShutDown) ping_if_due();
      lock.lock();

      if (told) accepted_ = wanted;
      changed_.notify_all();
      const Clock::time_point wake_at = told ? next_ping_ : Clock::now() + settings_.retry_period;
      changed_.wait_until(lock, wake_at, [&] { return closing_ || wanted_ != wanted; });
    }
  }

  void ping_if_due() {
    if (Clock::now() < next_ping_) return;
    next_ping_ = Clock::now() + settings_.health_period;
    if (is_healthy_()) call("/health");
  }

  // Warns once for each run of failures.
  bool call(const std::string& path) {
    constexpr std::chrono::seconds kTimeout{2};
    const std::string sidecar = "127.0.0.1:" + std::to_string(settings_.port);
    const HttpResult result = client_.post({.url = "http://" + sidecar + path,
                                            .body = "{}",
                                            .timeout = kTimeout,
                                            .may_use_proxy = false});
    const bool accepted = result && result->is_success();
    if (!accepted && !failing_ && !client_.is_cancelled()) {
      warn_("the Agones sidecar at " + sidecar + " did not take " + path + ": " + describe(result) +
            "; trying on");
    }
    failing_ = !accepted;
    return accepted;
  }

  const AgonesSettings settings_;
  const std::function<bool()> is_healthy_;
  const Warn warn_;
  HttpClient client_;
  Clock::time_point next_ping_ = Clock::now();
  bool failing_ = false;

  std::mutex mutex_;  // guards the next four
  std::condition_variable changed_;
  State wanted_ = State::kStarting;
  State accepted_ = State::kStarting;
  bool closing_ = false;

  std::thread thread_{[this] { run(); }};
};

Agones::Agones(AgonesSettings settings, std::function<bool()> is_healthy, Warn warn)
    : caller_(std::make_unique<Caller>(settings, std::move(is_healthy), std::move(warn))) {}

Agones::~Agones() = default;

void Agones::ready() { caller_->announce(Caller::State::kReady); }

bool Agones::shut_down(Clock::time_point deadline) {
  caller_->announce(Caller::State::kShutDown);
  return caller_->wait_until_accepted(Caller::State::kShutDown, deadline);
}

}  // namespace phalanx::outbound
