#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "protocol/frames/reports.h"
#include "server/render/audience/alliance_sight.h"
#include "server/render/wall_time.h"

namespace phalanx::render {

// Finds the ground that a side sees, by asking its sight about each cell near its units. One survey
// is spread over many frames, so that none of them waits long for it.
class FogSurvey {
 public:
  // One tick's view, and what a side sees in it. `revision` rises with each.
  struct Moment {
    const RenderView& view;
    AllianceSight& sight;
    std::uint64_t revision = 0;
  };

  explicit FogSurvey(const sim::Scenario& scenario) : scenario_(scenario) {}

  // Does the share of the work that is due by `now`; in a hurry, and the first time, all of it.
  void advance(const Moment& moment, Time now, bool hurry);

  const frames::Fog& fog() const { return fog_; }
  // The revision at which the survey that gave fog() began; 0 before the first.
  std::uint64_t revision() const { return revision_; }

 private:
  struct Survey {
    std::uint64_t revision = 0;
    Time start;
    frames::Fog fog;
    std::vector<std::uint32_t> blocks;  // squares of cells, that a friend's sight may reach
    std::size_t blocks_done = 0;
  };

  const sim::Scenario& scenario_;
  std::optional<Survey> under_way_;
  std::optional<Time> last_call_;
  frames::Fog fog_;
  std::uint64_t revision_ = 0;
};

}  // namespace phalanx::render
