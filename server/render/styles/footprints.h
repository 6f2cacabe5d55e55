#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "protocol/frames/geometry.h"
#include "sim/rules/scenario.h"

// The simulation's shapes as a renderer's.
namespace phalanx::render {

// For a polygon or a line, a box round it that is centred on its origin.
frames::Footprint footprint_of(const sim::Shape& shape);
// Empty for a box or a circle.
std::vector<frames::Point> outline_of(const sim::Shape& shape);

// For a renderer that knows only boxes and circles: at most `max_boxes` of them, and at least one.
std::vector<frames::Footprint> boxes_covering(const sim::Shape& shape, std::size_t max_boxes);

frames::Area area_around(const sim::Shape& shape);
// No point of the shape is further than this from its origin.
std::int32_t reach_subcm(const sim::Shape& shape);

}  // namespace phalanx::render
