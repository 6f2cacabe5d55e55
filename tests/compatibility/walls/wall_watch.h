#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/state/tables.h"
#include "tests/compatibility/walls/outline.h"

namespace phalanx::compatibility {

// Finds a unit whose centre enters a wall, or gets past one with no way round in the distance that
// it moved. A unit that starts in a wall, or that one closes on, is let off until it is out.
class WallWatch {
 public:
  explicit WallWatch(const sim::Scenario& scenario);

  // Call it on every tick. It describes the first offence.
  std::optional<std::string> observe(const sim::State& state);

 private:
  struct Wall {
    std::vector<Outline> outlines;
    sim::Tick since{};
  };
  // Where a unit last stood clear of every wall, and how far it has gone since.
  struct Trail {
    Point start;
    sim::Tick start_tick{};
    Point end;
    double length_subcm = 0;
  };

  void update_walls(const sim::State& state);
  std::optional<std::string> follow(const sim::State& state, sim::Slot unit);

  const sim::Scenario& scenario_;
  std::map<std::int32_t, Wall> walls_;  // by obstacle id, and the map's under 0
  std::map<sim::Uid, Trail> trails_;
};

}  // namespace phalanx::compatibility
