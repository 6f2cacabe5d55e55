#pragma once

#include <cstdint>

#include "sim/state/tables.h"

// The fields and tables that rules version 2 adds to the registry. A version 1 world has none of
// them. Units of measure are those of tables.h.
namespace phalanx::sim {

namespace bounds {
inline constexpr std::int32_t kMaxPathsPerAlliance = 16'384;
inline constexpr std::int32_t kMaxStationsPerAlliance = 1 << 20;
inline constexpr std::int32_t kMaxStationsPerPath = 4'096;
inline constexpr Range kStation{0, kMaxStationsPerPath};
inline constexpr Range kHalfWidthSubcm{0, cm(6'400)};
inline constexpr Range kOffsetSubcm{kPositionSubcm.min / 2, kPositionSubcm.max / 2};
}  // namespace bounds

// What an order says beside its Assignment.
struct OrderTerms {
  std::int32_t group = 0;  // shared by the units of one order, which wait for each other
  std::int32_t pace = 0;   // above 0: a limit on speed
  std::int32_t quarry_regiment = 0;
  std::int32_t files = 0;  // above 0: the formation's new width
};

struct OrderTermColumns {
  explicit OrderTermColumns(Table& table)
      : group(table, "order_group", bounds::kIdOrNone),
        pace(table, "order_pace", bounds::kSpeedSubcmPerTick),
        quarry_regiment(table, "quarry_regiment", bounds::kIdOrNone),
        files(table, "order_files", {0, bounds::kMaxUnits}) {}

  OrderTerms operator[](Slot slot) const {
    return {group[slot], pace[slot], quarry_regiment[slot], files[slot]};
  }
  void set(Slot slot, const OrderTerms& terms) {
    group[slot] = terms.group;
    pace[slot] = terms.pace;
    quarry_regiment[slot] = terms.quarry_regiment;
    files[slot] = terms.files;
  }

  Column group;
  Column pace;
  Column quarry_regiment;
  Column files;
};

// What a unit will do about a target that is out of its reach.
enum class Pursuit : std::uint8_t { kStand, kChaseInSight, kChase, kFlee };

// What a unit's waypoint is.
enum class Course : std::uint8_t {
  kOwn,         // a point of its own way
  kDetour,      // a point beside something small that is in that way
  kCentreLine,  // its path's station itself, since its lane there leads nowhere
  kPlace,       // nothing: it steers to its place in a moving formation
};

// How many bodies a unit had to mind when it last looked round.
enum class Throng : std::uint8_t { kNobody, kFew, kMany, kDense };

struct UnitConduct {
  explicit UnitConduct(Units& table) : units(table) {}

  Stance stance_of(Slot slot) const { return static_cast<Stance>(stance[slot]); }
  Pursuit pursuit_of(Slot slot) const { return static_cast<Pursuit>(pursuit[slot]); }
  Course course_of(Slot slot) const { return static_cast<Course>(course[slot]); }

  Table& units;
  OrderTermColumns order{units};
  Column stance{units, "combat_stance", {0, raw(Stance::kHoldFire)}};
  // Where its leash is tied. In a formation, that is its place at this moment.
  Vec2Column post{units, "leash_post", bounds::kPositionSubcm};
  // From the anchor, with x forward and y to the left.
  Vec2Column place{units, "formation_place", bounds::kOffsetSubcm};

  Column pursuit{units, "pursuit", {0, raw(Pursuit::kFlee)}};
  Column engaged{units, "engaged", {0, 3}};  // as of the last tick: see combat/engagement.h
  Column shot_blocked{units, "shot_blocked", bounds::kFlag};
  Column chased_tick{units, "chased_tick", bounds::kTick};
  Column hurt_tick{units, "hurt_tick", bounds::kTick};
  Column aggressor{units, "aggressor", bounds::kIdOrNone};
  Column reload_carry{units, "reload_carry", {0, 65'535}};  // in 65,536ths of a tick
  Column extra_blows{units, "extra_blows", {0, 16}};  // of this wind-up, at a high rate of fire
  Column charge_speed{units, "charge_speed", bounds::kSpeedSubcmPerTick};
  Column breach{units, "breach", bounds::kIdOrNone};  // the obstacle that bars its path

  Column course{units, "course", {0, raw(Course::kPlace)}};
  Column path{units, "path", bounds::kIdOrNone};
  Column station{units, "path_station", bounds::kStation};  // the one it is making for
  Column lane_milli{
      units, "path_lane", {-kMilli, kMilli}};  // from the path's right edge to its left
  Column lost{units, "path_lost", bounds::kFlag};
  Column waiting_since_tick{units, "path_wanted_tick", bounds::kTick};

  // What the ground and the slope take from its speed; below 0 on a road.
  Column ground_drag_milli{units, "ground_drag", {-3 * kMilli, kMilli}};
  Column veer{units, "veer", {-8, 8}};  // in steps to the left of its aim, to pass other bodies
  Column footing{units, "footing", {0, 5}};  // see physics/body_kind.h
  Column slip_end_tick{units, "slip_end_tick", bounds::kFutureTick};
  // Above 0: how many ranks ahead enemies stand, so that pushing is no use. Counting them keeps a
  // ring of friends from barring each other for good.
  Column barred{units, "barred", {0, 64}};
  Column throng{units, "throng", {0, raw(Throng::kDense)}};
  Column near_goal_ticks{units, "near_goal_ticks", {0, 1 << 16}};
};

// What a formation's anchor is doing.
enum class March : std::uint8_t {
  kUnformed,  // no places have been given out
  kHalted,    // each unit sees to its own goal
  kMarching,  // along its path, in one body
  kFiling,    // waiting beyond a narrow place, while its units find their own way through
  kClosing,   // straight at a foe
  kLoose,     // its foe is out of straight reach, so its units go after it as a crowd
};

// A regiment in formation is one marching body.
struct Anchors {
  explicit Anchors(Regiments& table) : regiments(table) {}

  March march_of(Slot slot) const { return static_cast<March>(march[slot]); }

  Table& regiments;
  Column march{regiments, "march", {0, raw(March::kLoose)}};
  Column has_new_order{regiments, "has_new_order", bounds::kFlag};
  Column files{regiments, "files", {0, bounds::kMaxUnits}};  // 0: the formation's usual width
  Vec2Column position{regiments, "anchor", bounds::kPositionSubcm};
  Vec2Column facing{regiments, "anchor_facing", bounds::kDirection};
  Column speed{regiments, "anchor_speed", bounds::kSpeedSubcmPerTick};
  Column path{regiments, "path", bounds::kIdOrNone};
  Column station{regiments, "path_station", bounds::kStation};
  Column waited_ticks{regiments, "waited_ticks", bounds::kTick};
  Column in_melee{regiments, "in_melee", bounds::kFlag};
  Column foe{regiments, "foe", bounds::kIdOrNone};  // the nearest enemy that its units have seen
  Column foe_tick{regiments, "foe_tick", bounds::kTick};
  Vec2Column post{regiments, "leash_post", bounds::kPositionSubcm};
};

// The ways that have been found. They are state, so no cache can change how a match goes on.
struct Paths : Table {
  Paths() : Table("paths", "id", std::size_t{bounds::kMaxTeams} * bounds::kMaxPathsPerAlliance) {}

  Column alliance{*this, "alliance", bounds::kTeam};
  Column radius{*this, "radius", bounds::kRadiusSubcm};
  Column layers{*this, "layers", bounds::kLayers};
  Column purpose{*this, "purpose", {0, 7}};  // the flags of its PathKey
  Vec2Column goal{*this, "goal", bounds::kPositionSubcm};
  Column half_width{*this, "half_width", bounds::kHalfWidthSubcm};  // of those it was found for

  Column ending{*this, "ending", {0, 2}};  // a PathEnding
  Column crosses_walls{*this, "crosses_walls", bounds::kFlag};
  Column outdated{*this, "outdated", bounds::kFlag};
  Column found_tick{*this, "found_tick", bounds::kTick};
  Column first_station{*this, "first_station", bounds::kId};
  Column stations{*this, "stations", bounds::kStation};
  Column measured_stations{*this, "measured_stations", bounds::kStation};
};

// The points along each path, under consecutive keys.
struct Stations : Table {
  Stations()
      : Table("path_stations", "id",
              std::size_t{bounds::kMaxTeams} * bounds::kMaxStationsPerAlliance) {}

  Vec2Column position{*this, "position", bounds::kPositionSubcm};
  Vec2Column heading{*this, "heading", bounds::kDirection};
  Column distance{*this, "distance", {0, bounds::kAny.max}};  // from the path's start
  Column room_left{*this, "room_left", {0, 2 * bounds::kHalfWidthSubcm.max}};
  Column room_right{*this, "room_right", {0, 2 * bounds::kHalfWidthSubcm.max}};
};

// One row for each of the scenario's alliances, in its order.
struct Alliances : Table {
  Alliances() : Table("alliances", "id", bounds::kMaxTeams) {}

  // The work of its path searches that ticks have not yet paid for.
  Column path_debt{*this, "path_debt", {0, 1 << 30}};
};

struct TroopState {
  explicit TroopState(State& state)
      : conduct(state.units),
        queued(state.queued_orders),
        anchors(state.regiments),
        last_group(state.globals, "last_order_group", bounds::kIdOrNone),
        last_path(state.globals, "last_path", bounds::kIdOrNone) {
    state.added_tables.insert(state.added_tables.end(), {&paths, &stations, &alliances});
  }

  UnitConduct conduct;
  OrderTermColumns queued;
  Anchors anchors;
  Column last_group;
  Column last_path;
  Paths paths;
  Stations stations;
  Alliances alliances;
};

}  // namespace phalanx::sim
