#include "tests/behaviour/armies.h"

#include <algorithm>
#include <iterator>

namespace phalanx::behaviour {
namespace {

constexpr const char* kFightingTypes = R"(
[types.footman]
radius_cm = 40
weapon = { damage = 20, range_cm = 40, windup_s = 0.3 }
[types.brute]
radius_cm = 40
health = 3000
weapon = { damage = 5, range_cm = 40 }
[types.archer]
radius_cm = 35
health = 60
speed_cm_s = 420
weapon = { damage = 15, range_cm = 2000, cooldown_s = 2, windup_s = 0.6, delivery = "ballistic" }
[types.sniper]
radius_cm = 40
weapon = { damage = 8, range_cm = 3500, cooldown_s = 1.5, delivery = "straight" }
[types.runner]
radius_cm = 40
[types.dummy]
radius_cm = 40
health = 100000
)";

std::string as_toml_pair(double x, double y) {
  return "[" + std::to_string(x) + ", " + std::to_string(y) + "]\n";
}

}  // namespace

sim::Scenario battle_of(const std::string& tables, const std::vector<std::string>& overrides) {
  return scenario_in(kFightingTypes + tables, overrides);
}

std::string block_of(const std::string& team, const std::string& type, Point at_cm, int size_x,
                     int size_y, const std::string& more_keys) {
  return "[[regiments]]\nteam = '" + team + "'\ntype = '" + type +
         "'\nat_cm = " + as_toml_pair(at_cm.x, at_cm.y) + "size = " + as_toml_pair(size_x, size_y) +
         more_keys + "\n";
}

std::string order_to(const std::string& kind, Point to_cm) {
  return "order.kind = '" + kind + "'\norder.to_cm = " + as_toml_pair(to_cm.x, to_cm.y);
}

int count_moved(const std::vector<Point>& before, const std::vector<Point>& after, double by_cm) {
  int moved = 0;
  for (std::size_t index = 0; index < before.size(); ++index)
    moved += distance(before[index], after.at(index)) > by_cm ? 1 : 0;
  return moved;
}

std::vector<sim::Event> events_until(Stage& stage, int last_tick, sim::EventKind kind) {
  std::vector<sim::Event> events;
  stage.run_to(last_tick, [&] {
    std::ranges::copy_if(stage.world().events(), std::back_inserter(events),
                         [&](const sim::Event& event) { return event.kind == kind; });
  });
  return events;
}

}  // namespace phalanx::behaviour
