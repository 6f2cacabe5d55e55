#include "client/cli/sweep/progress.h"

#include <unistd.h>

#include <iostream>

namespace phalanx::cli::sweep {
namespace {

constexpr std::int64_t kBarColumns = 24;
constexpr std::chrono::milliseconds kTerminalPeriod{100};
constexpr std::chrono::milliseconds kLogPeriod{10'000};

std::string rough_duration(std::chrono::duration<double> duration) {
  const std::int64_t seconds = std::chrono::ceil<std::chrono::seconds>(duration).count();
  if (seconds < 100) return std::to_string(seconds) + " s";
  const std::int64_t minutes = (seconds + 30) / 60;
  if (minutes < 100) return std::to_string(minutes) + " min";
  return std::to_string(minutes / 60) + " h " + std::to_string(minutes % 60) + " min";
}

}  // namespace

Progress::Progress(std::ostream& err, std::int64_t done, std::int64_t total)
    : err_(err),
      terminal_(&err == &std::cerr && isatty(STDERR_FILENO) != 0),
      done_at_start_(done),
      total_(total) {}

void Progress::show(std::int64_t done) {
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_) return;
  next_drawing_ = now + (terminal_ ? kTerminalPeriod : kLogPeriod);
  if (done == done_at_start_) return draw(bar(done));
  const std::chrono::duration<double> taken = now - started_;
  const auto left = taken / (done - done_at_start_) * (total_ - done);
  draw(bar(done) + ", about " + rough_duration(left) + " left");
}

void Progress::finish(std::int64_t done) {
  draw(bar(done) + " in " + rough_duration(Clock::now() - started_));
  if (terminal_) err_ << '\n';
}

std::string Progress::bar(std::int64_t done) const {
  const std::int64_t filled = total_ == 0 ? kBarColumns : kBarColumns * done / total_;
  return '[' + std::string(filled, '#') + std::string(kBarColumns - filled, '.') + "] " +
         std::to_string(done) + "/" + std::to_string(total_) + " battles";
}

void Progress::draw(const std::string& line) {
  err_ << (terminal_ ? '\r' + line + "\x1b[K" : line + '\n') << std::flush;
}

}  // namespace phalanx::cli::sweep
