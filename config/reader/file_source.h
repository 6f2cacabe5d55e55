#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

namespace phalanx::config {

// Of a file together with all that it includes.
inline constexpr std::size_t kMaxDocumentBytes = std::size_t{16} << 20;

struct SourceFile {
  std::string identity;  // the same for every path that leads to this file
  std::string text;
};

struct SourceError {
  std::string cause;
  bool io_failure = false;
};

// Where files come from: the disk, or the library itself. It may cut a file short past `max_bytes`.
using FileSource = std::function<tl::expected<SourceFile, SourceError>(const std::filesystem::path&,
                                                                       std::size_t max_bytes)>;

// Stops reading a little past `max_bytes`, so that an endless file is refused too.
tl::expected<SourceFile, SourceError> read_from_disk(const std::filesystem::path& path,
                                                     std::size_t max_bytes = kMaxDocumentBytes);

// Refuses a longer file. An error's cause starts with the path.
tl::expected<std::string, SourceError> read_whole_file(const FileSource& source,
                                                       const std::filesystem::path& path,
                                                       std::size_t max_bytes);

// Where a file in `folder` means by `name`, which is UTF-8 with either kind of slash.
std::filesystem::path path_from(const std::filesystem::path& folder, std::string_view name);

}  // namespace phalanx::config
