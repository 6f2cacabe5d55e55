#include <cmath>

#include "client/cli/offline/battle_result.h"
#include "client/cli/output/text.h"
#include "client/cli/report/report.h"

namespace phalanx::cli::report {
namespace {

std::vector<std::int32_t> whole_cm(sim::Vec2 point_subcm) {
  return {point_subcm.x / sim::kSubcmPerCm, point_subcm.y / sim::kSubcmPerCm};
}

std::optional<std::int32_t> tick_number(std::optional<sim::Tick> tick) {
  return tick ? std::optional(raw(*tick)) : std::nullopt;
}

JsonObject force_json(const sim::Scenario& scenario, Force force) {
  return JsonObject{}
      .add("team", scenario.team(force.team).name)
      .add("type", scenario.type(force.type).name);
}

JsonObject deeds_json(const Deeds& deeds) {
  return JsonObject{}
      .add("units", deeds.units)
      .add("lost", deeds.taken.kills)
      .add("alive", deeds.alive())
      .add("kills", deeds.dealt.kills)
      .add("damage_dealt", from_milli(deeds.dealt.damage_milli))
      .add("damage_taken", from_milli(deeds.taken.damage_milli))
      .add("obstacle_damage", from_milli(deeds.obstacle_damage_milli))
      .add("healing", from_milli(deeds.healing_milli));
}

JsonObject timeline_json(const Report& report, std::size_t team) {
  std::vector<std::int64_t> units;
  std::vector<std::int64_t> routing;
  std::vector<double> health;
  for (const Sample& sample : report.tally.samples()) {
    units.push_back(sample.teams[team].units);
    routing.push_back(sample.teams[team].routing_units);
    health.push_back(from_milli(sample.teams[team].health_milli));
  }
  JsonObject resources;
  for (std::size_t resource = 0; resource < report.scenario().resources.size(); ++resource) {
    std::vector<double> stocks;
    for (const Sample& sample : report.tally.samples()) {
      stocks.push_back(from_milli(sample.teams[team].stocks_milli[resource]));
    }
    resources.add(report.scenario().resources[resource].name, stocks);
  }
  return JsonObject{}
      .add("units", units)
      .add("routing", routing)
      .add("health", health)
      .add("resources", resources);
}

std::vector<JsonObject> teams_json(const Report& report) {
  const sim::Scenario& scenario = report.scenario();
  std::map<sim::TeamId, Deeds> deeds = report.tally.deeds_by_team();
  std::vector<JsonObject> teams;
  for (const sim::Team& team : scenario.teams) {
    teams.push_back(JsonObject{}
                        .add("team", team.name)
                        .add("alliance", scenario.alliances[raw(team.alliance)])
                        .add_all(deeds_json(deeds[static_cast<sim::TeamId>(teams.size())]))
                        .add("timeline", timeline_json(report, teams.size())));
  }
  return teams;
}

std::vector<JsonObject> matchups_json(const Report& report) {
  std::vector<JsonObject> matchups;
  for (const auto& [attacker, victims] : report.tally.harm()) {
    const JsonValue doer =
        attacker ? JsonValue(force_json(report.scenario(), *attacker)) : JsonValue();
    for (const auto& [victim, harm] : victims) {
      matchups.push_back(JsonObject{}
                             .add("attacker", doer)
                             .add("victim", force_json(report.scenario(), victim))
                             .add("kills", harm.kills)
                             .add("damage", from_milli(harm.damage_milli)));
    }
  }
  return matchups;
}

JsonObject regiment_json(const Report& report, std::size_t index) {
  const Roster::Regiment& regiment = report.tally.roster().regiments()[index];
  const Fate& fate = report.tally.fates()[index];
  std::vector<std::vector<std::int32_t>> path_cm;
  for (const sim::Vec2 point : fate.path_subcm) path_cm.push_back(whole_cm(point));
  return JsonObject{}
      .add("id", index + 1)
      .add("name", report.tally.roster().name_of(report.scenario(), index))
      .add_all(force_json(report.scenario(), {regiment.team, regiment.type}))
      .add_all(deeds_json(fate.deeds))
      .add("arrived_tick", raw(regiment.arrival))
      .add("first_fought_tick", tick_number(fate.first_fought))
      .add("routed_tick", tick_number(fate.last_routed))
      .add("routing", fate.is_routing && !fate.destroyed)
      .add("destroyed_tick", tick_number(fate.destroyed))
      .add("path_cm", path_cm);
}

}  // namespace

JsonObject json_of(const Report& report) {
  std::vector<double> times_s;
  for (const Sample& sample : report.tally.samples()) {
    times_s.push_back(std::round(sample.time_s * 1000) / 1000);
  }
  std::vector<JsonObject> types;
  for (const auto& [force, deeds] : report.tally.deeds_by_force()) {
    types.push_back(force_json(report.scenario(), force).add_all(deeds_json(deeds)));
  }
  std::vector<JsonObject> regiments;
  while (regiments.size() < report.tally.fates().size()) {
    regiments.push_back(regiment_json(report, regiments.size()));
  }
  std::vector<JsonObject> fallen;
  for (const Heap& heap : heaps_of(report)) {
    fallen.push_back(JsonObject{}
                         .add("team", report.scenario().team(heap.team).name)
                         .add("at_cm", whole_cm(heap.at_subcm))
                         .add("units", heap.units));
  }
  return JsonObject{}
      .add("result", BattleResult(report.world).json())
      .add("times_s", times_s)
      .add("teams", teams_json(report))
      .add("types", types)
      .add("matchups", matchups_json(report))
      .add("regiments", regiments)
      .add("fallen", fallen);
}

}  // namespace phalanx::cli::report
