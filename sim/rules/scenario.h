#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/rules/bounds.h"
#include "sim/rules/game_rules.h"
#include "sim/rules/ids.h"
#include "sim/rules/map.h"
#include "sim/rules/order.h"
#include "sim/rules/unit_type.h"

// A compiled scenario: every number that a match depends on, as the integers that peers receive.
namespace phalanx::sim {

struct GridRules {
  std::int32_t cell_size_cm = 256;
  std::int32_t block_cells = 16;  // tuning only: every value gives the same hashes

  friend bool operator==(const GridRules&, const GridRules&) = default;
};

struct PhysicsRules {
  std::int32_t substeps = 6;
  std::int32_t relaxation_sixteenths = 6;  // the share of an overlap that one substep removes

  friend bool operator==(const PhysicsRules&, const PhysicsRules&) = default;
};

struct NavigationRules {
  std::int32_t cell_size_cm = 50;  // doubled until the map has at most max_cells
  std::int32_t max_cells = 262'144;
  std::int32_t work_cells_per_tick = 65'536;
  std::int32_t replan_period_ticks = 8;

  friend bool operator==(const NavigationRules&, const NavigationRules&) = default;
};

struct CombatRules {
  bool friendly_fire = false;
  std::int32_t retarget_period_ticks = 8;
  // From rules version 2 on: of a blow's damage, by the side that it comes from.
  std::int32_t flank_multiplier_milli = kMilli;
  std::int32_t rear_multiplier_milli = kMilli;

  friend bool operator==(const CombatRules&, const CombatRules&) = default;
};

enum class TimeLimitRule : std::uint8_t { kDraw, kMostUnits, kMostHealth, kDefender };

// None of these applies to a match with one alliance.
struct VictoryRules {
  bool annihilation = true;
  std::optional<Rect> hold_area_subcm;  // won by being alone in it for hold_ticks on end
  std::int32_t hold_ticks = 1;
  TimeLimitRule at_time_limit = TimeLimitRule::kDraw;
  std::optional<AllianceId> defender;  // wins under kDefender, and never by holding the area

  friend bool operator==(const VictoryRules&, const VictoryRules&) = default;
};

// What a team's seat may add to the world. By default, nothing.
struct SpawnAllowance {
  std::vector<TypeId> types;
  std::vector<ObstacleId> obstacles;
  Rect area_subcm = bounds::kWorld;
  std::int32_t budget = 0;

  friend bool operator==(const SpawnAllowance&, const SpawnAllowance&) = default;
};

struct Team {
  std::string name;
  AllianceId alliance{};
  SpawnAllowance spawn;

  friend bool operator==(const Team&, const Team&) = default;
};

// A block of units. UIDs count along x, then along y.
struct Regiment {
  std::string name;  // may be empty
  TeamId team{};
  TypeId type{};
  Vec2 at_subcm;  // the centre
  std::int32_t size_x = 1;
  std::int32_t size_y = 1;
  std::int32_t spacing_subcm = 0;
  std::int32_t jitter_subcm = 0;
  std::optional<std::int32_t> facing_q16;  // none: toward its order's goal, or else along +x
  Formation formation = Formation::kNone;
  std::optional<Order> order;    // its selection is not read
  std::optional<Stance> stance;  // from rules version 2 on; none: its type's
  // From rules version 2 on: where each unit starts, from at_subcm. None: in the block.
  std::vector<Vec2> places_subcm;

  friend bool operator==(const Regiment&, const Regiment&) = default;
};

// Each wave is a new regiment. A team with waves to come is not yet annihilated.
struct Spawner {
  Regiment wave;
  Tick first_tick{1};
  std::int32_t period_ticks = 1;
  std::int32_t waves = 1;
  std::int32_t growth_x = 0;  // added to size_x from one wave to the next

  friend bool operator==(const Spawner&, const Spawner&) = default;
};

// Polygons and lines need rules version 2.
enum class ShapeKind : std::uint8_t { kCircle, kBox, kPolygon, kLine };

struct Shape {
  ShapeKind kind = ShapeKind::kCircle;
  Vec2 at_subcm;
  std::int32_t radius_subcm = 1;  // a circle's, or half a line's thickness
  Vec2 half_size_subcm{1, 1};     // a box's
  std::int32_t angle_q16 = 0;
  // A polygon's corners or a line's bends, from at_subcm and before the turn by angle_q16. A
  // polygon may be concave, but its edges may not cross.
  std::vector<Vec2> points_subcm;

