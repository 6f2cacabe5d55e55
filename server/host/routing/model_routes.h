#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "config/reader/file_source.h"
#include "protocol/frames/presentation.h"
#include "server/host/logger.h"
#include "server/host/network/observer.h"

namespace phalanx::host {

// Serves a presentation's models: /models.json says what they are, and /models/HASH is a file of
// one. All are read beforehand, so no request reaches the disk.
class ModelRoutes {
 public:
  // In place of the last match's. `recording` is empty unless the match comes from one.
  void load(const frames::Presentation& presentation, const std::filesystem::path& recording,
            const Logger& log, const config::FileSource& source = config::read_from_disk);

  // Any thread may ask.
  std::optional<HttpReply> find(std::string_view path) const;

 private:
  using Replies = std::map<std::string, HttpReply, std::less<>>;

  mutable std::mutex mutex_;
  Replies replies_;
};

}  // namespace phalanx::host
