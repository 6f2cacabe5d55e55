#include "sim/navigation/sector.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <map>
#include <utility>

namespace phalanx::sim {
namespace {

constexpr std::int32_t kLastNode = NodeLattice::kSectorNodes - 1;
constexpr std::uint64_t kWholeRow = ~std::uint64_t{0};
// Cost is sampled once for a square of so many nodes, which keeps regions few along a wood's edge.
constexpr std::int32_t kCostSampleNodes = 8;

// A bit for each node of a sector, by row.
using NodeMask = std::array<std::uint64_t, NodeLattice::kSectorNodes>;

std::uint64_t bits_between(std::int32_t first, std::int32_t last) {
  first = std::max(first, 0);
  last = std::min(last, kLastNode);
  return first > last ? 0 : (kWholeRow >> (kLastNode - last)) & (kWholeRow << first);
}

class Survey {
 public:
  Survey(Vec2 sector, Walker walker, const NodeLattice& lattice, const Blockers& blockers)
      : nodes_(NodeLattice::nodes_of(sector)),
        area_(lattice.area_of(nodes_)),
        walker_(walker),
        lattice_(lattice),
        blockers_(blockers) {}

  Sector finish() && {
    block_beyond_the_world();
    blockers_.terrain().tiles.for_each_blocked_run(area_.grown(walker_.radius_subcm),
                                                   walker_.layers,
                                                   [&](const Rect& run) { block_around(run); });
    std::map<std::pair<std::int32_t, std::optional<AllianceId>>, NodeMask, std::greater<>>
        breakable;
    blockers_.for_each_near(area_.grown(influence_subcm(walker_, lattice_)), walker_.layers,
                            [&](const Blocker& blocker) {
                              mark_around(blocker.shape,
                                          blocker.health_milli == 0
                                              ? taken_
                                              : breakable[{toughness_of(blocker), blocker.owner}]);
                            });
    for (const auto& [kind, mask] : breakable)
      take_regions(mask, {.toughness = kind.first, .owner = kind.second});
    take_open_ground();
    link_regions();
    sector_.regions.shrink_to_fit();
    return std::move(sector_);
  }

 private:
  // The sector's own nodes within an area, counted from its corner.
  Rect nodes_within(const Rect& area) const {
    const Vec2 first = lattice_.node_before(area.min - Vec2{1, 1}) + Vec2{1, 1} - nodes_.min;
    const Vec2 last = lattice_.node_before(area.max) - nodes_.min;
    return {{std::max(first.x, 0), std::max(first.y, 0)},
            {std::min(last.x, kLastNode), std::min(last.y, kLastNode)}};
  }

  void block_beyond_the_world() {
    const Rect inside = nodes_within(bounds::kWorld);
    for (std::int32_t row = 0; row <= kLastNode; ++row) {
      const bool row_inside = row >= inside.min.y && row <= inside.max.y;
      taken_[row] = row_inside ? ~bits_between(inside.min.x, inside.max.x) : kWholeRow;
    }
  }

  // Tiles lie on the lattice, so the nodes that have room tell exactly where the body can pass.
  void block_around(const Rect& run) {
    const std::int32_t radius = walker_.radius_subcm;
    const Rect rows = nodes_within(run.grown(radius - 1));
    for (std::int32_t row = rows.min.y; row <= rows.max.y; ++row) {
      const std::int32_t y = area_.min.y + row * lattice_.spacing_subcm();
      const std::int32_t beyond = std::max({run.min.y - y, y - run.max.y, 0});
      const auto chord =
          static_cast<std::int32_t>(square_root(square(radius) - square(beyond) - 1));
      const Rect columns = nodes_within({{run.min.x - chord, y}, {run.max.x + chord, y}});
      taken_[row] |= bits_between(columns.min.x, columns.max.x);
    }
  }

  void mark_around(const PlacedShape& shape, NodeMask& mask) const {
    const std::int32_t spacing = lattice_.spacing_subcm();
    const std::int32_t room = influence_subcm(walker_, lattice_);
    const Rect span = nodes_within(shape.bounds().grown(room));
    for (Vec2 node = span.min; node.y <= span.max.y; ++node.y) {
      for (node.x = span.min.x; node.x <= span.max.x;) {
        const std::int32_t spare =
            shape.offset_of(lattice_.point_of(nodes_.min + node)).distance_subcm - room;
        // No node within that distance can be on the other side of the outline.
        const std::int32_t alike = std::clamp(std::abs(spare) / spacing, 1, kLastNode + 1);
        if (spare < 0) mask[node.y] |= bits_between(node.x, node.x + alike - 1);
        node.x += alike;
      }
    }
  }

  std::int32_t toughness_of(const Blocker& blocker) const {
    const std::int64_t depth_subcm =
        2 * (std::int64_t{walker_.radius_subcm} +
             std::max(0, -blocker.shape.offset_of(blocker.shape.centre()).distance_subcm));
    const std::int64_t per_metre =
        std::int64_t{blocker.health_milli} * bounds::cm(100) / kMilli / depth_subcm;
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(per_metre, 1, bounds::kAny.max));
  }

