#pragma once

#include <deque>
#include <memory>
#include <span>

#include "sim/game/morale.h"
#include "sim/game/treasury.h"

namespace phalanx::sim {

// One use of an ability.
struct Cast {
  Slot caster{};
  AbilityId ability{};
  std::optional<Slot> unit;
  Vec2 at;
};

// Has units cast the abilities that they are told to, after walking into range if they must. An
// ability's effect is a weapon's, so a cast becomes an Attack like any other.
class Casting {
 public:
  Casting(const GameParts& parts, Treasury& treasury, const Morale& morale);

  Done order(const TeamOrder& order, std::span<const Slot> units);
  // Those who were walking into range stop.
  void call_off(std::span<const Slot> units);
  // Adds why casts that were ordered have come to nothing.
  void update(std::vector<Refusal>& refusals);

  // Its cooldown, its state and its team's stocks allow it.
  Done can_cast(Slot unit, AbilityId ability) const;
  // Quick, and leaves the stocks out.
  bool is_ready(Slot unit, AbilityId ability) const {
    return ready_ticks_[raw(ability)][unit] <= parts_.now() && parts_.stats.of(unit).can_act;
  }
  // From the caster's surface to the unit's or to the point.
  std::int32_t gap_subcm(const Cast& cast) const;
  void perform(const Cast& cast);

  // This tick's.
  std::span<const Attack> attacks() const { return attacks_; }
  Tick ready_tick(Slot unit, AbilityId ability) const {
    return Tick{ready_ticks_[raw(ability)][unit]};
  }

 private:
  // The cast that a unit has been ordered to make.
  struct Intent {
    Intent(const Scenario& scenario, Units& units);

    Column ability;  // plus 1, with 0 for none
    Column target;
    Vec2Column at;
    Column is_walking;
  };

  const Ability& rules_of(AbilityId ability) const {
    return parts_.scenario.abilities[raw(ability)];
  }
  Done check_target(TeamId team, const Ability& ability, std::optional<Slot> target) const;
  Done can_reach(const Cast& cast) const;
  // Returns false while it is on its way.
  tl::expected<bool, std::string> pursue(Slot unit);

  GameParts parts_;
  Treasury& treasury_;
  const Morale& morale_;
  std::deque<Column> ready_ticks_;
  std::unique_ptr<Intent> intent_;  // null without abilities
  std::vector<Attack> attacks_;
};

}  // namespace phalanx::sim
