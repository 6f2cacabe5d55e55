#include "server/render/audience/rows.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "protocol/frames/column_codec.h"
#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

constexpr std::int32_t kPackedHealthSteps = 255;

// Rounding to 2.5 cm on both axes moves a point by at most 1.77 cm.
constexpr frames::Steps kPackedSteps{.position_cm = 2.5,
                                     .velocity_cm_s = 40,
                                     .angle_rad = kTurnRad / frames::kPackedTurnSteps,
                                     .spin_rad_s = 0.5,
                                     .health = 1.0 / kPackedHealthSteps};

// Halves go away from zero. Unlike lround, it is inlined.
std::int32_t nearest_whole(double value) {
  return static_cast<std::int32_t>(value + std::copysign(0.5, value));
}

template <class Column>
class Coarsener {
 public:
  Coarsener(frames::ColumnTable<Column>& table, int tick_rate_hz)
      : table_(table), fine_(steps_of(frames::Encoding::kPlain, tick_rate_hz)) {}

  void operator()(double frames::Steps::*step, std::initializer_list<Column> columns) const {
    const double ratio = fine_.*step / kPackedSteps.*step;
    for (const Column column : columns) {
      for (std::int32_t& value : table_[column]) value = nearest_whole(value * ratio);
    }
  }

 private:
  frames::ColumnTable<Column>& table_;
  frames::Steps fine_;
};

}  // namespace

frames::Steps steps_of(frames::Encoding encoding, int tick_rate_hz) {
  if (encoding == frames::Encoding::kPacked) return kPackedSteps;
  constexpr double kAngleRad = kTurnRad / sim::kFullTurnQ16;
  return {.position_cm = precise_cm(1),
          .velocity_cm_s = precise_cm(tick_rate_hz),
          .angle_rad = kAngleRad,
          .spin_rad_s = kAngleRad * tick_rate_hz,
          .health = 1.0 / kFullHealthSteps};
}

void coarsen(frames::ColumnTable<frames::AgentColumn>& table, int tick_rate_hz) {
  using enum frames::AgentColumn;
  const Coarsener rescale(table, tick_rate_hz);
  rescale(&frames::Steps::position_cm, {kX, kY});
  rescale(&frames::Steps::velocity_cm_s, {kVx, kVy});
  rescale(&frames::Steps::angle_rad, {kYaw});
  rescale(&frames::Steps::spin_rad_s, {kSpin});
  // A scratch must not round to full health, nor a last breath to none.
  for (const auto column : {kHealth, kHealthBefore}) {
    for (std::int32_t& health : table[column]) {
      health = std::max(health * kPackedHealthSteps / kFullHealthSteps, std::min(health, 1));
    }
  }
}

void coarsen(frames::ColumnTable<frames::EffectColumn>& table, int tick_rate_hz) {
  using enum frames::EffectColumn;
  const Coarsener rescale(table, tick_rate_hz);
  rescale(&frames::Steps::position_cm, {kX, kY, kZ});
  rescale(&frames::Steps::velocity_cm_s, {kVx, kVy, kVz});
  rescale(&frames::Steps::angle_rad, {kYaw, kPitch});
  rescale(&frames::Steps::spin_rad_s, {kSpin});
}

void coarsen(frames::ColumnTable<frames::PopupColumn>& table, int tick_rate_hz) {
  using enum frames::PopupColumn;
  const Coarsener rescale(table, tick_rate_hz);
  rescale(&frames::Steps::position_cm, {kX, kY});
}

void coarsen(frames::ColumnTable<frames::BurstColumn>& table, int tick_rate_hz) {
  using enum frames::BurstColumn;
  const Coarsener rescale(table, tick_rate_hz);
  rescale(&frames::Steps::position_cm, {kX, kY, kLength});
  rescale(&frames::Steps::angle_rad, {kYaw});
}

std::int32_t angle_steps_of(float x, float y) {
  return nearest_whole(std::atan2(y, x) * (sim::kFullTurnQ16 / kTurnRad));
}

}  // namespace phalanx::render
