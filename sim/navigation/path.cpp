#include "sim/navigation/path.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace phalanx::sim {
namespace {

// A band narrower than this is as good as a line.
constexpr std::int32_t kLeastBandSubcm = bounds::cm(100);
constexpr std::int32_t kMeasuredAheadSubcm = bounds::cm(1'600);
constexpr std::int32_t kJoinSubcm = bounds::cm(1'600);

// How far a stretch of the path could be moved to one side.
std::int32_t room_beside(Segment stretch, Vec2 outward, std::int32_t most_subcm, const Probe& probe,
                         const Blockers& blockers) {
  constexpr std::int32_t kFinestSubcm = bounds::cm(15);
  const auto has_room = [&](std::int32_t inner_subcm, std::int32_t outer_subcm) {
    const auto moved = [&](Vec2 point, std::int32_t by_subcm) {
      return bounds::kWorld.nearest_to(point + along(outward, by_subcm));
    };
    const Vec2 corner = moved(stretch.from, outer_subcm);
    return blockers.is_clear(corner, moved(stretch.to, outer_subcm), probe) &&
           blockers.is_clear(moved(stretch.from, inner_subcm), corner, probe.thin());
  };
  if (has_room(0, most_subcm)) return most_subcm;
  std::int32_t room = 0;
  for (std::int32_t step = most_subcm / 2; step > std::max(kFinestSubcm, room / 16); step /= 2) {
    if (has_room(room, room + step)) room += step;
  }
  return room;
}

// Makes the room change by at most as much as the path advances, so that a band narrows to a gate
// like a funnel.
void taper(const Path& path, std::int32_t first_changed, std::int32_t last_changed, Column& room) {
  const auto limit = [&](std::int32_t station, std::int32_t by) {
    const std::int64_t most = std::int64_t{room[path.row_of(by)]} +
                              std::abs(path.distance_subcm(station) - path.distance_subcm(by));
    if (room[path.row_of(station)] <= most) return false;
    room[path.row_of(station)] = static_cast<std::int32_t>(most);
    return true;
  };
  for (std::int32_t station = first_changed + 1; station <= path.last(); ++station) {
    if (!limit(station, station - 1) && station > last_changed) break;
  }
  for (std::int32_t station = last_changed - 1; station >= 0; --station) {
    if (!limit(station, station + 1) && station < first_changed) break;
  }
}

}  // namespace

std::optional<Path> Path::find(const TroopState& state, std::int32_t id) {
  const auto row = state.paths.find_key(id);
  if (!row || state.paths.stations[*row] == 0) return std::nullopt;
  const auto first = state.stations.find_key(state.paths.first_station[*row]);
  if (!first || std::size_t{raw(*first)} + state.paths.stations[*row] > state.stations.size())
    return std::nullopt;
  return Path(state, *row, raw(*first));
}

PathKey Path::key() const {
  const std::int32_t flags = paths_->purpose[row_];
  return {.alliance = AllianceId{paths_->alliance[row_]},
          .walker = {paths_->radius[row_], paths_->layers[row_]},
          .goal = paths_->goal[row_],
          .breaches = (flags & 1) != 0,
          .exact = (flags & 2) != 0,
          .chases = (flags & 4) != 0};
}

std::int32_t Path::island_subcm(std::int32_t half_width_subcm) {
  constexpr std::int32_t kLargestSubcm = bounds::cm(1'600);
  return half_width_subcm < kLeastBandSubcm ? 0 : std::min(half_width_subcm, kLargestSubcm);
}

Probe Path::band_probe() const {
  const PathKey own = key();
  const Probe probe = Probe::of(own.walker).past_islands(island_subcm(half_width_subcm()));
  return crosses_walls() ? probe.breaking_for(own.alliance) : probe;
}

std::int32_t Path::width_subcm(std::int32_t station) const {
  const Slot row = row_of(station);
  return std::min(2 * half_width_subcm(), stations_->room_left[row] + stations_->room_right[row]);
}

// Centred on the line where it can be, and otherwise moved off the wall.
Range Path::edges_subcm(std::int32_t station) const {
  const std::int32_t width = width_subcm(station);
  const std::int32_t left = std::max(std::min(width / 2, stations_->room_left[row_of(station)]),
                                     width - stations_->room_right[row_of(station)]);
  return {left - width, left};
}

Vec2 Path::lane_point(std::int32_t station, std::int32_t lane_milli) const {
  if (half_width_subcm() == 0) return centre(station);
  // Round a corner a crowd draws in, or its outer lanes would go far out of their way.
  const std::int32_t furthest = half_width_subcm() + half_width_subcm() / 4;
  const Range whole = edges_subcm(station);
  const Range edges{std::max(whole.min, -furthest), std::min(whole.max, furthest)};
  return point_beside(station,
                      edges.min + scale(edges.max - edges.min, lane_milli + kMilli, 2 * kMilli));
}

Vec2 Path::middle_of_band(std::int32_t station) const {
  const Range edges = edges_subcm(station);
  return point_beside(station, (edges.min + edges.max) / 2);
}

Vec2 Path::point_beside(std::int32_t station, std::int32_t to_left_subcm) const {
  if (station < last()) {
    // At a bend it lies on the mitre, so that the band keeps its width on both stretches.
    const std::int32_t stretch = distance_subcm(station + 1) - distance_subcm(station);
    const std::int32_t straight_part =
        extent_along(centre(station + 1) - centre(station), heading(station));
    if (straight_part > 0 && straight_part < stretch)
      to_left_subcm = scale(to_left_subcm, stretch, std::max(straight_part, stretch / 4 * 3));
  }
  return bounds::kWorld.nearest_to(centre(station) +
                                   along(left_of(heading(station)), to_left_subcm));
}

// By the band's full width, since a group that starts beside a wall should still open out later.
std::int32_t Path::lane_at(std::int32_t station, Vec2 position) const {
  if (half_width_subcm() == 0) return 0;
  const std::int64_t offset = extent_along(position - centre(station), left_of(heading(station)));
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(offset * kMilli / half_width_subcm(), -kMilli, kMilli));
}

bool Path::needs_measuring_for(std::int32_t station) const {
  const std::int32_t next = measured_stations();
  return next < last() && distance_subcm(next) - distance_subcm(std::min(station, last())) <
                              2 * half_width_subcm() + kMeasuredAheadSubcm;
}

std::optional<PathPlace> Path::place_to_join(Vec2 position, const Blockers& blockers) const {
  // Whoever it was found for is on it, whatever presses on them.
  if (position == centre(0)) return PathPlace{std::min(1, last()), 0};
  // The very nearest may be behind a wall, where the path doubles back. Its start is tried last.
  constexpr std::size_t kNearestTried = 3;
  std::array<std::pair<std::int64_t, std::int32_t>, kNearestTried + 1> candidates;
  candidates.fill({square(2 * half_width_subcm() + kJoinSubcm), -1});
  if (length_squared(centre(0) - position) < candidates.back().first) candidates.back().second = 0;
  const std::span nearest = std::span(candidates).first(kNearestTried);
  const std::int32_t joinable = ending() == PathEnding::kCutShort ? last() / 2 : last();
  for (std::int32_t station = 0; station <= joinable; ++station) {
    const std::pair entry{length_squared(centre(station) - position), station};
    if (entry >= nearest.back()) {
      // No station before the path has come back by that much can be nearer.
      const std::int64_t too_far_subcm =
          square_root(entry.first) - square_root(nearest.back().first);
      station += static_cast<std::int32_t>(too_far_subcm / (kLongestStretchSubcm + kSubcmPerCm));
      continue;
    }
    nearest.back() = entry;
    std::ranges::sort(nearest);
  }
  const Probe probe = Probe::of(key().walker).past_islands(island_subcm(half_width_subcm()));
  for (const auto& [distance_squared, station] : candidates) {
    if (station < 0) continue;
    const std::int32_t lane_milli = lane_at(station, position);
    if (blockers.is_clear(position, lane_point(station, lane_milli), probe) ||
        blockers.is_clear(position, centre(station), probe)) {
      return PathPlace{station, lane_milli};
    }
  }
  return std::nullopt;
}

void measure_room(const Path& path, std::int32_t station, const Blockers& blockers,
                  TroopState& state) {
  const Probe probe = path.band_probe();
  const std::int32_t first = path.measured_stations();
  std::int32_t& next = state.paths.measured_stations[path.row()];
  for (; path.needs_measuring_for(station); ++next) {
    const Segment stretch{path.centre(next), path.centre(next + 1)};
    const Vec2 left = left_of(direction_of(stretch.to - stretch.from));
    const std::int32_t most = 2 * path.half_width_subcm();
    for (const auto& [room, outward] : {std::pair(&state.stations.room_left, left),
                                        std::pair(&state.stations.room_right, -left)}) {
      const std::int32_t found = room_beside(stretch, outward, most, probe, blockers);
      for (const Slot row : {path.row_of(next), path.row_of(next + 1)})
        (*room)[row] = std::min((*room)[row], found);
    }
  }
  if (next == first) return;
  taper(path, first, next, state.stations.room_left);
  taper(path, first, next, state.stations.room_right);
}

}  // namespace phalanx::sim
