#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

// The comments name the members of Order that each kind reads, beside `kind`.
enum class OrderKind : std::uint8_t {
  kMove,             // units, queued, to_subcm, pathfind, facing_q16, frontage_subcm, walk
  kAttackMove,       // as kMove
  kAttackUnit,       // units, queued, target, pathfind
  kAttackObstacle,   // units, queued, obstacle, pathfind
  kStop,             // units, queued
  kHold,             // units, queued
  kPatrol,           // as kMove: to and fro, fighting what comes in sight
  kSetFormation,     // units (their whole regiments), formation, spacing_subcm, facing_q16,
                     // frontage_subcm
  kSpawn,            // type, count, to_subcm, facing_q16
  kSurrender,        //
  kOpenObstacle,     // obstacle
  kCloseObstacle,    // obstacle
  kPlaceObstacle,    // obstacle (the scenario's one to copy), to_subcm, facing_q16
  kDestroyObstacle,  // obstacle
  kCustom,           // custom_name, custom_arguments, and whatever else its extension reads
  // From rules version 2 on.
  kAttackRegiment,  // units, queued, target_regiment, pathfind, walk
  kSetStance,       // units, stance
};

// How readily a unit fights when no order names its target.
enum class Stance : std::uint8_t {
  kDefensive,   // when idle, goes for the enemy only if it or a friend beside it is hit
  kAggressive,  // goes for any enemy in sight, on a longer leash
  kHoldRanks,   // never leaves its place or its way, and strikes what comes in range
  kSkirmish,    // as defensive, but a shooter backs away from enemies that come close
  kHoldFire,    // attacks only what it is ordered to
};

enum class Formation : std::uint8_t { kNone, kLine, kColumn, kWedge, kBox };

enum class SelectionKind : std::uint8_t { kNone, kRegiment, kUids, kRectangle };

// Which of the ordering team's living units an order addresses.
struct Selection {
  SelectionKind kind = SelectionKind::kNone;
  RegimentId regiment{};
  std::vector<Uid> uids;
  Rect rectangle_subcm;

  friend bool operator==(const Selection&, const Selection&) = default;
};

struct Order {
  OrderKind kind = OrderKind::kStop;
  Selection units;
  bool queued = false;   // after the units' present orders, not in their place
  bool pathfind = true;  // false: push straight at the goal
  Vec2 to_subcm;         // the goal of the units' centre
  std::optional<std::int32_t> facing_q16;
  Uid target{};
  ObstacleId obstacle{};
  Formation formation = Formation::kNone;
  std::int32_t spacing_subcm = 0;  // 0: a quarter more than the body's width
  TypeId type{};
  std::int32_t count = 1;
  std::string custom_name;
  std::vector<std::int32_t> custom_arguments;

  // From rules version 2 on.
  std::int32_t frontage_subcm = 0;  // above 0: the regiments form one line of this width
  bool walk = false;                // at half speed
  RegimentId target_regiment{};
  Stance stance = Stance::kDefensive;

  friend bool operator==(const Order&, const Order&) = default;
};

struct TeamOrder {
  TeamId team{};
  Order order;

  friend bool operator==(const TeamOrder&, const TeamOrder&) = default;
};

// Everything from outside that reaches the step which produces `tick`, in the order it applies.
struct TickInput {
  Tick tick{};
  std::vector<TeamOrder> orders;

  friend bool operator==(const TickInput&, const TickInput&) = default;
};

// Whether an order of this kind needs a selection.
constexpr bool addresses_units(OrderKind kind) { return kind <= OrderKind::kSetFormation; }

}  // namespace phalanx::sim
