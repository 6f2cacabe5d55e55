#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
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

// Where files come from: the disk, or the library itself.
using FileSource =
    std::function<tl::expected<SourceFile, SourceError>(const std::filesystem::path&)>;

// Stops reading a little past kMaxDocumentBytes, so that an endless file is refused too.
tl::expected<SourceFile, SourceError> read_from_disk(const std::filesystem::path& path);

}  // namespace phalanx::config
