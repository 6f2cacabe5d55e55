#pragma once

#include <vector>

#include "sim/combat/impact.h"
#include "sim/physics/body_rules.h"

namespace phalanx::sim {

// One unit caught by one impact.
struct Hit {
  Source source;
  Slot unit{};
  Vec2 from;        // knockback drives the unit away from here
  Vec2 dealt_from;  // where the blow came from, which for a blast is not its centre
  std::int32_t charge_subcm_per_tick = 0;
};

// The weapon's damage, with a critical hit's where the draw for this source and victim gives one.
struct Blow {
  std::int32_t damage_milli = 0;
  bool critical = false;
};
Blow roll_blow(const Scenario& scenario, const Source& source, Tick tick, std::int32_t victim_key);

std::int32_t after_armour(std::int32_t damage_milli, const Weapon& weapon, const UnitType& victim);

// How the victim of a hit stands.
struct Exposure {
  Vec2 front;  // the direction that its flanks and rear are reckoned from
  std::int32_t cover_milli = 0;
};

// What a studio's rules make of blows.
class HitRules {
 public:
  virtual ~HitRules() = default;

  // The health that the unit loses, in place of the event's own amount.
  virtual std::int32_t damage_milli_of(const Event& hit, Slot unit) = 0;
  // Also for one that helped.
  virtual void after_hit(const Hit& hit, Vec2 front) = 0;
};

// Gives back health, but not to one that has lost it all in this tick.
void apply_healing(const Hit& hit, const Scenario& scenario, Units& units,
                   std::vector<Event>& events);

// Takes health, and leaves burn, slow and knockback. Nobody dies before the end of the tick, so
// blows that land together all count, whatever their order.
void apply_hit(const Hit& hit, const Exposure& exposure, const Scenario& scenario,
               const BodyRules& bodies, HitRules* rules, Tick tick, Units& units,
               std::vector<Event>& events);

// Adds to a unit's velocity, within what its size allows.
void knock(Slot unit, Vec2 change_subcm_per_tick, const BodyRules& bodies, Units& units);

// Burns, and ends the effects whose time is up.
void run_lasting_effects(Tick tick, Units& units, Workers& workers);

}  // namespace phalanx::sim
