#pragma once

#include <cstdint>
#include <vector>

#include "protocol/frames/geometry.h"

// What frames tell beside their batches, less often. frame.fbs explains each field.
namespace phalanx::frames {

struct Obstacle {
  std::int32_t id = 0;
  Footprint footprint;
  float height_cm = 0;
  float health_ratio = 1;
  std::int8_t owner = -1;
  bool open = false;
  bool destructible = false;
  std::uint32_t style = 0;
  float ground_cm = 0;

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

struct Overview {
  double origin_x_cm = 0;
  double origin_y_cm = 0;
  double cell_cm = 0;
  std::uint16_t columns = 0;
  std::uint16_t rows = 0;
  std::vector<std::uint8_t> count;
  std::vector<std::uint8_t> team;
};

struct Fog {
  CellGrid grid;
  std::vector<std::uint8_t> seen;

  friend bool operator==(const Fog&, const Fog&) = default;
};

enum class Task : std::uint8_t {
  kIdle,
  kMove,
  kAttackMove,
  kAttackUnit,
  kAttackObstacle,
  kHold,
  kPatrol,
};

struct HudOrder {
  std::int32_t regiment = 0;
  float x_cm = 0;
  float y_cm = 0;
  std::int32_t target = 0;
  Task task = Task::kIdle;
};

struct HudRegiment {
  std::int32_t id = 0;
  std::int32_t first_uid = 0;
  std::int32_t last_uid = 0;
  std::uint32_t alive = 0;
  float health_ratio = 0;
  float x_cm = 0;
  float y_cm = 0;
  std::uint8_t team = 0;
  std::uint8_t type = 0;
  std::uint8_t formation = 0;
};

struct HudTeam {
  std::uint32_t alive = 0;
  std::int32_t budget_left = 0;
  std::uint8_t team = 0;
  bool surrendered = false;
};

enum class HudEventKind : std::uint8_t {
  kReinforced,
  kUnderAttack,
  kLosses,
  kRegimentDestroyed,
  kObstacleLost,
};

struct HudEvent {
  std::uint32_t tick = 0;
  std::int32_t subject = 0;
  std::uint32_t count = 0;
  float x_cm = 0;
  float y_cm = 0;
  HudEventKind kind = HudEventKind::kReinforced;
  std::uint8_t team = 0;
};

struct Hud {
  std::vector<HudTeam> teams;
  std::vector<HudRegiment> regiments;
  std::vector<HudOrder> orders;
  std::vector<HudEvent> events;
};

}  // namespace phalanx::frames
