#pragma once

#include <cstdint>
#include <vector>

#include "protocol/frames/reports.h"
#include "server/render/audience/alliance_sight.h"
#include "server/render/styles/style_book.h"

namespace phalanx::render {

// The obstacles as an audience last saw them. It starts with the scenario's map, and learns of a
// change when it owns the obstacle or has it in sight.
class KnownObstacles {
 public:
  explicit KnownObstacles(const StyleBook& book);

  // Whether anything was learnt.
  bool update(const RenderView& view, AllianceSight& sight);
  const std::vector<ObstacleRow>& rows() const { return known_; }
  // Without `outlines`, a polygon or a line is several boxes that have its id.
  std::vector<frames::Obstacle> report(bool outlines) const;

 private:
  bool notices(const ObstacleRow& obstacle, AllianceSight& sight) const;

  const StyleBook& book_;
  std::vector<ObstacleRow> known_;
};

}  // namespace phalanx::render
