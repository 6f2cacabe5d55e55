#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/bots/role.h"
#include "sim/combat/weapon_traits.h"
#include "sim/world.h"

namespace phalanx::bots {

// A regiment, as far as it is known. It is measured from a sample of its units, so that thinking
// about a large one costs no more than about a small one.
struct Squad {
  sim::RegimentId regiment{};
  sim::Slot row{};
  sim::TypeId type_id{};
  const sim::UnitType* type = nullptr;
  Role role = Role::kBystander;
  std::int32_t units = 0;  // an estimate, for an enemy under fog
  sim::Slot leader{};      // whose order stands for those of all

  bool is_routing = false;

  std::vector<sim::Slot> sample;  // never empty
  std::vector<sim::Vec2> points;  // of the sample
  sim::Vec2 centre;
  sim::Rect extent;
  sim::Vec2 facing;
  sim::Vec2 velocity;
  std::int32_t fighting_percent = 0;  // have an enemy in reach
  std::int32_t resting_percent = 0;   // have no enemy and nowhere to go

  bool is_in_a_fight() const;
  bool braces() const { return sim::bracing_weapon(*type).has_value(); }
  bool can_hit(const Squad& other) const {
    return type->weapon && (type->weapon->target_layers & other.type->layers) != 0;
  }
  // Whether it comes that way at a quarter of its speed or more.
  bool makes_for(sim::Vec2 point) const;

  sim::Vec2 nearest_to(sim::Vec2 point) const;
  // How far it reaches from its centre in a direction.
  std::int32_t reach_subcm(sim::Vec2 direction) const;
  std::int32_t width_subcm(sim::Vec2 forward) const;
};

// `sample` is not empty.
Squad measure_squad(const sim::World& world, sim::Slot regiment, std::span<const sim::Slot> sample,
                    std::int32_t units);

// About how far apart their nearest units are.
std::int32_t gap_between(const Squad& a, const Squad& b);

// Of the squads that `counts` accepts; null if there is none.
template <class Counts>
const Squad* nearest_squad(const std::vector<Squad>& squads, sim::Vec2 point,
                           const Counts& counts) {
  const Squad* nearest = nullptr;
  std::int64_t least = 0;
  for (const Squad& squad : squads) {
    const std::int64_t distance = sim::length_squared(squad.extent.nearest_to(point) - point);
    if ((nearest != nullptr && distance >= least) || !counts(squad)) continue;
    nearest = &squad;
    least = distance;
  }
  return nearest;
}

}  // namespace phalanx::bots
