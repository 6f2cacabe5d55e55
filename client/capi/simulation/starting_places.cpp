#include "client/capi/simulation/starting_places.h"

#include <limits>

#include "client/capi/core/boundary.h"
#include "client/capi/core/orders.h"

namespace phalanx::capi {
namespace {

std::size_t size_of(const sim::Regiment& regiment) {
  return static_cast<std::size_t>(regiment.size_x) * regiment.size_y;
}

void place_units(sim::Regiment& regiment, std::span<const double> positions_cm) {
  std::vector<sim::Vec2> places;
  std::int64_t sum_x = 0;
  std::int64_t sum_y = 0;
  for (std::size_t index = 0; index < positions_cm.size(); index += 2) {
    places.push_back({read_subcm(positions_cm[index], "each of positions_cm"),
                      read_subcm(positions_cm[index + 1], "each of positions_cm")});
    sum_x += places.back().x;
    sum_y += places.back().y;
  }
  regiment.at_subcm = {static_cast<std::int32_t>(sum_x / std::ssize(places)),
                       static_cast<std::int32_t>(sum_y / std::ssize(places))};
  regiment.jitter_subcm = 0;
  for (sim::Vec2& place : places) place = place - regiment.at_subcm;
  // A regiment of one needs no list, and so no rules version 2.
  if (places.size() == 1) places.clear();
  regiment.places_subcm = std::move(places);
}

}  // namespace

std::size_t starting_unit_count(const sim::Scenario& scenario) {
  std::size_t count = 0;
  for (const sim::Regiment& regiment : scenario.regiments) count += size_of(regiment);
  return count;
}

std::span<const double> positions_to_read(const sim::Scenario& scenario, const double* positions_cm,
                                          std::size_t unit_count) {
  if (const std::size_t wanted = starting_unit_count(scenario); unit_count != wanted) {
    throw Failure(PHALANX_ERROR_SIZE, "the scenario starts with " + std::to_string(wanted) +
                                          " units, but positions_cm has places for " +
                                          std::to_string(unit_count));
  }
  return list_to_read(positions_cm, 2 * unit_count, 2 * unit_count, "positions_cm");
}

std::shared_ptr<WorldContext> reseeded(const WorldContext& context, std::uint64_t seed) {
  if (seed > std::uint64_t{std::numeric_limits<std::int64_t>::max()}) {
    throw Failure(PHALANX_ERROR_ARGUMENT, "a seed must be below 2^63, as in a scenario file");
  }
  auto changed = std::make_shared<WorldContext>(context);
  changed->scenario.seed = seed;
  return changed;
}

std::shared_ptr<WorldContext> restarted(const WorldContext& context, std::uint64_t seed,
                                        std::span<const double> positions_cm) {
  std::shared_ptr<WorldContext> changed = reseeded(context, seed);
  std::vector<sim::Regiment>& regiments = changed->scenario.regiments;
  if (context.unplaced_regiments) regiments = *context.unplaced_regiments;
  changed->unplaced_regiments.reset();
  if (positions_cm.empty()) return changed;

  changed->unplaced_regiments = std::make_shared<const std::vector<sim::Regiment>>(regiments);
  for (sim::Regiment& regiment : regiments) {
    place_units(regiment, positions_cm.first(2 * size_of(regiment)));
    positions_cm = positions_cm.subspan(2 * size_of(regiment));
  }
  return changed;
}

}  // namespace phalanx::capi
