#include "server/host/watch/file_watcher.h"

#include <sys/stat.h>

#include <utility>

namespace phalanx::host {

FileWatcher::Stamp FileWatcher::stamp_of(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

// The stamp is from before the reading, so a save in the middle of a load is not missed.
config::FileSource FileWatcher::start_reading() {
  stamps_.clear();
  return [this](const std::filesystem::path& path, std::size_t max_bytes) {
    stamps_.try_emplace(path, stamp_of(path));
    return config::read_from_disk(path, max_bytes);
  };
}

bool FileWatcher::has_been_saved() {
  bool has_changed = false;
  for (auto& [path, stamp] : stamps_) {
    const Stamp present = stamp_of(path);
    has_changed = std::exchange(stamp, present) != present || has_changed;
  }
  if (has_changed) {
    calls_until_settled_ = kCallsToSettle;
    return false;
  }
  return calls_until_settled_ > 0 && --calls_until_settled_ == 0;
}

}  // namespace phalanx::host
