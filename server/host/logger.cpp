#include "server/host/logger.h"

#include <spdlog/async_logger.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <future>
#include <thread>

#include "server/host/outputs/documents.h"

namespace phalanx::host {
namespace {

constexpr std::size_t kMaxQueuedLines = 4096;
constexpr auto kDrainPatience = std::chrono::milliseconds(300);

std::string escape_controls(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    escaped += byte < 0x20 || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return escaped;
}

// spdlog's own sink writes through C's stderr.
class DescriptorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    write_whole(STDERR_FILENO, {line.data(), line.size()});
  }
  void flush_() override {}
};

}  // namespace

void write_whole(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return;
    text.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

struct Logger::Backend {
  std::shared_ptr<spdlog::details::thread_pool> pool =
      std::make_shared<spdlog::details::thread_pool>(kMaxQueuedLines, 1);
  std::shared_ptr<spdlog::async_logger> logger =
      std::make_shared<spdlog::async_logger>("phalanxd", std::make_shared<DescriptorSink>(), pool,
                                             spdlog::async_overflow_policy::overrun_oldest);
};

Logger::Logger(const LogSettings& settings, const std::string& match_id)
    : is_json_(settings.format == LogFormat::kAuto ? isatty(STDERR_FILENO) == 0
                                                   : settings.format == LogFormat::kJson),
      backend_(std::make_unique<Backend>()) {
  set_match_id(match_id);
  constexpr std::array kLevels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  backend_->logger->set_level(kLevels.at(static_cast<std::size_t>(settings.level)));
  backend_->logger->set_pattern(is_json_ ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})"
                                         : "%Y-%m-%dT%H:%M:%S.%eZ %l: %v",
                                spdlog::pattern_time_type::utc);
}

void Logger::set_match_id(const std::string& match_id) {
  const std::lock_guard lock(mutex_);
  json_start_ = match_id.empty() ? "" : R"("match_id":)" + json_string(match_id) + ",";
}

std::string Logger::render(std::string_view text) const {
  if (!is_json_) return escape_controls(text);
  const std::string message = R"("message":)" + json_string(text);
  const std::lock_guard lock(mutex_);
  return json_start_ + message;
}

// Destroying the backend writes out its queue, which takes for ever if stderr is a full pipe.
Logger::~Logger() {
  std::promise<void> drained;
  const std::future<void> is_drained = drained.get_future();
  std::thread drain([backend = std::move(backend_), done = std::move(drained)]() mutable {
    // The writer ends before its sink does. Otherwise only reference counts inside spdlog's own
    // library would order the two, which the thread sanitizer cannot see.
    backend->pool.reset();
    backend.reset();
    done.set_value();
  });
  if (is_drained.wait_for(kDrainPatience) == std::future_status::ready) {
    drain.join();
  } else {
    drain.detach();
  }
}

void Logger::info(std::string_view text) const { backend_->logger->info(render(text)); }
void Logger::warn(std::string_view text) const { backend_->logger->warn(render(text)); }
void Logger::error(std::string_view text) const { backend_->logger->error(render(text)); }

}  // namespace phalanx::host
