#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/navigation/blockers.h"

namespace phalanx::sim {

// The points at which a body is tried for room: at most 25 cm apart, whatever the map's size. They
// include every tile's corners and middle, so the centre line of any passage in the tiles is on
// them.
class NodeLattice {
 public:
  static constexpr int kSectorShift = 6;
  static constexpr std::int32_t kSectorNodes = 1 << kSectorShift;  // a side

  explicit NodeLattice(const TileMap& tiles);

  std::int32_t spacing_subcm() const { return spacing_subcm_; }
  std::int32_t sector_subcm() const { return spacing_subcm_ * kSectorNodes; }
  Vec2 point_of(Vec2 node) const {
    return origin_ + Vec2{node.x * spacing_subcm_, node.y * spacing_subcm_};
  }
  Rect area_of(const Rect& nodes) const { return {point_of(nodes.min), point_of(nodes.max)}; }
  // The node at or before a point, on each axis.
  Vec2 node_before(Vec2 point) const {
    return {floor_divide(point.x - origin_.x, spacing_subcm_),
            floor_divide(point.y - origin_.y, spacing_subcm_)};
  }
  Vec2 sector_at(Vec2 point) const { return sector_of(node_before(point)); }

  static Vec2 sector_of(Vec2 node) { return {node.x >> kSectorShift, node.y >> kSectorShift}; }
  static Rect nodes_of(Vec2 sector) {
    const Vec2 corner{sector.x * kSectorNodes, sector.y * kSectorNodes};
    return {corner, corner + Vec2{kSectorNodes - 1, kSectorNodes - 1}};
  }

 private:
  Vec2 origin_;
  std::int32_t spacing_subcm_ = bounds::cm(25);
};

// A rectangle of nodes on which a walker has room, all of one cost. Any straight way within it is
// clear, and so is a step to a region that it touches, also at a corner.
struct Region {
  Rect nodes;
  std::int32_t cost_milli = kMilli;
  // Above 0 where the walker has room only once something is broken: the health for each metre.
  std::int32_t toughness = 0;
  std::optional<AllianceId> owner;  // of that thing
  std::uint32_t first_link = 0;
  std::uint32_t link_count = 0;
};

// A square of 64 nodes a side, cut into regions for one kind of walker. Open ground is one region.
struct Sector {
  std::vector<Region> regions;
  std::vector<std::uint16_t> links;    // for each region, those of this sector that it touches
  std::vector<std::uint16_t> on_edge;  // the regions that may touch another sector's

  std::size_t size_bytes() const {
    return sizeof(Sector) + regions.capacity() * sizeof(Region) +
           (links.capacity() + on_edge.capacity()) * sizeof(std::uint16_t);
  }
};

// How far from a blocker's bounds it can change a sector.
std::int32_t influence_subcm(Walker walker, const NodeLattice& lattice);

Sector survey_sector(Vec2 sector, Walker walker, const NodeLattice& lattice,
                     const Blockers& blockers);

}  // namespace phalanx::sim
