#include "server/render/stream/batch_filling.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "protocol/frames/array_shapes.h"

namespace phalanx::render {
namespace {

using frames::AgentColumn;
using frames::Array;
using frames::EffectColumn;

constexpr frames::ArraySet kPlacingArrays = frames::kLocationArrays.with({Array::kOrientation});
constexpr frames::ArraySet kAnimationArrays{Array::kAnimationA, Array::kAnimationB};
constexpr frames::ArraySet kStatusArrays =
    kAnimationArrays.with({Array::kHealthBar, Array::kDynamicParameters});

template <class Column>
class Gatherer {
 public:
  Gatherer(const SlotBatch& slots, const Rows<Column>& from, frames::ColumnTable<Column>& to)
      : rows_(slots.rows), from_(from.columns), to_(to) {
    to.resize(rows_.size());
  }

  void operator()(bool needed, std::initializer_list<Column> columns) const {
    for (const Column column : columns) {
      const std::span<const std::int32_t> from = from_[column];
      if (needed) {
        std::ranges::transform(rows_, to_[column].begin(),
                               [&](std::uint32_t row) { return from[row]; });
      } else {
        std::ranges::fill(to_[column], 0);
      }
    }
  }

 private:
  std::span<const std::uint32_t> rows_;
  const frames::ColumnTable<Column>& from_;
  frames::ColumnTable<Column>& to_;
};

void choose_lods(const SlotBatch& slots, const AgentRows& rows, const FillSettings& settings,
                 std::span<std::int32_t> lods) {
  std::ranges::fill(lods, 0);
  const auto& camera = settings.subscription.camera;
  if (!camera || !settings.subscription.arrays.has(Array::kLod)) return;
  const double step_cm = settings.steps.position_cm;
  for (std::size_t slot = 0; slot < lods.size(); ++slot) {
    const std::uint32_t row = slots.rows[slot];
    if (row == rows.empty_row()) continue;
    const double x_cm = rows.columns[AgentColumn::kX][row] * step_cm;
    const double y_cm = rows.columns[AgentColumn::kY][row] * step_cm;
    const double dx = x_cm - camera->x;
    const double dy = y_cm - camera->y;
    const double dz = frames::ground_cm_at(settings.map, x_cm, y_cm) - camera->z;
    const double distance_squared = dx * dx + dy * dy + dz * dz;
    for (const double limit_cm : settings.book.lod_distances_cm) {
      lods[slot] += static_cast<std::int32_t>(distance_squared > limit_cm * limit_cm);
    }
  }
}

bool is_server_interpolated(const EffectRows& rows, std::uint32_t row, const StyleBook& book) {
  return row != rows.empty_row() &&
         book.setup.effect_styles[rows.columns[EffectColumn::kStyle][row]].server_interpolated;
}

// From where the slot was a tick ago toward where it is now.
void interpolate_slot(frames::ColumnTable<EffectColumn>& table, std::size_t slot,
                      const FillSettings& settings) {
  using enum EffectColumn;
  const double back_s = (1 - settings.tick_fraction) / settings.book.scenario.tick_rate_hz;
  const double ratio = back_s * settings.steps.velocity_cm_s / settings.steps.position_cm;
  const auto ground_steps = [&] {
    const double step_cm = settings.steps.position_cm;
    return frames::ground_cm_at(settings.map, table[kX][slot] * step_cm,
                                table[kY][slot] * step_cm) /
           step_cm;
  };
  const bool flies = table[kZ][slot] != 0 || table[kVz][slot] != 0;
  const double ground_now = ground_steps();
  for (const auto& [position, velocity] : {std::pair{kX, kVx}, {kY, kVy}, {kZ, kVz}}) {
    table[position][slot] -= static_cast<std::int32_t>(std::lround(table[velocity][slot] * ratio));
  }
  // z is counted from the ground, which a missile does not follow.
  if (flies) table[kZ][slot] += static_cast<std::int32_t>(std::lround(ground_now - ground_steps()));
}

}  // namespace

void fill_batch(const SlotBatch& slots, const AgentRows& rows, const FillSettings& settings,
                frames::AgentColumns& batch) {
  using enum AgentColumn;
  const frames::ArraySet arrays = settings.subscription.arrays;
  const Gatherer gather(slots, rows, batch.slots);
  gather(true, {kUid, kStyle});
  gather(arrays.has(Array::kDynamicParameters), {kTeam});
  gather(arrays.has_any(kStatusArrays), {kStatus, kHitTick});
  if (settings.book.has_weapon_or_status_bits && !settings.subscription.game) {
    for (std::int32_t& status : batch.slots[kStatus]) status &= (1 << frames::kWeaponShift) - 1;
  }
  gather(arrays.has(Array::kVelocity), {kVx, kVy});
  gather(arrays.has_any(frames::kLocationArrays), {kX, kY});
  gather(arrays.has_any(kPlacingArrays), {kYaw});
  gather(arrays.has(Array::kAngularVelocity), {kSpin});
  gather(arrays.has(Array::kHealthBar), {kHealth, kHealthBefore});
  std::ranges::copy(slots.reused, batch.slots[kReused].begin());
  choose_lods(slots, rows, settings, batch.slots[kLod]);
}

void fill_batch(const SlotBatch& slots, const EffectRows& rows, const FillSettings& settings,
                frames::EffectColumns& batch) {
  using enum EffectColumn;
  const frames::ArraySet arrays = settings.subscription.arrays;
  const bool wants_parents = arrays.has_any(frames::kRelativeArrays);
  const bool placed = wants_parents || arrays.has_any(kPlacingArrays);
  const Gatherer gather(slots, rows, batch.slots);
  gather(true, {kStyle});
  // Velocities predict positions, so they pay for themselves.
  gather(placed || arrays.has(Array::kVelocity), {kVx, kVy, kVz});
  gather(placed, {kX, kY, kZ, kYaw, kPitch});
  gather(wants_parents && arrays.has(Array::kAngularVelocity), {kSpin});

  batch.epoch = slots.epoch;
  batch.own_world = !wants_parents;
  for (std::size_t slot = 0; slot < slots.rows.size(); ++slot) {
    batch.slots[kState][slot] = sim::raw(slots.states[slot]);
    batch.slots[kCounter][slot] = static_cast<std::int32_t>(slots.uses[slot]);
    if (is_server_interpolated(rows, slots.rows[slot], settings.book)) {
      batch.own_world = true;
      interpolate_slot(batch.slots, slot, settings);
    }
  }
}

bool moves_between_ticks(const SlotBatch& slots, const EffectRows& rows, const StyleBook& book) {
  using enum EffectColumn;
  const auto& table = rows.columns;
  return std::ranges::any_of(slots.rows, [&](std::uint32_t row) {
    return is_server_interpolated(rows, row, book) &&
           (table[kVx][row] != 0 || table[kVy][row] != 0 || table[kVz][row] != 0);
  });
}

}  // namespace phalanx::render
