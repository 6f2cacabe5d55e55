#pragma once

#include <string>
#include <string_view>
#include <vector>

// Values and lists of them, as typed on a command line or in the environment.
namespace phalanx::config {

// Without the white space at either end.
std::string trimmed(std::string_view text);

// Of ASCII letters only.
std::string lower_case(std::string_view text);

// At the commas that are outside brackets and quotes. Each item is trimmed, and may be empty.
std::vector<std::string> split_list(std::string_view list);

}  // namespace phalanx::config
