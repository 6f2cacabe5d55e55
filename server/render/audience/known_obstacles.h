#pragma once

#include <cstdint>
#include <vector>

#include "protocol/frames/reports.h"
#include "server/render/audience/sight.h"

namespace phalanx::render {

// The obstacles as an audience last saw them. It starts with the scenario's map, and learns of a
// change when it owns the obstacle or has it in sight.
class KnownObstacles {
 public:
  explicit KnownObstacles(const sim::Scenario& scenario);

  // Whether anything was learnt.
  bool update(const RenderView& view, Sight& sight);
  std::vector<frames::Obstacle> report() const;

 private:
  bool notices(const ObstacleRow& obstacle, Sight& sight) const;

  const sim::Scenario& scenario_;
  std::vector<ObstacleRow> known_;
};

}  // namespace phalanx::render
