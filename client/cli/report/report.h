#pragma once

#include <string>
#include <vector>

#include "client/cli/output/json.h"
#include "client/cli/report/tally.h"
#include "protocol/frames/presentation.h"

namespace phalanx::cli {
struct Comparison;
}

namespace phalanx::cli::report {

// As "#rrggbb", and as the viewer shows them. Each list is in the scenario's order.
struct Colours {
  Colours(const sim::Scenario& scenario, const frames::Presentation& presentation);

  std::vector<std::string> teams;
  std::vector<std::string> obstacles;
  std::vector<std::string> terrain;
  std::vector<frames::Colour> grounds;
};

// A battle that has been followed to its last tick.
struct Report {
  const sim::World& world;
  const Tally& tally;
  Colours colours;
  const Comparison* comparison = nullptr;  // with the recording whose orders it played

  const sim::Scenario& scenario() const { return world.scenario(); }
  const std::string& colour_of(sim::TeamId team) const { return colours.teams[raw(team)]; }
  // "archer (red)"
  std::string name_of(Force force) const;
  // "#3 van"
  std::string regiment_label(std::size_t regiment) const;
  // "1:05"
  std::string time_of(sim::Tick tick) const;
};

// The deaths of one team in one square of the map.
struct Heap {
  sim::TeamId team{};
  sim::Vec2 at_subcm;  // their mean place
  std::int64_t units = 0;
};

// The parts of the field that the two maps show.
sim::Rect scene_of_paths(const Report& report);
sim::Rect scene_of_deaths(const Report& report);
std::vector<Heap> heaps_of(const Report& report);

JsonObject json_of(const Report& report);
std::string page_of(const Report& report);

// The parts of the page.
std::string maps_of(const Report& report);
std::string team_table(const Report& report);
std::string harm_tables(const Report& report);
std::string regiment_tables(const Report& report);

}  // namespace phalanx::cli::report