  friend bool operator==(const Shape&, const Shape&) = default;
};

struct Obstacle {
  std::string name;  // may be empty
  Shape shape;
  std::int32_t layers = kGroundLayer;
  std::int32_t height_subcm = bounds::cm(300);  // ballistic missiles clear it above this
  bool blocks_missiles = true;                  // and blows
  bool blocks_sight = true;
  bool open = false;              // an open one blocks nothing
  bool present = true;            // false: only a pattern for kPlaceObstacle
  std::int32_t health_milli = 0;  // 0: weapons cannot harm it
  std::optional<TeamId> owner;    // may open, close and destroy it
  std::int32_t cost = 1;          // of placing a copy, against a team's spawn budget
  // From rules version 2 on: of a copy.
  Amounts price_milli;
  std::int32_t build_ticks = 0;

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

// Ground that divides speed by its cost. Where patches overlap, the later one counts.
struct TerrainPatch {
  std::string name;  // may be empty
  Shape shape;
  std::int32_t layers = kGroundLayer;
  std::int32_t cost_milli = kMilli;
  std::optional<StatusId> status;  // from rules version 2 on: kept on those who stand on it

  friend bool operator==(const TerrainPatch&, const TerrainPatch&) = default;
};

// Applied before that tick's input, free of allowances and of obstacles' owners.
struct ScriptedOrder {
  Tick tick{1};
  TeamId team{};
  Order order;
  bool yields = false;  // from rules version 2 on: skipped once the team's seat has given an order

  friend bool operator==(const ScriptedOrder&, const ScriptedOrder&) = default;
};

// An extension that the match uses, with a value for each setting in the order it declares them.
struct ExtensionSettings {
  std::string name;
  std::int32_t version = 1;
  std::vector<std::int32_t> values;
  std::vector<std::int32_t> type_values;  // all of the first type's, then all of the next

  friend bool operator==(const ExtensionSettings&, const ExtensionSettings&) = default;
};

struct Scenario {
  std::string name;
  std::int32_t rules_version = 1;
  std::uint64_t seed = 1;
  std::int32_t tick_rate_hz = 30;
  std::int32_t time_limit_ticks = 600 * 30;

  GridRules grid;
  PhysicsRules physics;
  NavigationRules navigation;
  CombatRules combat;
  VictoryRules victory;

  std::vector<std::string> alliances;  // a team on its own has one of its own name
  std::vector<Team> teams;
  std::vector<std::string> damage_types{"normal"};
  std::vector<UnitType> types;
  std::vector<Regiment> regiments;
  std::vector<Spawner> spawners;
  std::vector<Obstacle> obstacles;
  std::vector<TerrainPatch> terrain;
  std::vector<ScriptedOrder> script;  // in any order; those of one tick apply in this one
  std::vector<ExtensionSettings> extensions;

  // From rules version 2 on.
  std::optional<Map> map;
  std::vector<NamedArea> areas;
  std::vector<Resource> resources;
  std::vector<Status> statuses;
  std::vector<Ability> abilities;
  std::vector<Upgrade> upgrades;
  std::vector<ScriptFile> lua;

  const UnitType& type(TypeId id) const { return types[raw(id)]; }
  // One of a type's weapons, or from bounds::kMaxWeapons on the effect of an ability.
  const Weapon& weapon_of(TypeId id, std::int32_t index) const {
    return index < bounds::kMaxWeapons ? type(id).weapon_at(index)
                                       : abilities[index - bounds::kMaxWeapons].effect;
  }
  const Team& team(TeamId id) const { return teams[raw(id)]; }
  AllianceId alliance_of(TeamId id) const { return team(id).alliance; }
  std::optional<TeamId> find_team(std::string_view team_name) const;

  friend bool operator==(const Scenario&, const Scenario&) = default;
};

// Looks up one of a scenario's lists whose ids count from 0.
template <class Id, class Named>
std::optional<Id> find_named(const std::vector<Named>& list, std::string_view name) {
  for (std::size_t index = 0; index < list.size(); ++index) {
    if (list[index].name == name) return static_cast<Id>(index);
  }
  return std::nullopt;
}

}  // namespace phalanx::sim
