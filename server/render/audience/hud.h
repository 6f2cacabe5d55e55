#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "protocol/frames/reports.h"
#include "server/render/feed/view_queue.h"
#include "sim/rules/scenario.h"

namespace phalanx::render {

// An alliance, or with none everyone.
struct Side {
  const sim::Scenario& scenario;
  std::optional<sim::AllianceId> alliance;

  bool includes(sim::TeamId team) const {
    return !alliance || scenario.alliance_of(team) == *alliance;
  }
};

// Without events.
frames::Hud make_hud(const Side& side, const RenderView& view);

// Finds what a commander should hear of.
class HudWatch {
 public:
  explicit HudWatch(Side side) : side_(side) {}

  // `before` is the view that came last, if any did.
  std::vector<frames::HudEvent> collect(const RenderView* before, const Publication& publication);

 private:
  void note_hit(const RenderView& view, const sim::Event& hit,
                std::vector<frames::HudEvent>& events);

  Side side_;
  std::map<std::int32_t, sim::Tick> last_hit_;  // by regiment
};

}  // namespace phalanx::render
