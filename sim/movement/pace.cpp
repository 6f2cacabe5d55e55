#include "sim/movement/pace.h"

#include <algorithm>

#include "sim/kernels/per_level.h"

namespace phalanx::sim {
namespace {

// For units with the same stats.
void work_out_paces(const Army& army, SlotRange run, std::int32_t* top, std::int32_t* marching) {
  constexpr std::int32_t kFastest = bounds::kSpeedSubcmPerTick.max;
  const Units& units = army.state.units;
  const UnitConduct& conduct = army.troops.conduct;
  const std::int32_t own_speed = army.type_of(*run.begin()).speed_subcm_per_tick;
  const std::int32_t status_milli =
      army.stats != nullptr ? army.stats->of(*run.begin()).speed_milli : kMilli;
  const auto on_its_ground = [&](std::int32_t speed, std::size_t row) {
    const auto times = [](std::int32_t value, std::int32_t share_milli) {
      return static_cast<std::int32_t>(static_cast<std::uint32_t>(value * share_milli) / kMilli);
    };
    return std::min(kFastest, times(times(speed, kMilli - at(units.slow_milli, row)),
                                    kMilli - at(conduct.ground_drag_milli, row)));
  };
  const auto with_status = [&](std::int32_t speed) {
    return static_cast<std::int32_t>(
        std::min<std::int64_t>(kFastest, std::int64_t{speed} * status_milli / kMilli));
  };

  const std::int32_t speed = with_status(own_speed);
  std::int32_t any_pace = 0;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t row = run.first; row < run.last; ++row) {
    top[row] = marching[row] = on_its_ground(speed, row);
    any_pace |= at(conduct.order.pace, row);
  }
  if (any_pace == 0) return;
  for_each_equal_run(conduct.order.pace.values(), run, [&](SlotRange part) {
    const std::int32_t pace = at(conduct.order.pace, part.first);
    if (pace == 0 || pace >= own_speed) return;
    const std::int32_t limited = with_status(pace);
    PHALANX_INDEPENDENT_ROUNDS
    for (std::size_t row = part.first; row < part.last; ++row)
      marching[row] = on_its_ground(limited, row);
  });
}

}  // namespace

Paces::Paces(const Army& army, SimdLevel simd)
    : army_(army), work_out_(PerLevel<work_out_paces>::at(simd)) {}

void Paces::update(Workers& workers) {
  top_.resize(army_.state.units.size());
  marching_.resize(top_.size());
  for_each_chunk(workers, top_.size(), [&](SlotRange slots, std::size_t /*worker*/) {
    army_.for_each_alike(slots, [&](SlotRange run, const UnitType& /*type*/) {
      work_out_(army_, run, top_.data(), marching_.data());
    });
  });
}

}  // namespace phalanx::sim
