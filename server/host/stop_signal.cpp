#include "server/host/stop_signal.h"

#include <pthread.h>

#include <csignal>
#include <cstdlib>

namespace phalanx::host {
namespace {

constexpr auto kTimeForLastLine = std::chrono::milliseconds(50);

sigset_t stopping_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  struct sigaction on_hang_up {};
  sigaction(SIGHUP, nullptr, &on_hang_up);
  if (on_hang_up.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // nohup has it ignored
  return signals;
}

std::string name_of_signal(int signal) {
  if (signal == SIGHUP) return "SIGHUP";
  return signal == SIGTERM ? "SIGTERM" : "SIGINT";
}

}  // namespace

void StopSignal::block_signals() {
  const sigset_t signals = stopping_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

StopSignal::StopSignal(const Logger& log) : log_(log), thread_([this] { watch(); }) {}

StopSignal::~StopSignal() {
  {
    const std::lock_guard lock(mutex_);
    is_done_ = true;
    if (!came_at_) pthread_kill(thread_.native_handle(), SIGINT);
  }
  done_.notify_one();
  thread_.join();
}

void StopSignal::set_listener(std::function<void()> listener) {
  const std::lock_guard lock(mutex_);
  listener_ = std::move(listener);
  if (came_at_ && listener_) listener_();
}

std::optional<Clock::time_point> StopSignal::came_at() const {
  const std::lock_guard lock(mutex_);
  return came_at_;
}

void StopSignal::watch() {
  const sigset_t signals = stopping_signals();
  int signal = 0;
  sigwait(&signals, &signal);

  std::unique_lock lock(mutex_);
  if (is_done_) return;
  came_at_ = Clock::now();
  log_.info("stopping on " + name_of_signal(signal));
  if (listener_) listener_();
  if (done_.wait_until(lock, *came_at_ + kExitWithin - kTimeForLastLine,
                       [this] { return is_done_; }))
    return;

  log_.error("could not stop in good order in time, so exiting now");
  std::this_thread::sleep_for(kTimeForLastLine);
  std::_Exit(static_cast<int>(status_if_forced_.load()));
}

}  // namespace phalanx::host
