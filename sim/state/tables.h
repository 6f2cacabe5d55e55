#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/rules/order.h"
#include "sim/state/table.h"

// The built-in tables. Lengths are in subcm, speeds in subcm a tick, health in thousandths, and
// directions are kUnitLength long. A field that ends in _tick names a tick, with 0 for never.
namespace phalanx::sim {

// What a unit is doing about its orders.
enum class Task : std::uint8_t {
  kIdle,
  kMove,
  kAttackMove,
  kAttackUnit,
  kAttackObstacle,
  kHold,
  kPatrol,
};

// How a unit is making for its goal.
enum class Leg : std::uint8_t {
  kDirect,     // straight there
  kVia,        // through the waypoint
  kFinal,      // to the waypoint, which is as near as it can get
  kWaiting,    // toward the waypoint, until its flow field is ready
  kUnplanned,  // not decided yet
};

enum class Ending : std::uint8_t {
  kNone,
  kAnnihilation,
  kHeldArea,
  kTimeLimit,
  kExtension,  // or a script
  kFailure,    // of a script or an extension; it is no result of the game
};

namespace bounds {
inline constexpr Range kTeam{0, kMaxTeams - 1};
inline constexpr Range kTeamPlusOne{0, kMaxTeams};
inline constexpr Range kType{0, kMaxTypes - 1};
inline constexpr Range kTask{0, raw(Task::kPatrol)};
inline constexpr Range kFutureTick{0, kTick.max + 2 * kDurationTicks.max};
inline constexpr Range kDirection{-kUnitLength - 2, kUnitLength + 2};
inline constexpr Range kVelocity{-kSpeedSubcmPerTick.max, kSpeedSubcmPerTick.max};
inline constexpr Range kAnglePlusOne{0, kFullTurnQ16};
inline constexpr Range kProjectileVelocity{-kProjectileSpeedSubcmPerTick.max,
                                           kProjectileSpeedSubcmPerTick.max};
}  // namespace bounds

// What a body is and where it lies: the start of both units and corpses.
struct BodyTable : Table {
  explicit BodyTable(std::string name) : Table(std::move(name), "uid", bounds::kMaxUnits) {}

  Uid uid(Slot slot) const { return Uid{key()[slot]}; }
  TypeId type_of(Slot slot) const { return TypeId{type[slot]}; }
  TeamId team_of(Slot slot) const { return TeamId{team[slot]}; }
  std::optional<Slot> find(Uid uid) const { return find_key(raw(uid)); }

  Column type{*this, "type", bounds::kType};
  Column team{*this, "team", bounds::kTeam};
  Vec2Column position{*this, "position", bounds::kPositionSubcm};
  Vec2Column facing{*this, "facing", bounds::kDirection};
};

// One order as it applies to one unit.
struct Assignment {
  Task task = Task::kIdle;
  Vec2 goal;
  Vec2 rally;               // the goal of the whole group, to which its flow field leads
  bool straight = false;    // no pathfinding
  std::int32_t quarry = 0;  // the unit or obstacle to attack
  std::optional<std::int32_t> goal_angle_q16;  // the facing to take there
  bool in_formation = false;                   // the goal is a place in the regiment's formation
};

// The same as fields, for a present or a queued order.
struct AssignmentColumns {
  explicit AssignmentColumns(Table& table);

  Task task_of(Slot slot) const { return static_cast<Task>(task[slot]); }
  Assignment operator[](Slot slot) const;
  void set(Slot slot, const Assignment& assignment);

  Column task;
  Vec2Column goal;
  Vec2Column rally;
  Column straight;
  Column quarry;
  Column goal_angle;  // plus 1, with 0 for none
  Column in_formation;
};

// The living units.
struct Units : BodyTable {
  Units() : BodyTable("units") {}

  Leg leg_of(Slot slot) const { return static_cast<Leg>(leg[slot]); }
  // The point that it is making for, if it is under way.
  Vec2 next_point(Slot slot) const {
    const bool direct = leg_of(slot) == Leg::kDirect || leg_of(slot) == Leg::kUnplanned;
    return direct ? order.goal[slot] : waypoint[slot];
  }
  // Whether it has a goal that it has not reached. An idle unit's is its place in a formation.
  bool is_under_way(Slot slot) const {
    return arrived[slot] == 0 && (order.task[slot] | order.in_formation[slot]) != 0;
  }

  Column regiment{*this, "regiment", bounds::kId};
  Vec2Column velocity{*this, "velocity", bounds::kVelocity};
  Column health{*this, "health", {0, bounds::kHealthMilli.max}};

  AssignmentColumns order{*this};
  Column arrived{*this, "arrived", bounds::kFlag};
  Column stalled_ticks{*this, "stalled_ticks", {0, 1 << 16}};
  Column returns_left{*this, "returns_left", {0, 255}};  // to its place, if shoved
  Vec2Column patrol_return{*this, "patrol_return", bounds::kPositionSubcm};

  Column leg{*this, "leg", {0, raw(Leg::kUnplanned)}};
  Vec2Column waypoint{*this, "waypoint", bounds::kPositionSubcm};

  Column target{*this, "target", bounds::kIdOrNone};
  Column strike_tick{*this, "strike_tick", bounds::kFutureTick};  // ends the wind-up
  Column ready_tick{*this, "ready_tick", bounds::kFutureTick};    // allows the next

