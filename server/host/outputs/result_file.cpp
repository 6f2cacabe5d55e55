#include "server/host/outputs/result_file.h"

#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "protocol/replay/file.h"

namespace phalanx::host {
namespace {

namespace fs = std::filesystem;

tl::unexpected<replay::Error> cannot_write(const std::string& path, const std::error_code& error) {
  return tl::unexpected(
      replay::Error{replay::Error::Kind::kIo, path + ": cannot be written: " + error.message()});
}

}  // namespace

replay::Result<> check_result_path(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) return replay::bad_file(path, "a folder, not a file");
  const fs::path place =
      fs::exists(path, ignored) ? fs::path(path) : fs::absolute(path, ignored).parent_path() / ".";
  if (access(place.c_str(), W_OK) == 0) return {};
  return cannot_write(path, {errno, std::generic_category()});
}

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
