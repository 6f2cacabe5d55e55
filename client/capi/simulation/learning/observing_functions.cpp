#include <algorithm>

#include "client/capi/core/boundary.h"
#include "client/capi/simulation/learning/observer.h"
#include "client/capi/simulation/learning/visibility.h"
#include "client/capi/simulation/worlds.h"

// The C functions that tell what the units of one world see.
namespace phalanx::capi {
namespace {

// The caller's array for all living units.
template <class T>
T* array_to_fill(T* array, std::uint32_t count, const sim::World& world, const char* name) {
  if (const std::size_t alive = world.state().units.size(); count != alive) {
    throw Failure(PHALANX_ERROR_SIZE, "count is " + std::to_string(count) + ", but " +
                                          std::to_string(alive) + " units are alive");
  }
  if (count > 0 && array == nullptr) fail_on_null(name);
  return array;
}

void find_who_sees(const sim::World& world, bool has_fog, std::span<std::uint32_t> seen_by) {
  const sim::Scenario& scenario = world.scenario();
  std::vector<std::uint32_t> teams_by_alliance(scenario.alliances.size());
  for (std::size_t team = 0; team < scenario.teams.size(); ++team) {
    teams_by_alliance[raw(scenario.teams[team].alliance)] |= 1U << team;
  }
  std::ranges::fill(seen_by, 0);
  for (std::size_t alliance = 0; alliance < teams_by_alliance.size(); ++alliance) {
    Visibility visibility(world, static_cast<sim::AllianceId>(alliance), has_fog);
    for (const sim::Slot unit : world.state().units.slots()) {
      if (visibility.sees(unit)) seen_by[raw(unit)] |= teams_by_alliance[alliance];
    }
  }
}

}  // namespace

extern "C" {

PHALANX_API phalanx_error phalanx_world_get_visibility(phalanx_world* world, uint32_t* seen_by,
                                                       uint32_t count) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    const sim::World& simulation = used->simulation();
    find_who_sees(simulation, used->scene().context()->presentation.fog_of_war,
                  {array_to_fill(seen_by, count, simulation, "seen_by"), count});
  });
}

PHALANX_API phalanx_error phalanx_world_observe(phalanx_world* world,
                                                const phalanx_observation_options* options,
                                                float* features, int32_t* uids, uint32_t count) {
  return guarded([&] {
    const Use<AnyWorld> used(world);
    const sim::World& simulation = used->simulation();
    Observer(ObservationShape::read(&required(options, "options"), *used->scene().context()))
        .observe(simulation, sim::list_slots(simulation.state().units.slots()),
                 array_to_fill(features, count, simulation, "features"),
                 array_to_fill(uids, count, simulation, "uids"));
  });
}

}  // extern "C"
}  // namespace phalanx::capi