  Column burn_per_tick{*this, "burn_per_tick", bounds::kDamageMilli};
  Column burn_end_tick{*this, "burn_end_tick", bounds::kFutureTick};
  Column slow_milli{*this, "slow_milli", bounds::kShareMilli};
  Column slow_end_tick{*this, "slow_end_tick", bounds::kFutureTick};
};

// The dead, under the UIDs they had. They touch nothing.
struct Corpses : BodyTable {
  Corpses() : BodyTable("corpses") {}

  Column death_tick{*this, "death_tick", bounds::kTick};
};

struct Projectiles : Table {
  Projectiles() : Table("projectiles", "id", bounds::kMaxProjectiles) {}

  Column source{*this, "source", bounds::kId};
  Column type{*this, "type", bounds::kType};  // the shooter's, whose weapon it is
  Column team{*this, "team", bounds::kTeam};
  Column target{*this, "target", bounds::kIdOrNone};
  Vec2Column position{*this, "position", bounds::kPositionSubcm};
  Vec2Column velocity{*this, "velocity", bounds::kProjectileVelocity};
  Column height{*this, "height", {0, 1 << 29}};  // above its launch; 0 unless ballistic
  Column launch_tick{*this, "launch_tick", bounds::kTick};
  Column end_tick{*this, "end_tick", bounds::kFutureTick};
  Column target_obstacle{*this, "target_obstacle", bounds::kIdOrNone};
};

// The regiments that still have units.
struct Regiments : Table {
  Regiments() : Table("regiments", "id", bounds::kMaxRegiments) {}

  Column team{*this, "team", bounds::kTeam};
  Column type{*this, "type", bounds::kType};
  Column first_uid{*this, "first_uid", bounds::kId};
  Column last_uid{*this, "last_uid", bounds::kId};

  Column formation{*this, "formation", {0, raw(Formation::kBox)}};
  Column spacing{*this, "spacing", bounds::kSpacingSubcm};
  Column formed_units{*this, "formed_units", {0, bounds::kMaxUnits}};

  SlotRange members(Slot slot, const Units& units) const {
    return units.slots_of({first_uid[slot], last_uid[slot]});
  }
};

struct QueuedOrders : Table {
  QueuedOrders() : Table("queued_orders", "id", bounds::kMaxQueuedOrders) {}

  Column uid{*this, "uid", bounds::kId};
  AssignmentColumns order{*this};
};

// The obstacles that stand, open or closed.
struct Obstacles : Table {
  Obstacles() : Table("obstacles", "id", bounds::kMaxObstacles) {}

  Column pattern{*this, "pattern", {0, bounds::kMaxObstacles - 1}};  // in the scenario
  Vec2Column position{*this, "position", bounds::kPositionSubcm};
  Column angle{*this, "angle", bounds::kAngleQ16};
  Column open{*this, "open", bounds::kFlag};
  Column health{*this, "health", {0, bounds::kHealthMilli.max}};
  Column owner{*this, "owner", bounds::kTeamPlusOne};  // 0 for none
};

// The flow fields that units have asked for. The fields themselves are derived.
struct Routes : Table {
  Routes() : Table("routes", "id", 4'096) {}

  Vec2Column goal{*this, "goal", bounds::kPositionSubcm};
  Column clearance{*this, "clearance", bounds::kRadiusSubcm};
  Column layers{*this, "layers", bounds::kLayers};
  Column ready_tick{*this, "ready_tick", bounds::kFutureTick};
  Column used_tick{*this, "used_tick", bounds::kTick};
};

// One row for each of the scenario's teams, in its order.
struct Teams : Table {
  Teams() : Table("teams", "id", bounds::kMaxTeams) {}

  static Slot slot_of(TeamId team) { return slot_at(raw(team)); }

  Column surrendered{*this, "surrendered", bounds::kFlag};
  Column spent{*this, "spent", bounds::kCost};
};

// A table of one row.
struct Globals : Table {
  static constexpr Slot kRow{};

  Globals() : Table("globals", "id", 1) {}

  Column tick{*this, "tick", bounds::kTick};
  Column last_uid{*this, "last_uid", bounds::kIdOrNone};
  Column last_regiment{*this, "last_regiment", bounds::kIdOrNone};
  Column last_obstacle{*this, "last_obstacle", bounds::kIdOrNone};
  Column last_projectile{*this, "last_projectile", bounds::kIdOrNone};

  Column ending{*this, "ending", {0, raw(Ending::kFailure)}};
  Column winner{*this, "winner", bounds::kTeamPlusOne};  // an alliance; 0 for none
  Column holder{*this, "holder", bounds::kTeamPlusOne};
  Column held_ticks{*this, "held_ticks", bounds::kTick};
};

// The registry: all that a hash covers and a snapshot holds.
struct State {
  Tick tick() const { return Tick{globals.tick[Globals::kRow]}; }

  std::vector<Table*> tables();
  std::vector<const Table*> tables() const;

  Units units;
  Projectiles projectiles;
  Corpses corpses;
  Regiments regiments;
  QueuedOrders queued_orders;
  Obstacles obstacles;
  Routes routes;
  Teams teams;
  Globals globals;
  // Those that the match's rules keep for themselves, which follow the others in tables().
  std::vector<Table*> added_tables;
};

}  // namespace phalanx::sim
