#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/box_tree.h"
#include "sim/math/placed_shape.h"
#include "sim/rules/scenario.h"

namespace phalanx::sim {

// The scenario's patches of slow ground, indexed.
class TerrainMap {
 public:
  struct Patch {
    PlacedShape shape;
    std::int32_t layers = 0;
    std::int32_t cost_milli = kMilli;
  };

  explicit TerrainMap(const Scenario& scenario);

  bool empty() const { return patches_.empty(); }
  // In the scenario's order: where they overlap, the later one counts.
  std::span<const Patch> patches() const { return patches_; }

  // `beneath_milli` where there is no patch.
  std::int32_t cost_milli_at(Vec2 point, std::int32_t layers,
                             std::int32_t beneath_milli = kMilli) const;
  bool any_near(const Rect& area) const;
  // Whether the way meets a patch that slows these layers.
  bool slows(Vec2 from, Vec2 to, std::int32_t layers) const;

 private:
  std::vector<Patch> patches_;
  BoxTree tree_;
};

}  // namespace phalanx::sim
