#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/bots/role.h"
#include "sim/world.h"

namespace phalanx::bots::version1 {

// The living units of one regiment, or some of them.
struct Squad {
  sim::RegimentId regiment{};
  const sim::UnitType* type = nullptr;
  Role role = Role::kBystander;
  std::vector<sim::Slot> members;  // never empty
  sim::Vec2 centre;
  sim::Rect extent;
  std::size_t fighting = 0;        // have a target
  std::vector<sim::Slot> resting;  // have no target and nowhere to go
};

// An enemy's obstacle that weapons can break.
struct Gate {
  sim::ObstacleId id{};
  sim::Vec2 position;
};

// The battle as one team sees it.
struct Survey {
  const sim::World& world;
  std::vector<Squad> own;
  std::vector<Squad> enemies;
  std::vector<Gate> gates;  // none once one of them has fallen or stands open
  bool defending = false;

  [[nodiscard]] bool has(Role role) const;
};

Survey take_survey(const sim::World& world, sim::TeamId team);

// The resting members of a squad, which must have some, as a squad of their own.
Squad reserves_of(const Squad& squad, const sim::Units& units);

struct Quarry {
  const Squad* squad = nullptr;
  sim::Uid uid{};
  sim::Vec2 position;
};

// The nearest unit that `hunter` can hit in the nearest enemy squad, of this role if one is given.
std::optional<Quarry> nearest_enemy(const Survey& survey, const Squad& hunter,
                                    std::optional<Role> role = std::nullopt);

}  // namespace phalanx::bots::version1
