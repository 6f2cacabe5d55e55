#include "sim/extension/system.h"

#include <stdexcept>

namespace phalanx::sim {

const GameView& SystemContext::game() const { throw std::logic_error("this context has no game"); }

GameControl& SystemContext::control() { throw std::logic_error("this context has no game"); }

std::vector<Slot> SystemContext::units_within(Vec2 centre_subcm, std::int32_t radius_subcm) const {
  const Vec2 centre = bounds::kWorld.nearest_to(centre_subcm);
  const std::int32_t radius = std::min(radius_subcm, 2 * bounds::kPositionSubcm.max);
  std::vector<Slot> units = units_in(Rect::around(centre, radius));
  std::erase_if(units, [&](Slot unit) {
    return length_squared(state().units.position[unit] - centre) > square(radius);
  });
  return units;
}

}  // namespace phalanx::sim
