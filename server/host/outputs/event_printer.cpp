#include "server/host/outputs/event_printer.h"

#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace phalanx::host {

// The writing thread shares it, since that thread is left behind if stdout never drains.
struct EventPrinter::Backlog {
  void write_until_closed() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [this] { return is_closed || !lines.empty(); });
      if (lines.empty()) break;
      const std::string line = std::move(lines.front());
      lines.pop_front();
      lock.unlock();
      write_whole(STDOUT_FILENO, line);
      lock.lock();
      changed.notify_all();
    }
    is_drained = true;
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::string> lines;
  bool is_closed = false;
  bool is_drained = false;
  std::thread writer;
};

EventPrinter::EventPrinter(const Logger& log) : log_(log), backlog_(std::make_shared<Backlog>()) {
  backlog_->writer = std::thread([backlog = backlog_] { backlog->write_until_closed(); });
}

EventPrinter::~EventPrinter() {
  Backlog& backlog = *backlog_;
  std::unique_lock lock(backlog.mutex);
  backlog.is_closed = true;
  backlog.changed.notify_all();
  while (!backlog.is_drained) {
    const std::size_t waiting = backlog.lines.size();
    const auto has_moved = [&] { return backlog.is_drained || backlog.lines.size() < waiting; };
    if (backlog.changed.wait_for(lock, kDrainPatience, has_moved)) continue;
    log_.error("nobody reads stdout, so the last events are lost");
    backlog.writer.detach();
    return;
  }
  lock.unlock();
  backlog.writer.join();
}

void EventPrinter::print(const std::string& event) {
  const std::lock_guard lock(backlog_->mutex);
  if (backlog_->lines.size() == kMaxQueuedEvents) {
    backlog_->lines.pop_front();
    log_.error("stdout is full: an event is lost");
  }
  backlog_->lines.push_back(event + "\n");
  backlog_->changed.notify_all();
}

}  // namespace phalanx::host
