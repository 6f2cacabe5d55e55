#include "config/reader/file_source.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace phalanx::config {

tl::expected<SourceFile, SourceError> read_from_disk(const std::filesystem::path& path,
                                                     std::size_t max_bytes) {
  std::error_code error;
  const auto type = std::filesystem::status(path, error).type();
  if (type == std::filesystem::file_type::not_found) {
    return tl::unexpected(SourceError{"no such file"});
  }
  if (type == std::filesystem::file_type::directory) {
    return tl::unexpected(SourceError{"a folder, not a file"});
  }

  SourceFile file{std::filesystem::canonical(path, error).generic_string(), ""};
  if (error) file.identity = path.generic_string();  // a pipe has no canonical path

  std::ifstream stream(path, std::ios::binary);
  std::array<char, 16'384> chunk{};
  while (stream && file.text.size() <= max_bytes) {
    stream.read(chunk.data(), chunk.size());
    file.text.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream.is_open() || stream.bad()) {
    const std::string reason = std::generic_category().message(errno);
    return tl::unexpected(SourceError{"cannot be read: " + reason, true});
  }
  return file;
}

tl::expected<std::string, SourceError> read_whole_file(const FileSource& source,
                                                       const std::filesystem::path& path,
                                                       std::size_t max_bytes) {
  auto file = source(path, max_bytes);
  if (file && file->text.size() <= max_bytes) return std::move(file->text);
  SourceError error =
      file ? SourceError{"larger than " + std::to_string(max_bytes >> 20) + " MiB"} : file.error();
  error.cause.insert(0, path.generic_string() + ": ");
  return tl::unexpected(error);
}

std::filesystem::path path_from(const std::filesystem::path& folder, std::string_view name) {
  std::u8string portable(name.begin(), name.end());
  std::replace(portable.begin(), portable.end(), u8'\\', u8'/');
  return folder / portable;
}

}  // namespace phalanx::config
