#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace phalanx::host {

enum class LogLevel { kInfo, kWarning, kError };
enum class LogFormat { kAuto, kJson, kText };  // auto: text for a terminal, and otherwise JSON

struct LogSettings {
  LogLevel level = LogLevel::kInfo;
  LogFormat format = LogFormat::kAuto;
};

// Blocks until it is written or fails. C's own streams hold a lock meanwhile, for which exit()
// waits.
void write_whole(int descriptor, std::string_view text);

// The log on stderr. Any thread may write to it, and none ever waits: if nobody reads it, the
// oldest lines are dropped. Control characters are escaped, so a client's text cannot forge a line.
class Logger {
 public:
  // Each JSON line carries the match's id, if there is one.
  Logger(const LogSettings& settings, const std::string& match_id);
  Logger(const Logger&) = delete;
  Logger& operator=(const Logger&) = delete;
  ~Logger();

  void set_match_id(const std::string& match_id);

  void info(std::string_view text) const;
  void warn(std::string_view text) const;
  void error(std::string_view text) const;
  // For a part that takes its warnings' way out as a function.
  auto warner() const {
    return [this](std::string_view text) { warn(text); };
  }

 private:
  struct Backend;

  std::string render(std::string_view text) const;

  bool is_json_;
  mutable std::mutex mutex_;  // guards the next one
  std::string json_start_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace phalanx::host
