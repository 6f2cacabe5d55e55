#pragma once

#include <memory>
#include <string_view>

namespace phalanx::host {

// The log on stderr. Any thread may write to it, and none ever waits: if nobody reads it, the
// oldest lines are dropped. Control characters are escaped, so a client's text cannot forge a line.
class Logger {
 public:
  Logger();
  Logger(const Logger&) = delete;
  Logger& operator=(const Logger&) = delete;
  ~Logger();

  void info(std::string_view text) const;
  void warn(std::string_view text) const;
  void error(std::string_view text) const;

 private:
  struct Backend;

  std::unique_ptr<Backend> backend_;
};

}  // namespace phalanx::host
