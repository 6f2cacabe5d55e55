#include "sim/orders/selection.h"

#include <algorithm>

namespace phalanx::sim {

std::vector<Slot> units_centred_in(const Rect& area_subcm, const Grid& grid, const Units& units) {
  std::vector<Slot> found;
  if (area_subcm.min.x > area_subcm.max.x || area_subcm.min.y > area_subcm.max.y) return found;
  const Rect searched{bounds::kWorld.nearest_to(area_subcm.min),
                      bounds::kWorld.nearest_to(area_subcm.max)};
  grid.for_each_unit_near(searched, units, [&](Slot unit) {
    if (area_subcm.contains(units.position[unit])) found.push_back(unit);
  });
  std::ranges::sort(found);
  return found;
}

std::vector<Slot> select_units(const Selection& selection, TeamId team, const Grid& grid,
                               const State& state) {
  std::vector<Slot> found;
  switch (selection.kind) {
    case SelectionKind::kNone:
      break;
    case SelectionKind::kRegiment:
      if (const auto regiment = state.regiments.find_key(raw(selection.regiment))) {
        found = list_slots(state.regiments.members(*regiment, state.units));
      }
      break;
    case SelectionKind::kUids:
      for (const Uid uid : selection.uids) {
        if (const auto unit = state.units.find(uid)) found.push_back(*unit);
      }
      std::ranges::sort(found);
      found.erase(std::unique(found.begin(), found.end()), found.end());
      break;
    case SelectionKind::kRectangle:
      found = units_centred_in(selection.rectangle_subcm, grid, state.units);
      break;
  }
  std::erase_if(found, [&](Slot unit) { return state.units.team_of(unit) != team; });
  return found;
}

}  // namespace phalanx::sim
