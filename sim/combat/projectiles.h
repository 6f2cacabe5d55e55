#pragma once

#include <span>
#include <vector>

#include "sim/combat/attack.h"
#include "sim/combat/impact.h"
#include "sim/grid/grid.h"
#include "sim/parallel/chunk_lists.h"
#include "sim/sight/sight.h"

namespace phalanx::sim {

// Moves projectiles in swept steps, so that none passes a body or a wall that it should hit.
class Ballistics {
 public:
  Ballistics(const Scenario& scenario, Projectiles& projectiles);

  // Above the map's zero, and without the arc of a lob.
  std::int32_t altitude_subcm(Slot projectile) const { return altitude_[projectile]; }
  std::int32_t climb_subcm_per_tick(Slot projectile) const { return climb_[projectile]; }
  Source source_of(Slot projectile) const;

  // Flies one tick, removes those that end, and appends their impacts in order of id.
  void fly(const Grid& grid, const Sight& sight, State& state, std::vector<Impact>& impacts,
           Workers& workers);

  // With the table full, the later shots are lost.
  void launch(std::span<const Attack> shots, const Sight& sight, State& state,
              std::vector<Event>& events, Workers& workers);

 private:
  struct FlightEnd {
    Slot projectile;
    Impact impact;
  };

  Event launch_one(const Attack& attack, Slot projectile, const Sight& sight, State& state);
  std::optional<Impact> fly_one(Slot projectile, const Grid& grid, const Sight& sight,
                                State& state);
  void meet_first_unit(Impact& way, const Grid& grid, const Units& units) const;
  std::optional<Slot> unit_under(const Impact& landing, const Grid& grid, const Units& units) const;

  const Scenario& scenario_;
  const Projectiles& projectiles_;
  std::int32_t fastest_body_subcm_per_tick_ = 0;
  // Both stay 0 where bodies have no height.
  Column altitude_;
  Column climb_;  // a tick
  Column weapon_;
  Column boost_milli_;
  ChunkLists<FlightEnd> endings_;
  std::vector<Slot> ended_;
};

}  // namespace phalanx::sim
