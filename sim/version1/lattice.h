#pragma once

#include <array>
#include <cstdint>

#include "sim/rules/scenario.h"
#include "sim/terrain/obstacle_map.h"
#include "sim/terrain/terrain_map.h"

namespace phalanx::sim::version1 {

// The cells that flow fields are built on. They cover every obstacle and terrain patch with a free
// rim around, so all that lies outside is open ground.
class Lattice {
 public:
  // The four sides first, then the four corners. An entry's opposite is at its index ^ 1.
  static constexpr std::array<Vec2, 8> kSteps{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};

  Lattice() = default;
  Lattice(const Scenario& scenario, const ObstacleMap& obstacles, const TerrainMap& terrain);

  bool empty() const { return size_.x == 0; }
  std::int32_t cell_subcm() const { return cell_subcm_; }
  Vec2 size() const { return size_; }
  std::int32_t cell_count() const { return size_.x * size_.y; }
  Rect cells() const { return {{}, size_ - Vec2{1, 1}}; }

  bool covers(Vec2 point) const { return cells().contains(unbounded_cell_at(point)); }
  // For a point outside, the nearest cell of the rim.
  Vec2 cell_at(Vec2 point) const { return cells().nearest_to(unbounded_cell_at(point)); }
  Vec2 centre_of(Vec2 cell) const {
    return origin_ +
           Vec2{cell.x * cell_subcm_ + cell_subcm_ / 2, cell.y * cell_subcm_ + cell_subcm_ / 2};
  }
  std::int32_t index_of(Vec2 cell) const { return cell.y * size_.x + cell.x; }
  Vec2 cell_of(std::int32_t index) const { return {index % size_.x, index / size_.x}; }

  // Calls visit(cell) for every `stride`th cell of the sides that face a point outside.
  template <class Visit>
  void for_each_rim_cell_facing(Vec2 point, std::int32_t stride, const Visit& visit) const {
    const Vec2 outside = unbounded_cell_at(point);
    const Vec2 nearest = cells().nearest_to(outside);
    visit(nearest);
    if (outside.x != nearest.x) {
      for (std::int32_t y = 0; y < size_.y; y += stride) visit(Vec2{nearest.x, y});
      visit(Vec2{nearest.x, size_.y - 1});
    }
    if (outside.y != nearest.y) {
      for (std::int32_t x = 0; x < size_.x; x += stride) visit(Vec2{x, nearest.y});
      visit(Vec2{size_.x - 1, nearest.y});
    }
  }

 private:
  Vec2 unbounded_cell_at(Vec2 point) const {
    return {floor_divide(point.x - origin_.x, cell_subcm_),
            floor_divide(point.y - origin_.y, cell_subcm_)};
  }

  Vec2 origin_;
  Vec2 size_;
  std::int32_t cell_subcm_ = 1;
};

}  // namespace phalanx::sim::version1
