#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/rules/scenario.h"

// What a build must have to play a scenario: its rules version, and the features that it opts into.
namespace phalanx::sim {

// Why this build cannot play that version, if it cannot.
std::optional<std::string> unknown_rules_version(std::int32_t version);

// Why the scenario cannot have something that came with a later version.
std::string needs_rules_version(std::int32_t version, const Scenario& scenario);

std::vector<std::string> features_of_this_build();
std::vector<std::string> features_needed_by(const Scenario& scenario);

// "the feature 'a'" or "the features 'a', 'b'", if `present` lacks some of `needed`.
std::optional<std::string> missing_features(std::span<const std::string> needed,
                                            std::span<const std::string> present);

}  // namespace phalanx::sim
