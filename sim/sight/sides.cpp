#include "sim/sight/sides.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "sim/kernels/lanes.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {
namespace {

// Bodies up to 128 cm in bound share a side, and larger ones do so by doublings. So a giant widens
// only the search for giants.
int size_class_of(const UnitType& type) {
  return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(type.bound_subcm()) >> 15));
}

}  // namespace

Sides::Sides(const Scenario& scenario) : type_count_(scenario.types.size()) {
  std::vector<std::tuple<AllianceId, std::int32_t, int>> keys;
  for (const Team& team : scenario.teams) {
    for (const UnitType& type : scenario.types) {
      const std::tuple key{team.alliance, type.layers, size_class_of(type)};
      const auto side = static_cast<std::uint16_t>(std::ranges::find(keys, key) - keys.begin());
      if (side == keys.size()) keys.push_back(key);
      largest_bounds_.resize(keys.size());
      largest_bounds_[side] = std::max(largest_bounds_[side], type.bound_subcm());
      side_by_team_and_type_.push_back(side);
    }
  }
  const auto sides_on = [&](std::int32_t wanted_layers, std::optional<AllianceId> except) {
    std::vector<std::uint16_t> sides;
    for (std::size_t side = 0; side < keys.size(); ++side) {
      const auto& [alliance, layers, size_class] = keys[side];
      if (alliance != except && (layers & wanted_layers) != 0)
        sides.push_back(static_cast<std::uint16_t>(side));
    }
    return sides;
  };
  for (const UnitType& type : scenario.types) on_layers_.push_back(sides_on(type.layers, {}));
  for (const Team& team : scenario.teams) {
    for (const UnitType& type : scenario.types)
      enemies_.push_back(sides_on(target_layers_of(type), team.alliance));
  }
}

void Sides::take_census(const Units& units, Workers& workers) {
  if (std::exchange(has_census_, true)) return;
  side_by_slot_.resize(units.size());
  for_each_chunk(workers, units.size(), [&](SlotRange slots, std::size_t /*worker*/) {
    for_each_equal_run(units.team.values(), slots, [&](SlotRange of_team) {
      for_each_equal_run(units.type.values(), of_team, [&](SlotRange run) {
        const Slot unit = *run.begin();
        std::fill_n(&side_by_slot_[run.first], run.size(),
                    side_by_team_and_type_[units.team[unit] * type_count_ + units.type[unit]]);
      });
    });
  });
  census_.build(units.position.x.values(), units.position.y.values(), side_by_slot_, &workers);
}

}  // namespace phalanx::sim
