#include "server/host/outputs/output_paths.h"

#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "protocol/replay/file.h"

namespace phalanx::host {
namespace {

constexpr std::string_view kMatchIdMark = "{match_id}";

replay::Result<> check_may_write(const std::string& path, const std::filesystem::path& place) {
  if (access(place.c_str(), W_OK) == 0) return {};
  const std::string cause = std::generic_category().message(errno);
  return tl::unexpected(
      replay::Error{replay::Error::Kind::kIo, path + ": cannot be written: " + cause});
}

replay::Result<> check_output_file(const std::string& path) {
  if (path.empty()) return {};
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    return replay::bad_file(path, "a folder, not a file");
  if (auto free = replay::check_no_writer(path); !free) return free;
  if (std::filesystem::exists(path, ignored)) return check_may_write(path, path);
  return check_may_write(path, std::filesystem::absolute(path, ignored).parent_path() / ".");
}

// It is made, with its parents, when it is first needed.
replay::Result<> check_output_folder(const std::string& path) {
  if (path.empty()) return {};
  std::error_code ignored;
  std::filesystem::path place = std::filesystem::absolute(path, ignored);
  while (place.has_relative_path() && !std::filesystem::exists(place, ignored))
    place = place.parent_path();
  return check_may_write(path, place / ".");
}

}  // namespace

OutputPaths named_after(OutputPaths paths, const std::string& match_id) {
  for (std::string* name : {&paths.record, &paths.hashes, &paths.result, &paths.desync_directory}) {
    for (std::size_t at = 0; (at = name->find(kMatchIdMark, at)) != std::string::npos;
         at += match_id.size()) {
      name->replace(at, kMatchIdMark.size(), match_id);
    }
  }
  return paths;
}

bool needs_match_id(const OutputPaths& paths) {
  return (paths.record + paths.hashes + paths.result + paths.desync_directory).find(kMatchIdMark) !=
         std::string::npos;
}

OutputPaths numbered(OutputPaths paths, int number) {
  for (std::string* name : {&paths.record, &paths.hashes, &paths.result}) {
    std::filesystem::path path = *name;
    std::error_code ignored;
    if (number == 1 || name->empty() || std::filesystem::is_other(path, ignored)) continue;
    *name =
        path.replace_extension("." + std::to_string(number) + path.extension().string()).string();
  }
  return paths;
}

bool has_recording(const OutputPaths& paths) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(paths.record, ignored);
}

replay::Result<> check_output_paths(const OutputPaths& paths) {
  for (const std::string& path : {paths.result, paths.hashes, paths.record}) {
    if (auto usable = check_output_file(path); !usable) return usable;
  }
  return check_output_folder(paths.desync_directory);
}

}  // namespace phalanx::host
