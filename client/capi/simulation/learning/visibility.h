#pragma once

#include <memory>
#include <optional>

#include "sim/sight/lookouts.h"
#include "sim/world.h"

namespace phalanx::capi {

// Which units an alliance sees at this tick: the ones that a daemon would show its players.
class Visibility {
 public:
  Visibility(const sim::World& world, sim::AllianceId alliance, bool has_fog)
      : scenario_(world.scenario()),
        units_(world.state().units),
        alliance_(alliance),
        sight_(world.sight()) {
    if (!has_fog) return;
    lookouts_.emplace(
        scenario_, *sight_, alliance,
        sim::UnitColumns{units_.type.values(), units_.team.values(), units_.position.x.values(),
                         units_.position.y.values(), units_.target.values()});
  }

  bool is_friend(sim::Slot unit) const {
    return scenario_.alliance_of(units_.team_of(unit)) == alliance_;
  }
  bool sees(sim::Slot unit) {
    return !lookouts_ || is_friend(unit) ||
           lookouts_->see_unit(units_.uid(unit), units_.type_of(unit), units_.position[unit]);
  }

 private:
  const sim::Scenario& scenario_;
  const sim::Units& units_;
  sim::AllianceId alliance_;
  std::shared_ptr<const sim::Sight> sight_;
  std::optional<sim::Lookouts> lookouts_;
};

}  // namespace phalanx::capi
