#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "server/host/logger.h"

namespace phalanx::host {

// The JSON lines on stdout, which a thread of their own writes. Any thread may print, and none
// waits.
class EventPrinter {
 public:
  static constexpr std::size_t kMaxQueuedEvents = 4096;
  static constexpr auto kDrainPatience = std::chrono::seconds(2);

  explicit EventPrinter(const Logger& log);
  EventPrinter(const EventPrinter&) = delete;
  EventPrinter& operator=(const EventPrinter&) = delete;
  // Waits for what is queued, for as long as stdout takes a line every kDrainPatience.
  ~EventPrinter();

  // Beyond kMaxQueuedEvents the oldest is dropped, so the last of all is always kept.
  void print(const std::string& event);

 private:
  struct Backlog;

  const Logger& log_;
  std::shared_ptr<Backlog> backlog_;
};

}  // namespace phalanx::host
