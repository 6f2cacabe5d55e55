#pragma once

#include <span>
#include <vector>

#include "sim/combat/impact.h"
#include "sim/combat/targeting.h"
#include "sim/grid/grid.h"

namespace phalanx::sim {

// Moves projectiles in swept steps, so that none passes a body or a wall that it should hit.
class Ballistics {
 public:
  explicit Ballistics(const Scenario& scenario);

  // Flies one tick, removes those that end, and appends their impacts in order of id.
  void fly(const Grid& grid, const ObstacleMap& obstacles, State& state,
           std::vector<Impact>& impacts, Workers& workers);

  // With the table full, the later shots are lost.
  void launch(std::span<const Attack> shots, State& state, std::vector<Event>& events,
              Workers& workers) const;

 private:
  struct FlightEnd {
    Slot projectile;
    Impact impact;
  };

  Event launch_one(const Attack& attack, Slot projectile, State& state) const;
  std::optional<Impact> fly_one(Slot projectile, const Grid& grid, const ObstacleMap& obstacles,
                                State& state) const;
  void meet_first_unit(Impact& way, const Grid& grid, const Units& units) const;
  std::optional<Slot> unit_under(const Impact& landing, const Grid& grid, const Units& units) const;

  const Scenario& scenario_;
  std::int32_t fastest_body_subcm_per_tick_ = 0;
  ChunkLists<FlightEnd> endings_;
  std::vector<Slot> ended_;
};

}  // namespace phalanx::sim
