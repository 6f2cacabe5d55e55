#include "sim/orders/formation.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace phalanx::sim {
namespace {

// A line is about ten times as wide as it is deep, and a column the reverse.
std::int64_t short_side(std::int64_t units) { return square_root(units / 10) + 1; }

std::int64_t rank_width(const FormationShape& shape, std::int64_t units, std::int64_t rank) {
  if (shape.files > 0 && shape.formation != Formation::kWedge)
    return std::min<std::int64_t>(shape.files, units);
  switch (shape.formation) {
    case Formation::kLine:
      return (units + short_side(units) - 1) / short_side(units);
    case Formation::kColumn:
      return short_side(units);
    case Formation::kWedge:
      return 2 * rank + 1;
    case Formation::kNone:
    case Formation::kBox:
      break;
  }
  return square_root(units - 1) + 1;
}

// No formation is wider than the world, whatever its spacing.
std::int32_t within_half_world(std::int64_t length_subcm) {
  constexpr std::int64_t kLimit = bounds::kPositionSubcm.max / 2;
  return static_cast<std::int32_t>(std::clamp(length_subcm, -kLimit, kLimit));
}

void sort_along(Vec2 direction, std::span<const Vec2> positions, std::span<std::uint32_t> order) {
  std::ranges::sort(order, {}, [&](std::uint32_t unit) {
    return std::pair(dot(positions[unit], direction), unit);
  });
}

// Moves rear men from long files to short ones, in order from side to side, until no file is two
// longer than another. A file's length changes only as far as it must, so few men move.
void even_out(std::vector<std::vector<std::uint32_t>>& files, std::size_t units) {
  const std::size_t least = units / files.size();
  std::size_t spare = units % files.size();
  std::vector<std::size_t> wanted(files.size(), least);
  for (const bool is_long : {true, false}) {
    for (std::size_t file = 0; file < files.size() && spare > 0; ++file) {
      if ((files[file].size() > least) != is_long) continue;
      ++wanted[file];
      --spare;
    }
  }
  std::vector<std::uint32_t> movers;
  for (std::size_t file = 0; file < files.size(); ++file) {
    for (; files[file].size() > wanted[file]; files[file].pop_back())
      movers.push_back(files[file].back());
  }
  auto next = movers.begin();
  for (std::size_t file = 0; file < files.size(); ++file) {
    while (files[file].size() < wanted[file]) files[file].push_back(*next++);
  }
}

}  // namespace

Vec2 centroid(std::span<const Vec2> points) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (const Vec2 point : points) {
    x += point.x;
    y += point.y;
  }
  const auto count = std::max<std::int64_t>(1, static_cast<std::int64_t>(points.size()));
  return {static_cast<std::int32_t>(x / count), static_cast<std::int32_t>(y / count)};
}

std::optional<Slot> middle_unit(const Units& units, SlotRange slots) {
  std::vector<Vec2> positions;
  for (const Slot unit : slots) positions.push_back(units.position[unit]);
  if (positions.empty()) return std::nullopt;
  const Vec2 middle = centroid(positions);
  const auto nearest =
      std::ranges::min_element(positions, {}, [&](Vec2 at) { return length_squared(at - middle); });
  return slot_at(slots.first + (nearest - positions.begin()));
}

FormationShape FormationShape::of(Formation formation, const UnitType& type,
                                  std::int32_t spacing_subcm) {
  const std::int32_t between_files = spacing_subcm == 0
                                         ? default_spacing_subcm(type)
                                         : std::max(spacing_subcm, 2 * type.radius_subcm);
  return {formation, between_files, between_files + 2 * type.half_length_subcm};
}

std::vector<Vec2> places_in(const FormationShape& shape, Vec2 forward,
                            std::span<const Vec2> positions) {
  const auto units = static_cast<std::int64_t>(positions.size());

  std::vector<std::uint32_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0);
  sort_along(-forward, positions, order);

  std::vector<Vec2> places(positions.size());
  for (std::int64_t rank = 0, placed = 0; placed < units; ++rank) {
    const std::int64_t full_width = rank_width(shape, units, rank);
    const std::int64_t width = std::min(full_width, units - placed);
    const std::int64_t span = width + (shape.keeps_files_straight ? (full_width - width) % 2 : 0);
    sort_along(left_of(forward), positions, std::span(order).subspan(placed, width));
    for (std::int64_t file = 0; file < width; ++file) {
      places[order[placed++]] = {
          within_half_world(-rank * shape.rank_spacing_subcm),
          within_half_world((2 * file + 1 - span) * shape.file_spacing_subcm / 2)};
    }
  }
  const Vec2 middle = centroid(places);
  for (Vec2& place : places) place = place - middle;
  return places;
}

void close_up(std::span<Vec2> places, std::int32_t rank_spacing_subcm,
              std::int32_t file_spacing_subcm) {
  if (places.empty()) return;
  const std::int32_t front = std::ranges::max(places, {}, &Vec2::x).x;
  const std::int32_t right = std::ranges::min(places, {}, &Vec2::y).y;
  const std::int64_t width = std::int64_t{std::ranges::max(places, {}, &Vec2::y).y} - right;
  // With fewer men than files, they close in from both ends.
  const std::int64_t old_files = (width + file_spacing_subcm / 2) / file_spacing_subcm + 1;
  const std::int64_t file_count = std::min(old_files, std::ssize(places));
  const std::int64_t first_file = (old_files - file_count) / 2;
  std::vector<std::uint32_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  sort_along({-1, 0}, places, order);
  std::vector<std::vector<std::uint32_t>> files(file_count);
  for (const std::uint32_t unit : order) {
    const std::int64_t file =
        (std::int64_t{places[unit].y} - right + file_spacing_subcm / 2) / file_spacing_subcm;
    files[std::clamp<std::int64_t>(file - first_file, 0, file_count - 1)].push_back(unit);
  }
  even_out(files, places.size());
  for (std::int64_t file = 0; file < file_count; ++file) {
    for (std::int64_t rank = 0; rank < std::ssize(files[file]); ++rank) {
      places[files[file][rank]] = {
          within_half_world(front - rank * rank_spacing_subcm),
          within_half_world(right + (first_file + file) * file_spacing_subcm)};
    }
  }
}

}  // namespace phalanx::sim
