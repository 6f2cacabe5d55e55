#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/version1/lattice.h"

namespace phalanx::sim::version1 {

// The bodies that share a map: those of one radius on the same layers.
struct Walker {
  std::int32_t radius_subcm = 0;
  std::int32_t layers = 0;

  friend bool operator==(Walker, Walker) = default;
  friend bool operator<(Walker a, Walker b) {
    return a.radius_subcm != b.radius_subcm ? a.radius_subcm < b.radius_subcm : a.layers < b.layers;
  }
};

// What each cell of the lattice costs one kind of walker, and which cells connect.
class CostMap {
 public:
  static constexpr std::uint8_t kBlocked = 0;
  static constexpr std::uint8_t kOpenGround = 4;
  static constexpr std::uint8_t kHighestCost = 16 * kOpenGround;

  CostMap(const Lattice& lattice, Walker walker, const ObstacleMap& obstacles,
          const TerrainMap& terrain);

  const Lattice& lattice() const { return lattice_; }
  std::uint8_t cost(std::int32_t index) const { return costs_[index]; }
  // Regions count from 0; a blocked cell has none.
  std::int32_t region(std::int32_t index) const { return regions_[index]; }
  std::int32_t region_count() const { return region_count_; }

  // The nearest free cell that a body at this point, perhaps pressed to a wall, can step to.
  std::optional<Vec2> free_cell_near(Vec2 point, const ObstacleMap& obstacles) const;

 private:
  void paint(const PlacedShape& shape, std::int32_t margin_subcm, std::uint8_t cost);
  void block_outside_world();
  void label_regions();

  Lattice lattice_;
  Walker walker_;
  std::vector<std::uint8_t> costs_;
  std::vector<std::int32_t> regions_;
  std::int32_t region_count_ = 0;
};

}  // namespace phalanx::sim::version1
