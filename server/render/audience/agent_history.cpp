#include "server/render/audience/agent_history.h"

#include <algorithm>
#include <utility>

#include "protocol/frames/batches.h"

namespace phalanx::render {
namespace {

using frames::AgentColumn;
using AgentTable = frames::ColumnTable<AgentColumn>;

void copy_body(const BodyRows& bodies, std::size_t from, AgentRows& rows, std::size_t to) {
  AgentTable& table = rows.columns;
  rows.keys[to] = static_cast<RowKey>(bodies.uid[from]);
  table[AgentColumn::kUid][to] = bodies.uid[from];
  table[AgentColumn::kStyle][to] = bodies.type[from];
  table[AgentColumn::kTeam][to] = bodies.team[from];
  table[AgentColumn::kX][to] = bodies.position.x[from];
  table[AgentColumn::kY][to] = bodies.position.y[from];
  table[AgentColumn::kYaw][to] = yaw_of(bodies.facing[from]);
}

void copy_unit(const sim::Scenario& scenario, const UnitRows& units, std::size_t from,
               StatusPalette& palette, AgentRows& rows, std::size_t to) {
  AgentTable& table = rows.columns;
  const std::uint32_t set =
      units.status_bits.empty() ? 0 : palette.index_of(units.status_bits[from]);
  const std::int32_t full_health = scenario.types[units.type[from]].health_milli;
  const std::int32_t health = std::max(
      1, sim::scale(std::min(units.health[from], full_health), kFullHealthSteps, full_health));
  copy_body(units, from, rows, to);
  table[AgentColumn::kStatus][to] =
      static_cast<std::int32_t>(units.status[from] | set << frames::kStatusSetShift);
  table[AgentColumn::kVx][to] = units.velocity.x[from];
  table[AgentColumn::kVy][to] = units.velocity.y[from];
  table[AgentColumn::kHealth][to] = health;
  table[AgentColumn::kHealthBefore][to] = health;
}

void copy_corpse(const CorpseRows& corpses, std::size_t from, AgentRows& rows, std::size_t to) {
  copy_body(corpses, from, rows, to);
  rows.columns[AgentColumn::kStatus][to] = sim::raw(frames::Pose::kDead);
  rows.columns[AgentColumn::kHitTick][to] = corpses.death_tick[from];
}

bool is_corpse(const AgentTable& table, std::size_t row) {
  return table[AgentColumn::kStatus][row] == sim::raw(frames::Pose::kDead);
}

}  // namespace

void AgentHistory::note_hit(sim::Uid unit, sim::Tick tick) {
  // While nobody asks for rows, hits too old to show would pile up.
  const auto ease_ticks = static_cast<std::int32_t>(book_.setup.ease_ticks);
  if (!hits_.empty() && hits_.front().tick < raw(tick) - 2 * ease_ticks) {
    std::erase_if(hits_, [&](const Hit& hit) { return hit.tick < raw(tick) - ease_ticks; });
  }
  hits_.push_back({raw(unit), raw(tick)});
}

const AgentRows& AgentHistory::build(const RenderView& view, std::span<const std::uint32_t> units,
                                     std::span<const std::uint32_t> corpses) {
  std::swap(rows_, last_rows_);
  palette_.forget_if_large();
  copy_bodies(view, units, corpses);
  continue_from_last(view.tick - tick_);
  apply_hits();
  tick_ = view.tick;
  return rows_;
}

void AgentHistory::copy_bodies(const RenderView& view, std::span<const std::uint32_t> units,
                               std::span<const std::uint32_t> corpses) {
  rows_.keys.resize(units.size() + corpses.size());
  rows_.columns.resize(0);
  rows_.columns.resize(rows_.keys.size() + 1);
  for (std::size_t row = 0; row < rows_.keys.size(); ++row) {
    if (corpses.empty() ||
        (!units.empty() && view.units.uid[units[0]] < view.corpses.uid[corpses[0]])) {
      copy_unit(book_.scenario, view.units, units[0], palette_, rows_, row);
      units = units.subspan(1);
    } else {
      copy_corpse(view.corpses, corpses[0], rows_, row);
      corpses = corpses.subspan(1);
    }
  }
}

void AgentHistory::continue_from_last(std::int32_t elapsed_ticks) {
  using enum AgentColumn;
  AgentTable& now = rows_.columns;
  const AgentTable& last = last_rows_.columns;
  last_health_.assign(now[kHealth].begin(), now[kHealth].end());
  std::size_t old = 0;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    while (old < last_rows_.size() && last_rows_.keys[old] < rows_.keys[row]) ++old;
    if (old == last_rows_.size()) break;
    if (last_rows_.keys[old] != rows_.keys[row] || is_corpse(now, row)) continue;

    const auto turn = static_cast<std::int16_t>(now[kYaw][row] - last[kYaw][old]);
    now[kSpin][row] = elapsed_ticks > 0 ? turn / elapsed_ticks : last[kSpin][old];
    now[kHitTick][row] = last[kHitTick][old];
    now[kHealthBefore][row] = last[kHealthBefore][old];

    // Where the bar stood, for a new hit to ease from.
    const auto ease_ticks = static_cast<std::int32_t>(book_.setup.ease_ticks);
    const std::int32_t ticks_left = last[kHitTick][old] + ease_ticks - raw(tick_);
    last_health_[row] = last[kHealth][old];
    if (last[kHitTick][old] != 0 && ticks_left > 0) {
      last_health_[row] +=
          sim::scale(last[kHealthBefore][old] - last[kHealth][old], ticks_left, ease_ticks);
    }
  }
}

void AgentHistory::apply_hits() {
  std::ranges::sort(hits_, {}, [](const Hit& hit) { return std::pair(hit.uid, hit.tick); });
  auto key = rows_.keys.begin();
  for (const Hit& hit : hits_) {
    key = std::lower_bound(key, rows_.keys.end(), static_cast<RowKey>(hit.uid));
    if (key == rows_.keys.end()) break;
    const auto row = static_cast<std::size_t>(key - rows_.keys.begin());
    if (*key != static_cast<RowKey>(hit.uid) || is_corpse(rows_.columns, row)) continue;
    rows_.columns[AgentColumn::kHitTick][row] = hit.tick;
    rows_.columns[AgentColumn::kHealthBefore][row] = last_health_[row];
  }
  hits_.clear();
}

}  // namespace phalanx::render
