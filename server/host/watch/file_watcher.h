#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>

#include "config/reader/file_source.h"

namespace phalanx::host {

// Remembers the files that a loader asks for, also those that are missing, and tells when one has
// been saved. It looks at the paths themselves, so a file may be replaced by a rename or behind a
// link, and may lie on a mount that sends no notices.
class FileWatcher {
 public:
  // Reads from the disk. Only the files that are read through it from now on are watched.
  config::FileSource start_reading();

  // True once, when files have changed and then stayed as they are for kCallsToSettle calls. An
  // editor's save takes several steps, and one command may save several files.
  bool has_been_saved();

  static constexpr int kCallsToSettle = 3;

 private:
  using Stamp = std::array<std::int64_t, 4>;  // all zeros for a file that is not there

  static Stamp stamp_of(const std::filesystem::path& path);

  std::map<std::filesystem::path, Stamp> stamps_;
  int calls_until_settled_ = 0;
};

}  // namespace phalanx::host
