#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "config/reader/value.h"
#include "config/scenario/quantities.h"
#include "config/scenario/seats.h"
#include "sim/extension/extension.h"
#include "sim/rules/scenario.h"

// One reader for each section of a scenario file. After an error a reader carries on with a
// harmless value, so that one run reports as much as it can.
namespace phalanx::config {

// The scenario so far, and the names that later sections may use, each list in order of id.
struct Draft {
  sim::Scenario scenario;
  TickScales scales{scenario.tick_rate_hz};

  std::vector<std::string> layers{"ground", "air"};
  std::vector<std::string> types;
  std::vector<std::string> resources;
  std::vector<std::string> statuses;
  std::vector<std::string> abilities;
  std::vector<std::string> upgrades;
  std::vector<std::string> teams;
  SeatPlan seat_plan;
  NameList obstacles;
  NameList regiments;
  std::vector<std::string> custom_orders;
  // A type's `morale` table is then that extension's, as it was before morale was built in.
  bool has_morale_extension = false;
};

// In the order of calling: each may refer to what the earlier ones named.
void read_match_rules(const Value& root, Draft& draft);
void read_layer_names(const Value& root, Draft& draft);
void read_names(const Value& root, Draft& draft);
void read_game_rules(const Value& root, Draft& draft);
void read_unit_types(const Value& root, Draft& draft);
void fit_grid_to_bodies(const Value& root, Draft& draft);
void read_extensions(const Value& root, const sim::Extensions& available, Draft& draft);
void read_teams(const Value& root, Draft& draft);
void read_areas(const Value& root, Draft& draft);
void read_obstacles(const Value& root, Draft& draft);
void read_terrain(const Value& root, Draft& draft);
void read_spawn_allowances(const Value& root, Draft& draft);
void read_regiments(const Value& root, Draft& draft);
void read_spawners(const Value& root, Draft& draft);
void read_script(const Value& root, Draft& draft);
void read_victory(const Value& root, Draft& draft);

// Parts that several sections share.
// `fallbacks` are false for an ability, whose damage and range are 0 unless they are given.
sim::Weapon read_weapon(const Value& table, Draft& draft, bool fallbacks = true);
std::int32_t read_layers(const Value& names, const Draft& draft, std::int32_t fallback);
std::optional<sim::Rect> read_area_or_its_name(const Value& value, const Draft& draft);
// False if the scenario is older than `version`, and then an error if the value is there.
bool has_rules_version(const Value& value, const Draft& draft, std::int32_t version,
                       const std::string& subject = "");
sim::Order read_regiment_order(const Value& table, const Draft& draft);
// With its selection. It is for its regiment's team, or else for `team`, or else for `fallback`.
sim::TeamOrder read_team_order(const Value& table, const Value& team, sim::TeamId fallback,
                               const Draft& draft);
// The `name` of each table, empty where it has none. No two may be the same.
std::vector<std::string> read_unique_names(const std::vector<Value>& tables);

}  // namespace phalanx::config
