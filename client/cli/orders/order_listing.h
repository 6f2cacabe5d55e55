#pragma once

#include <string>

#include "client/cli/output/json.h"

namespace phalanx::sim {
struct Scenario;
struct TeamOrder;
}  // namespace phalanx::sim

namespace phalanx::cli {

// An order with the keys, names and units of a scenario file, and without its defaults.
struct ListedOrder {
  ListedOrder(const sim::Scenario& scenario, sim::Tick tick, const sim::TeamOrder& given);

  std::string line;  // tick 31 red: { kind = "move", regiment = "van", to_cm = [0,150] }
  JsonObject json;
};

}  // namespace phalanx::cli
