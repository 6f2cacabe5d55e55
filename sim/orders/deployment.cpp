#include "sim/orders/deployment.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "sim/orders/formation.h"

namespace phalanx::sim {
namespace {

// Units in squares of this size that touch are one cluster.
constexpr int kClusterShift = 18;
// A selection is scattered if it has several clusters, and is spread further than this beyond twice
// the radius that it would have if it stood together.
constexpr std::int32_t kSpareSpreadSubcm = bounds::cm(1'000);
constexpr std::int64_t kGapInFiles = 2;

struct Cluster {
  std::vector<std::uint32_t> members;
  Vec2 centre;
  std::int64_t spread_subcm = 0;  // the root mean square of their distances from the centre
  std::int64_t radius_subcm = 0;
};

Cluster cluster_of(std::vector<std::uint32_t> members, std::span<const Trooper> troopers) {
  Cluster cluster{std::move(members)};
  std::vector<Vec2> points;
  points.reserve(cluster.members.size());
  for (const std::uint32_t member : cluster.members) points.push_back(troopers[member].position);
  cluster.centre = centroid(points);
  std::int64_t mean_square = 0;
  std::int32_t largest = 0;
  for (const std::uint32_t member : cluster.members) {
    mean_square += length_squared(troopers[member].position - cluster.centre) / std::ssize(points);
    largest = std::max(largest, troopers[member].type->bound_subcm());
  }
  cluster.spread_subcm = square_root(mean_square);
  // A full disc's radius is about 1.4 times its spread.
  cluster.radius_subcm = cluster.spread_subcm * 7 / 5 + largest * 5 / 4;
  return cluster;
}

std::vector<Cluster> clusters_of(std::span<const Trooper> troopers) {
  std::map<std::pair<std::int32_t, std::int32_t>, std::vector<std::uint32_t>> squares;
  for (std::uint32_t index = 0; index < troopers.size(); ++index) {
    const Vec2 position = troopers[index].position;
    squares[{position.x >> kClusterShift, position.y >> kClusterShift}].push_back(index);
  }
  std::vector<Cluster> clusters;
  while (!squares.empty()) {
    std::vector<std::uint32_t> members;
    for (std::vector open{squares.begin()->first}; !open.empty();) {
      const auto square = squares.extract(open.back());
      open.pop_back();
      if (!square) continue;
      members.insert(members.end(), square.mapped().begin(), square.mapped().end());
      for (std::int32_t around = 0; around < 9; ++around)
        open.emplace_back(square.key().first + around % 3 - 1,
                          square.key().second + around / 3 - 1);
    }
    clusters.push_back(cluster_of(std::move(members), troopers));
  }
  return clusters;
}

bool is_widely_spread(const Cluster& whole, std::span<const Trooper> troopers) {
  std::int64_t area_cm2 = 0;
  for (const Trooper& trooper : troopers)
    area_cm2 += square(trooper.type->bound_subcm() * 5 / 2 / kSubcmPerCm);
  return whole.spread_subcm > kSpareSpreadSubcm + square_root(area_cm2) * kSubcmPerCm * 3 / 2;
}

Vec2 moved(Vec2 position, Vec2 from, Vec2 to) {
  const auto on = [&](std::int32_t Vec2::*axis) {
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(std::int64_t{position.*axis} - from.*axis + to.*axis,
                                 bounds::kPositionSubcm.min, bounds::kPositionSubcm.max));
  };
  return {on(&Vec2::x), on(&Vec2::y)};
}

}  // namespace

std::vector<Vec2> goals_around(Vec2 point, std::span<const Trooper> troopers) {
  std::vector<std::uint32_t> all(troopers.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Cluster> clusters{cluster_of(std::move(all), troopers)};
  if (is_widely_spread(clusters.front(), troopers)) clusters = clusters_of(troopers);
  std::ranges::stable_sort(
      clusters, {}, [&](const Cluster& cluster) { return length_squared(cluster.centre - point); });

  // The nearest takes the point. Each later one stops on its own side of those before it.
  std::vector<Vec2> goals(troopers.size());
  std::int64_t filled_squared = 0;
  for (const Cluster& cluster : clusters) {
    const std::int64_t distance =
        filled_squared == 0 ? 0 : square_root(filled_squared) + cluster.radius_subcm;
    const Vec2 bearing = cluster.centre - point;
    const Vec2 centre =
        point + along(direction_of(bearing),
                      static_cast<std::int32_t>(std::min<std::int64_t>(distance, length(bearing))));
    for (const std::uint32_t member : cluster.members)
      goals[member] = moved(troopers[member].position, cluster.centre, centre);
    filled_squared = std::min(
        filled_squared +
            square(std::min<std::int64_t>(cluster.radius_subcm, bounds::kPositionSubcm.max)),
        square(bounds::kPositionSubcm.max));
  }
  return goals;
}

std::vector<LinePlace> places_along_line(Vec2 middle, Vec2 facing, std::int32_t frontage_subcm,
                                         std::span<const LinePart> parts) {
  std::vector<std::size_t> order(parts.size());
  std::iota(order.begin(), order.end(), 0);
  const Vec2 left = left_of(facing);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t part) { return dot(parts[part].centre, left); });
  std::int64_t in_one_rank = 0;
  std::int64_t gaps = -kGapInFiles * parts[order.back()].file_spacing_subcm;
  for (const LinePart& part : parts) {
    in_one_rank += std::int64_t{part.units} * part.file_spacing_subcm;
    gaps += kGapInFiles * part.file_spacing_subcm;
  }
  const std::int64_t usable = std::max<std::int64_t>(0, frontage_subcm - gaps);

  std::vector<LinePlace> places(parts.size());
  std::vector<std::int64_t> offsets(parts.size());
  std::int64_t covered = 0;
  for (const std::size_t index : order) {
    const LinePart& part = parts[index];
    if (covered > 0) covered += kGapInFiles * part.file_spacing_subcm;
    places[index].files = static_cast<std::int32_t>(std::clamp<std::int64_t>(
        (usable * part.units + in_one_rank / 2) / in_one_rank, 1, part.units));
    const std::int64_t width = std::int64_t{places[index].files} * part.file_spacing_subcm;
    offsets[index] = covered + width / 2;
    covered += width;
  }
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::int64_t offset = std::clamp<std::int64_t>(
        offsets[index] - covered / 2, bounds::kPositionSubcm.min, bounds::kPositionSubcm.max);
    places[index].front =
        bounds::kWorld.nearest_to(middle + along(left, static_cast<std::int32_t>(offset)));
  }
  return places;
}

}  // namespace phalanx::sim
