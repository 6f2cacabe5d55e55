#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace phalanx::config {

// The end of an error about a word that is not among `choices`: the one that it nearly is, or
// else a list of them. It starts with "; ", or is empty when there are no choices.
std::string suggestion_for(std::string_view word, const std::vector<std::string>& choices);

}  // namespace phalanx::config
