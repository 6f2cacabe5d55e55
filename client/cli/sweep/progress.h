#pragma once

#include <chrono>
#include <cstdint>
#include <ostream>
#include <string>

namespace phalanx::cli::sweep {

// A bar that is redrawn in place on a terminal, and is a line now and then in a log.
class Progress {
 public:
  Progress(std::ostream& err, std::int64_t done, std::int64_t total);

  // Call it often: it knows when to draw.
  void show(std::int64_t done);
  void finish(std::int64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::string bar(std::int64_t done) const;
  void draw(const std::string& line);

  std::ostream& err_;
  bool terminal_;
  std::int64_t done_at_start_;
  std::int64_t total_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point next_drawing_ = started_;
};

}  // namespace phalanx::cli::sweep
