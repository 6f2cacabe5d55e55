#pragma once

#include <cstdint>
#include <span>

#include "protocol/frames/reports.h"
#include "server/render/feed/view_contents.h"

namespace phalanx::render {

// Counts these rows on a grid of at most `max_side` cells a side.
frames::Overview make_overview(const UnitRows& units, std::span<const std::uint32_t> rows,
                               std::uint16_t max_side);

}  // namespace phalanx::render
