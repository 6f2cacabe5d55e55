#pragma once

#include <cstdint>
#include <string>
#include <vector>

// The state of play. frame.fbs explains each field.
namespace phalanx::frames {

struct Stock {
  double amount = 0;
  double income_per_s = 0;
  std::int32_t team = 0;
  std::int32_t resource = 0;

  friend bool operator==(const Stock&, const Stock&) = default;
};

struct UpgradeLevel {
  std::int32_t team = 0;
  std::int32_t upgrade = 0;
  std::uint32_t level = 0;

  friend bool operator==(const UpgradeLevel&, const UpgradeLevel&) = default;
};

struct QueueEntry {
  std::int32_t building = 0;
  std::int32_t team = 0;
  std::int32_t type = -1;
  std::int32_t upgrade = -1;
  std::uint32_t start_tick = 0;
  std::uint32_t finish_tick = 0;

  friend bool operator==(const QueueEntry&, const QueueEntry&) = default;
};

struct RallyPoint {
  std::int32_t building = 0;
  float x_cm = 0;
  float y_cm = 0;

  friend bool operator==(const RallyPoint&, const RallyPoint&) = default;
};

struct Construction {
  std::int32_t id = 0;
  std::uint32_t start_tick = 0;
  std::uint32_t finish_tick = 0;
  bool is_obstacle = false;

  friend bool operator==(const Construction&, const Construction&) = default;
};

struct RegimentState {
  std::uint64_t statuses = 0;
  std::int32_t id = 0;
  std::uint32_t moving = 0;
  std::uint32_t fighting = 0;
  float morale = 0;
  std::uint8_t stance = 0;
  bool is_routing = false;

  friend bool operator==(const RegimentState&, const RegimentState&) = default;
};

struct Cooldown {
  std::int32_t regiment = 0;
  std::int32_t ability = 0;
  std::uint32_t ready_units = 0;
  std::uint32_t ready_tick = 0;

  friend bool operator==(const Cooldown&, const Cooldown&) = default;
};

struct Ammunition {
  std::int32_t regiment = 0;
  std::int32_t weapon = 0;
  std::uint32_t shots = 0;

  friend bool operator==(const Ammunition&, const Ammunition&) = default;
};

struct SightedRegiment {
  std::int32_t id = 0;
  std::int32_t first_uid = 0;
  std::int32_t last_uid = 0;
  std::uint32_t seen = 0;
  float x_cm = 0;
  float y_cm = 0;
  std::uint8_t team = 0;
  std::uint8_t type = 0;
  bool is_routing = false;

  friend bool operator==(const SightedRegiment&, const SightedRegiment&) = default;
};

enum class ObjectiveState : std::uint8_t { kOpen, kDone, kFailed };

struct Objective {
  std::string name;
  std::int8_t team = -1;
  std::string text;
  ObjectiveState state = ObjectiveState::kOpen;
  std::int32_t progress = 0;
  std::int32_t total = 0;

  friend bool operator==(const Objective&, const Objective&) = default;
};

struct FieldValue {
  double value = 0;
  std::int32_t field = 0;
  std::int32_t key = 0;

  friend bool operator==(const FieldValue&, const FieldValue&) = default;
};

enum class GameEventKind : std::uint8_t { kRouted, kRallied, kBuilt, kObstacleBuilt, kResearched };

struct GameEvent {
  std::uint32_t tick = 0;
  std::int32_t subject = 0;
  float x_cm = 0;
  float y_cm = 0;
  GameEventKind kind = GameEventKind::kRouted;
  std::uint8_t team = 0;

  friend bool operator==(const GameEvent&, const GameEvent&) = default;
};

struct Game {
  std::uint32_t tick = 0;
  std::vector<Stock> stocks;
  std::vector<UpgradeLevel> upgrades;
  std::vector<QueueEntry> queues;
  std::vector<RallyPoint> rally_points;
  std::vector<Construction> construction;
  std::vector<RegimentState> regiments;
  std::vector<Cooldown> cooldowns;
  std::vector<Ammunition> ammunition;
  std::vector<SightedRegiment> sighted;
  std::vector<Objective> objectives;
  std::vector<FieldValue> fields;
  std::vector<std::int32_t> fallen;
  std::vector<GameEvent> events;

  friend bool operator==(const Game&, const Game&) = default;
};

// Each has a bit for each status. The first is the empty set.
using StatusSets = std::vector<std::uint64_t>;

}  // namespace phalanx::frames
