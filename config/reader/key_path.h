#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/reader/node.h"

// A key path names one value: regiments[2].size[0], regiments.2.size.0, types."war dog".mass.
namespace phalanx::config {

std::string path_to_key(const std::string& parent, std::string_view key);
std::string path_to_item(const std::string& parent, std::size_t index);

std::optional<std::vector<std::string>> split_key_path(std::string_view path);

// One step down: a table's key, an array's index, or the `name` of a table in an array.
Node* step_into(Node& parent, const std::string& part);

}  // namespace phalanx::config
