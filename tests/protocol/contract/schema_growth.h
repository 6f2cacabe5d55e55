#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace phalanx::contract {

// How the schemas in `present` break a program that was generated from those in `kept`. It is
// empty if they have only grown.
std::vector<std::string> breaking_changes(const std::filesystem::path& kept,
                                          const std::filesystem::path& present);

}  // namespace phalanx::contract
