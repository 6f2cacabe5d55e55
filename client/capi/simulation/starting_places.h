#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "client/capi/simulation/scene.h"

// What a reset changes. It all goes into the scenario, so a recording or a snapshot holds it too.
namespace phalanx::capi {

std::size_t starting_unit_count(const sim::Scenario& scenario);
// Fails unless there is a place for each starting unit.
std::span<const double> positions_to_read(const sim::Scenario& scenario, const double* positions_cm,
                                          std::size_t unit_count);

// With this seed, and with its units wherever they started before.
std::shared_ptr<WorldContext> reseeded(const WorldContext& context, std::uint64_t seed);

// `positions_cm` has x and y for each starting unit, or is empty for the scenario's own places.
std::shared_ptr<WorldContext> restarted(const WorldContext& context, std::uint64_t seed,
                                        std::span<const double> positions_cm);

}  // namespace phalanx::capi
