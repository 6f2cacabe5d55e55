#pragma once

#include <filesystem>
#include <tl/expected.hpp>

#include "config/reader/file_source.h"

namespace phalanx::config {

// The files that the build took from config/scenarios, by their paths in that folder.
tl::expected<SourceFile, SourceError> read_embedded(const std::filesystem::path& path,
                                                    std::size_t max_bytes);

}  // namespace phalanx::config
