#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

// kOrderTraits, below, says which members of Order each kind reads.
enum class OrderKind : std::uint8_t {
  kMove,
  kAttackMove,
  kAttackUnit,
  kAttackObstacle,
  kStop,
  kHold,
  kPatrol,        // to and fro, fighting what comes in sight
  kSetFormation,  // of the selected units' whole regiments
  kSpawn,
  kSurrender,
  kOpenObstacle,
  kCloseObstacle,
  kPlaceObstacle,  // a copy of one of the scenario's
  kDestroyObstacle,
  kCustom,  // its extension may read any member
  kAttackRegiment,
  kSetStance,
  kCast,      // the ability that custom_name names
  kTrain,     // `count` squads, each in the shortest queue of the selected buildings
  kResearch,  // the upgrade that custom_name names
  kCancel,    // the last `count` entries of the selected buildings' queues
  kSetRally,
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

// A bit for each member of Order that only some kinds read.
namespace order_term {
inline constexpr std::uint32_t kUnits = 1U << 0;
inline constexpr std::uint32_t kQueued = 1U << 1;
inline constexpr std::uint32_t kPathfind = 1U << 2;
inline constexpr std::uint32_t kTo = 1U << 3;
inline constexpr std::uint32_t kFacing = 1U << 4;
inline constexpr std::uint32_t kTarget = 1U << 5;
inline constexpr std::uint32_t kObstacle = 1U << 6;
inline constexpr std::uint32_t kFormation = 1U << 7;
inline constexpr std::uint32_t kSpacing = 1U << 8;
inline constexpr std::uint32_t kType = 1U << 9;
inline constexpr std::uint32_t kCount = 1U << 10;
inline constexpr std::uint32_t kName = 1U << 11;
inline constexpr std::uint32_t kArguments = 1U << 12;
inline constexpr std::uint32_t kFrontage = 1U << 13;
inline constexpr std::uint32_t kWalk = 1U << 14;
inline constexpr std::uint32_t kTargetRegiment = 1U << 15;
inline constexpr std::uint32_t kStance = 1U << 16;
}  // namespace order_term

struct OrderTraits {
  OrderKind kind{};
  std::string_view name;
  std::uint32_t needed = 0;  // bits of order_term
  std::uint32_t optional = 0;
  std::int32_t rules_version = 1;  // the first that has it

  constexpr bool needs(std::uint32_t term) const { return (needed & term) != 0; }
  constexpr bool takes(std::uint32_t term) const { return ((needed | optional) & term) != 0; }
};

// A row for each kind, in the order of OrderKind.
inline constexpr auto kOrderTraits = [] {
  using enum OrderKind;
  using namespace order_term;  // NOLINT(google-build-using-namespace)
  constexpr std::uint32_t kMarch = kQueued | kPathfind | kFacing | kFrontage | kWalk;
  return std::to_array<OrderTraits>({
      {kMove, "move", kUnits | kTo, kMarch},
      {kAttackMove, "attack_move", kUnits | kTo, kMarch},
      {kAttackUnit, "attack_unit", kUnits | kTarget, kQueued | kPathfind},
      {kAttackObstacle, "attack_obstacle", kUnits | kObstacle, kQueued | kPathfind},
      {kStop, "stop", kUnits, kQueued},
      {kHold, "hold", kUnits, kQueued},
      {kPatrol, "patrol", kUnits | kTo, kMarch},
      {kSetFormation, "set_formation", kUnits | kFormation, kSpacing | kFacing | kFrontage},
      {kSpawn, "spawn", kType | kTo, kCount | kFacing},
      {kSurrender, "surrender"},
      {kOpenObstacle, "open_obstacle", kObstacle},
      {kCloseObstacle, "close_obstacle", kObstacle},
      {kPlaceObstacle, "place_obstacle", kObstacle | kTo, kFacing},
      {kDestroyObstacle, "destroy_obstacle", kObstacle},
      {kCustom, "custom", kName,
       kUnits | kArguments | kTo | kFacing | kTarget | kObstacle | kQueued},
      {kAttackRegiment, "attack_regiment", kUnits | kTargetRegiment, kQueued | kPathfind | kWalk,
       2},
      {kSetStance, "set_stance", kUnits | kStance, 0, 2},
      {kCast, "cast", kUnits | kName, kTo | kTarget, 2},
      {kTrain, "train", kUnits | kType, kCount, 2},
      {kResearch, "research", kUnits | kName, 0, 2},
      {kCancel, "cancel", kUnits, kCount, 2},
      {kSetRally, "set_rally", kUnits | kTo, 0, 2},
  });
}();

// A number that is no kind has no name and reads nothing.
constexpr OrderTraits traits_of(OrderKind kind) {
  return raw(kind) < kOrderTraits.size() ? kOrderTraits[raw(kind)] : OrderTraits{kind};
}

// Whether an order of this kind needs a selection.
constexpr bool addresses_units(OrderKind kind) { return traits_of(kind).needs(order_term::kUnits); }

}  // namespace phalanx::sim
