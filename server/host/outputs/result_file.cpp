#include "server/host/outputs/result_file.h"

#include <unistd.h>

#include <filesystem>

#include "protocol/replay/file.h"

namespace phalanx::host {

namespace fs = std::filesystem;

// A link, a pipe or a file that is mounted by itself, as /dev/termination-log is, has to be written
// in place.
replay::Result<> write_result_file(const std::string& path, const std::string& document) {
  std::error_code error;
  const fs::file_status present = fs::symlink_status(path, error);
  if (!fs::exists(present) || fs::is_regular_file(present)) {
    const std::string draft = path + "." + std::to_string(getpid()) + ".part";
    if (replay::write_text_file(draft, document + "\n")) {
      fs::rename(draft, path, error);
      if (!error) return {};
    }
    fs::remove(draft, error);
  }
  return replay::write_text_file(path, document + "\n");
}

}  // namespace phalanx::host
