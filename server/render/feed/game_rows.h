#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "protocol/frames/catalogue.h"
#include "protocol/frames/game.h"
#include "sim/extension/game.h"

namespace phalanx::sim {
class World;
}

namespace phalanx::render {

template <class Row>
struct TeamsOwn {
  sim::TeamId team{};
  Row row;
};

struct FieldRows {
  frames::FieldInfo info;
  std::int32_t divisor = 1;
  std::vector<std::int32_t> values;  // by the slots of its table
};

// Every team's share of one tick's state of play. A list is empty in a scenario that has no use
// for it. Texts are as the world has them.
struct GameRows {
  std::vector<frames::Stock> stocks;
  std::vector<frames::UpgradeLevel> upgrades;
  std::vector<frames::QueueEntry> queues;
  std::vector<TeamsOwn<frames::RallyPoint>> rally_points;
  std::vector<TeamsOwn<frames::Cooldown>> cooldowns;
  std::vector<TeamsOwn<frames::Ammunition>> ammunition;
  std::vector<frames::Construction> unfinished_buildings;
  std::vector<sim::Objective> objectives;
  std::vector<FieldRows> fields;
  std::vector<std::string> custom_orders;

  std::size_t size_bytes() const;
};

GameRows capture_game(const sim::World& world);

// The span of work that ends at `finish_tick`, or zeros if that is 0.
frames::Construction work_until(sim::Tick finish_tick, std::int32_t build_ticks);

}  // namespace phalanx::render
