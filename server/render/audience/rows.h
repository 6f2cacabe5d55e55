#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "protocol/frames/columns.h"
#include "protocol/frames/subscription.h"
#include "sim/math/vec2.h"

namespace phalanx::render {

// Names what a row shows, from one tick to the next. An agent's is its UID.
using RowKey = std::uint64_t;

// All that an audience sees of one kind, by rising key. Its viewers copy from it into their slots.
// The columns have one more row, of zeros, for the slots that are empty.
template <class Column>
struct Rows {
  std::vector<RowKey> keys;
  frames::ColumnTable<Column> columns;

  std::uint32_t size() const { return static_cast<std::uint32_t>(keys.size()); }
  std::uint32_t empty_row() const { return size(); }
};

using AgentRows = Rows<frames::AgentColumn>;
using EffectRows = Rows<frames::EffectColumn>;

// Health in the plain encoding's steps.
inline constexpr std::int32_t kFullHealthSteps = 65'535;

// Rows are built in the plain encoding's steps, which are the simulation's own.
frames::Steps steps_of(frames::Encoding encoding, int tick_rate_hz);

// From the plain encoding's steps to the packed one's.
void coarsen(frames::ColumnTable<frames::AgentColumn>& table, int tick_rate_hz);
void coarsen(frames::ColumnTable<frames::EffectColumn>& table, int tick_rate_hz);
void coarsen(frames::ColumnTable<frames::PopupColumn>& table, int tick_rate_hz);
void coarsen(frames::ColumnTable<frames::BurstColumn>& table, int tick_rate_hz);

// In 65,536ths of a turn, from minus half a turn to half a turn.
std::int32_t angle_steps_of(float x, float y);

inline std::int32_t yaw_of(sim::Vec2 direction) {
  return angle_steps_of(static_cast<float>(direction.x), static_cast<float>(direction.y));
}

}  // namespace phalanx::render
