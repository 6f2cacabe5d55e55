#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/unit_type.h"

// Where the units of one order should stand when they get there.
namespace phalanx::sim {

struct Trooper {
  Vec2 position;  // that it starts from
  const UnitType* type = nullptr;
};

// A goal for each. A compact selection keeps its shape, and a scattered one gathers round the
// point, each of its clusters keeping its own.
std::vector<Vec2> goals_around(Vec2 point, std::span<const Trooper> troopers);

// A regiment, or the part of one that an order addresses.
struct LinePart {
  Vec2 centre;
  std::int32_t units = 0;
  std::int32_t file_spacing_subcm = 0;
};

struct LinePlace {
  Vec2 front;  // the middle of its first rank
  std::int32_t files = 1;
};

// Shares a line among the parts, so that all are about as deep, and none crosses another's way.
std::vector<LinePlace> places_along_line(Vec2 middle, Vec2 facing, std::int32_t frontage_subcm,
                                         std::span<const LinePart> parts);

}  // namespace phalanx::sim
