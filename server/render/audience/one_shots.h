#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/render/audience/alliance_sight.h"
#include "server/render/feed/view_queue.h"
#include "server/render/styles/style_book.h"

namespace phalanx::render {

struct Popup {
  sim::Vec2 at;
  sim::Uid unit{};  // none over an obstacle
  PopupKind kind = PopupKind::kDamage;
  std::int32_t value_milli = 0;
  std::int32_t offset_cm = 0;
};

struct Burst {
  sim::Vec2 at;
  std::uint16_t style = 0;
  std::int32_t yaw = 0;
  std::int32_t length_subcm = 0;  // a beam's
};

// What an audience sees happen, in the order of the world's events.
struct OneShots {
  std::vector<Popup> popups;
  std::vector<Burst> bursts;
  std::vector<sim::Uid> hit_units;
};

OneShots collect_one_shots(const StyleBook& book, const Publication& publication,
                           AllianceSight& sight);

}  // namespace phalanx::render
