#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace phalanx::config {

// Whether few letters differ, whatever their case.
bool is_typo_of(std::string_view word, std::string_view choice);

// The end of an error about a word that is not among `choices`: the one that it nearly is, or
// else a list of them. It starts with "; ", or is empty when there are no choices.
std::string suggestion_for(std::string_view word, const std::vector<std::string>& choices);

}  // namespace phalanx::config
