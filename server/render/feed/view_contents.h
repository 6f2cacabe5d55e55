#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/render/feed/game_rows.h"
#include "server/render/render_view.h"
#include "sim/events.h"
#include "sim/state/tables.h"

namespace phalanx::sim {
class Sight;
}

// What a RenderView holds. Units of measure are the simulation's, and all rows are in id order.
namespace phalanx::render {

using Int32s = std::vector<std::int32_t>;

struct Vec2s {
  Int32s x;
  Int32s y;

  sim::Vec2 operator[](std::size_t row) const { return {x[row], y[row]}; }
};

struct BodyRows {
  Int32s uid;
  Int32s type;
  Int32s team;
  Vec2s position;
  Vec2s facing;

  std::size_t size() const { return uid.size(); }
  std::optional<std::size_t> find(sim::Uid wanted) const;
};

struct UnitRows : BodyRows {
  Vec2s velocity;
  Int32s health;
  Int32s target;
  std::vector<std::uint8_t> status;        // the low byte of the status word
  std::vector<std::uint64_t> status_bits;  // empty in a scenario without statuses
};

struct CorpseRows : BodyRows {
  Int32s death_tick;
};

struct ProjectileRows {
  Int32s id;
  Int32s type;
  Int32s team;
  Vec2s position;
  Vec2s velocity;
  Int32s launch_tick;
  Int32s end_tick;
  Int32s height;  // above the map's zero; under rules version 1, above where it was launched
  Int32s climb;   // without the arc of a lob
  Int32s weapon;  // empty in a scenario in which all are their types' first

  std::int32_t weapon_at(std::size_t row) const { return weapon.empty() ? 0 : weapon[row]; }
};

struct OrderRow {
  sim::Task task = sim::Task::kIdle;
  sim::Vec2 goal;
  std::int32_t quarry = 0;
};

struct QueuedOrderRows {
  Int32s uid;
  Int32s task;
  Vec2s goal;
  Int32s quarry;
};

struct RegimentRow {
  std::int32_t id = 0;
  sim::TeamId team{};
  sim::TypeId type{};
  std::int32_t formation = 0;
  sim::Range uids;
  sim::SlotRange members;                        // never empty
  OrderRow order;                                // its first member's
  sim::Stance stance = sim::Stance::kDefensive;  // likewise
  sim::Slot slot{};
  std::uint32_t moving = 0;
  sim::RegimentMorale morale;
};

struct ObstacleRow {
  std::int32_t id = 0;
  std::int32_t pattern = 0;
  sim::Vec2 position;
  std::int32_t angle_q16 = 0;
  std::int32_t health = 0;
  std::optional<sim::TeamId> owner;
  bool open = false;
  sim::Tick finish_tick{};

  friend bool operator==(const ObstacleRow&, const ObstacleRow&) = default;
};

struct RenderView {
  sim::Tick tick{};
  sim::TickHashes hashes;
  bool finished = false;

  UnitRows units;
  CorpseRows corpses;
  ProjectileRows projectiles;
  std::vector<RegimentRow> regiments;
  QueuedOrderRows queued_orders;
  std::vector<ObstacleRow> obstacles;
  std::shared_ptr<const sim::Sight> sight;
  Int32s team_surrendered;
  Int32s team_spent;
  std::vector<sim::Event> events;
  GameRows game;

  // Near enough to budget memory by.
  std::size_t size_bytes() const;
};

}  // namespace phalanx::render
