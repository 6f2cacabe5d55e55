#pragma once

#include <functional>
#include <vector>

#include "sim/combat/damage.h"
#include "sim/combat/projectiles.h"
#include "sim/terrain/landscape.h"

namespace phalanx::sim {

// Turns a tick's attacks, and the projectiles in the air, into damage.
class Combat {
 public:
  Combat(const Scenario& scenario, const BodyRules& bodies, State& state);

  void resolve(const ChunkLists<Attack>& attacks, std::span<const Attack> casts, const Grid& grid,
               const Sight& sight, const std::function<Vec2(Slot)>& front_of, HitRules* rules,
               Landscape& landscape, State& state, std::vector<Event>& events, Workers& workers);

  const Ballistics& ballistics() const { return ballistics_; }

 private:
  Impact instant_impact(const Attack& attack, const Sight& sight, const Units& units) const;
  std::size_t batch_size(std::span<const Impact> impacts) const;
  void land(const Hit& hit, Vec2 front, const Sight& sight, HitRules* rules, State& state,
            std::vector<Event>& events) const;
  void find_hits(const Impact& impact, const Grid& grid, const Sight& sight, const Units& units,
                 std::vector<Hit>& hits) const;
  void damage_obstacle(const Impact& impact, Landscape& landscape, const State& state,
                       std::vector<Event>& events) const;

  const Scenario& scenario_;
  const BodyRules& bodies_;
  bool has_lasting_effects_ = false;
  Ballistics ballistics_;
  std::vector<Attack> shots_;
  std::vector<Impact> impacts_;
  ChunkLists<Hit> hits_;
};

}  // namespace phalanx::sim
