#pragma once

#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "config/reader/diagnostic.h"
#include "config/reader/node.h"

namespace phalanx::config {

tl::expected<Node, Diagnostic> parse_toml(std::string_view text, const std::string& file_name);

}  // namespace phalanx::config
