#pragma once

#include <filesystem>
#include <tl/expected.hpp>

#include "config/reader/diagnostic.h"
#include "config/reader/file_source.h"
#include "config/reader/node.h"

namespace phalanx::config {

// A file laid over the files that its `include` key names. Tables merge, lists of tables are
// joined, and any other value replaces the included one. A file that is reached twice counts once.
tl::expected<Node, LoadError> read_with_includes(const std::filesystem::path& path,
                                                 const FileSource& source);

}  // namespace phalanx::config