  // So that a way round a patch does not clip its edge.
  std::int32_t worst_cost_around(Vec2 point) const {
    const std::int32_t half = kCostSampleNodes / 2 * lattice_.spacing_subcm();
    const Terrain& terrain = blockers_.terrain();
    const std::int32_t of_tile = terrain.tiles.cost_milli_at(point, walker_.layers);
    std::int32_t worst = 0;
    for (const Vec2 corner : {Vec2{}, {-half, -half}, {-half, half}, {half, -half}, {half, half}})
      worst =
          std::max(worst, terrain.patches.cost_milli_at(point + corner, walker_.layers, of_tile));
    return worst;
  }

  void take_open_ground() {
    const Terrain& terrain = blockers_.terrain();
    const bool has_patches = terrain.patches.any_near(area_);
    if (!has_patches && terrain.tiles.has_one_ground(area_)) {
      NodeMask all;
      all.fill(kWholeRow);
      return take_regions(all, {.cost_milli = terrain.tiles.cost_milli_at(
                                    terrain.tiles.nearest_on_map(area_.min), walker_.layers)});
    }
    std::vector<std::pair<std::int32_t, NodeMask>> by_cost;
    for (Vec2 node; node.y <= kLastNode; node.y += kCostSampleNodes) {
      for (node.x = 0; node.x <= kLastNode; node.x += kCostSampleNodes) {
        constexpr Vec2 kMiddle{kCostSampleNodes / 2, kCostSampleNodes / 2};
        const Vec2 point = lattice_.point_of(nodes_.min + node + kMiddle);
        const std::int32_t cost = has_patches ? worst_cost_around(point)
                                              : terrain.tiles.cost_milli_at(point, walker_.layers);
        auto entry = std::ranges::find(by_cost, cost, &decltype(by_cost)::value_type::first);
        if (entry == by_cost.end()) entry = by_cost.insert(entry, {cost, {}});
        for (std::int32_t row = node.y; row < node.y + kCostSampleNodes; ++row)
          entry->second[row] |= bits_between(node.x, node.x + kCostSampleNodes - 1);
      }
    }
    for (const auto& [cost, mask] : by_cost) take_regions(mask, {.cost_milli = cost});
  }

  // Greedily: each row's runs, extended through the rows above that hold them whole.
  void take_regions(const NodeMask& mask, Region region) {
    const auto left_in = [&](std::int32_t row) { return mask[row] & ~taken_[row]; };
    for (std::int32_t row = 0; row <= kLastNode; ++row) {
      while (left_in(row) != 0) {
        const std::int32_t first = std::countr_zero(left_in(row));
        const std::int32_t last = first + std::countr_one(left_in(row) >> first) - 1;
        const std::uint64_t run = bits_between(first, last);
        std::int32_t end = row;
        for (; end <= kLastNode && (left_in(end) & run) == run; ++end) taken_[end] |= run;
        region.nodes = {nodes_.min + Vec2{first, row}, nodes_.min + Vec2{last, end - 1}};
        sector_.regions.push_back(region);
      }
    }
  }

  void link_regions() {
    std::vector<Region>& regions = sector_.regions;
    const Rect inner = nodes_.grown(-1);
    for (std::size_t index = 0; index < regions.size(); ++index) {
      Region& region = regions[index];
      const Rect touched = region.nodes.grown(1);
      region.first_link = static_cast<std::uint32_t>(sector_.links.size());
      for (std::size_t other = 0; other < regions.size(); ++other) {
        if (other != index && touched.overlaps(regions[other].nodes))
          sector_.links.push_back(static_cast<std::uint16_t>(other));
      }
      region.link_count = static_cast<std::uint32_t>(sector_.links.size()) - region.first_link;
      if (!inner.contains(region.nodes.min) || !inner.contains(region.nodes.max))
        sector_.on_edge.push_back(static_cast<std::uint16_t>(index));
    }
  }

  Rect nodes_;
  Rect area_;
  Walker walker_;
  const NodeLattice& lattice_;
  const Blockers& blockers_;
  NodeMask taken_{};  // blocked, or in a region already
  Sector sector_;
};

}  // namespace

NodeLattice::NodeLattice(const TileMap& tiles) {
  if (tiles.empty()) return;
  origin_ = tiles.origin();
  std::int32_t parts = 2;
  while (tiles.tile_subcm() > parts * spacing_subcm_ || tiles.tile_subcm() % parts != 0) parts += 2;
  spacing_subcm_ = tiles.tile_subcm() / parts;
}

// A shape may lie anywhere between nodes. If both ends of a step of length s are sqrt(r^2 + s^2/4)
// from it, the whole step is r from it; the longest step is a diagonal. For a man that adds 4 cm,
// so a gap with 50 cm to spare still holds a chain of nodes.
std::int32_t influence_subcm(Walker walker, const NodeLattice& lattice) {
  return 1 + static_cast<std::int32_t>(
                 square_root(square(walker.radius_subcm) + square(lattice.spacing_subcm()) / 2));
}

Sector survey_sector(Vec2 sector, Walker walker, const NodeLattice& lattice,
                     const Blockers& blockers) {
  return Survey(sector, walker, lattice, blockers).finish();
}

}  // namespace phalanx::sim
