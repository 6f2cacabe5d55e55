#include "server/render/audience/alliance_sight.h"

namespace phalanx::render {

std::vector<std::uint32_t> AllianceSight::seen_rows(const BodyRows& bodies) {
  std::vector<std::uint32_t> rows;
  rows.reserve(bodies.size());
  for (std::uint32_t row = 0; row < bodies.size(); ++row) {
    if (sees_body(sim::TeamId{bodies.team[row]}, sim::TypeId{bodies.type[row]},
                  bodies.position[row], sim::Uid{bodies.uid[row]})) {
      rows.push_back(row);
    }
  }
  return rows;
}

sim::Lookouts& AllianceSight::lookouts() {
  const UnitRows& units = view_.units;
  if (!lookouts_) {
    lookouts_.emplace(
        scenario_, *view_.sight, alliance_.value(),
        sim::UnitColumns{units.type, units.team, units.position.x, units.position.y, units.target});
  }
  return *lookouts_;
}

}  // namespace phalanx::render
