#pragma once

#include "sim/rules/scenario.h"

namespace phalanx::testing_support {

// Two blocks of nine that come to blows within half a second.
inline sim::Scenario small_scenario() {
  using sim::bounds::cm;
  const auto block = [](std::int32_t team, std::int32_t x_cm) {
    return sim::Regiment{
        .team = sim::TeamId{team},
        .at_subcm = {cm(x_cm), 0},
        .size_x = 3,
        .size_y = 3,
        .spacing_subcm = cm(100),
        .jitter_subcm = cm(8),
        .order = sim::Order{.kind = sim::OrderKind::kAttackMove, .to_subcm = {cm(-x_cm), 0}}};
  };
  return {.name = "small",
          .alliances = {"red", "blue"},
          .teams = {{.name = "red"}, {.name = "blue", .alliance = sim::AllianceId{1}}},
          .types = {{.name = "footman",
                     .radius_subcm = cm(40),
                     .speed_subcm_per_tick = cm(13),
                     .acceleration_subcm_per_tick2 = cm(2),
                     .sight_subcm = cm(1'500),
                     .weapon =
                         sim::Weapon{
                             .damage_milli = 10'000, .range_subcm = cm(30), .cooldown_ticks = 5}}},
          .regiments = {block(0, -220), block(1, 220)}};
}

inline sim::TeamOrder red_moves_to(std::int32_t y_cm) {
  return {
      .order = {.kind = sim::OrderKind::kMove,
                .units = {.kind = sim::SelectionKind::kUids, .uids = {sim::Uid{1}, sim::Uid{2}}},
                .to_subcm = {0, sim::bounds::cm(y_cm)}}};
}

}  // namespace phalanx::testing_support
