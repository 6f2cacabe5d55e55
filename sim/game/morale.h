#pragma once

#include <memory>
#include <optional>

#include "sim/game/game_parts.h"

namespace phalanx::sim {

// A regiment's morale, which is worked out four times a second. At 0 the regiment routs: it leaves
// its formation, runs from its enemies and takes no orders, until it rallies.
class Morale {
 public:
  explicit Morale(const GameParts& parts);

  bool is_used() const { return fields_ != nullptr; }
  void muster(SlotRange units);
  // `frontal` is the cosine of the angle between the unit's front and where the blow came from.
  void note_blow(Slot unit, std::int32_t frontal);
  void add_shock(Slot regiment, std::int64_t shock_milli);
  void update();

  std::optional<RegimentMorale> of(Slot regiment) const;
  bool is_routing(Slot unit) const;

 private:
  struct Fields {
    explicit Fields(Regiments& regiments);

    Column morale;
    Column shock;
    Column routing;
    Column flight_tick;  // when it last chose where to run
    Column formation_before_rout;
    Column spacing_before_rout;
  };
  struct Surroundings {
    Vec2 centre;
    std::int32_t radius_subcm = 0;  // within which enemies are a danger
    std::optional<Vec2> danger;     // the direction of those enemies
  };

  const std::optional<MoraleRules>& rules_of(Slot regiment) const {
    return parts_.scenario.types[parts_.state.regiments.type[regiment]].morale;
  }
  std::int32_t first_size(Slot regiment) const;
  void reckon(Slot regiment, const MoraleRules& rules, SlotRange members);
  Surroundings look_around(const MoraleRules& rules, SlotRange members) const;
  void rout(Slot regiment, const MoraleRules& rules, SlotRange members);
  void spread_panic(Slot regiment, const Surroundings& around);
  void go_on_routing(Slot regiment, const MoraleRules& rules, SlotRange members);
  void flee(Slot regiment, const Surroundings& around, SlotRange members);
  void report(EventKind kind, Slot regiment, Vec2 centre, SlotRange members);

  GameParts parts_;
  std::int32_t period_ticks_;
  std::unique_ptr<Fields> fields_;  // null if no type has morale
};

}  // namespace phalanx::sim
