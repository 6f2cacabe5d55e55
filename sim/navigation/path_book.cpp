#include "sim/navigation/path_book.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace phalanx::sim {
namespace {

constexpr std::size_t kMostPathsTried = 64;
constexpr std::int32_t kSweepPeriodTicks = 16;

}  // namespace

std::size_t PathKeyHash::operator()(const PathKey& key) const {
  const std::uint64_t others = std::uint64_t{1} * key.walker.radius_subcm * 256 +
                               std::uint64_t{1} * raw(key.alliance) * 8 + key.flags();
  return static_cast<std::size_t>(
      (sector_key(key.shared_goal()) ^ others << 20) * 0x9e37'79b9'7f4a'7c15 >> 16);
}

void PathBook::index(const Path& path) {
  Usage& usage = usage_[raw(path.key().alliance)];
  ++usage.paths;
  usage.stations = std::min(usage.stations + path.last() + 1, bounds::kMaxStationsPerAlliance);
  if (!path.is_outdated()) ids_by_key_[path.key()].push_back(path.id());
}

void PathBook::reindex() {
  ids_by_key_.clear();
  usage_ = {};
  for (const std::int32_t id : troops_.paths.key().values()) {
    if (const auto path = Path::find(troops_, id)) index(*path);
  }
}

std::optional<JoinedPath> PathBook::join(const PathKey& key, Vec2 position) const {
  const auto entry = ids_by_key_.find(key);
  if (entry == ids_by_key_.end()) return std::nullopt;
  const std::vector<std::int32_t>& ids = entry->second;
  // The newest first: it is the one that was found for whoever is still asking.
  for (std::size_t tried = 0; tried < std::min(ids.size(), kMostPathsTried); ++tried) {
    const Path path = Path::find(troops_, ids[ids.size() - 1 - tried]).value();
    if (const auto place = path.place_to_join(position, sectors_.blockers()))
      return JoinedPath{path, *place};
  }
  return std::nullopt;
}

bool PathBook::has_room(AllianceId alliance, std::size_t paths) const {
  const Usage& usage = usage_[raw(alliance)];
  const auto count = static_cast<std::int32_t>(paths);
  return usage.paths + count <= bounds::kMaxPathsPerAlliance &&
         usage.stations + count * bounds::kMaxStationsPerPath <= bounds::kMaxStationsPerAlliance;
}

std::int32_t PathBook::store(const PathJob& job, const PlannedPath& planned) {
  Paths& paths = troops_.paths;
  Stations& stations = troops_.stations;
  std::int32_t& last_id = troops_.last_path[Globals::kRow];
  last_id = std::max(last_id, paths.last_key());
  const std::vector<Vec2>& points = planned.stations;
  if (!paths.has_room(1, last_id) || !stations.has_room(points.size(), stations.last_key()))
    return 0;

  const Slot row = paths.append_row(++last_id);
  paths.alliance[row] = raw(job.key.alliance);
  paths.radius[row] = job.key.walker.radius_subcm;
  paths.layers[row] = job.key.walker.layers;
  paths.purpose[row] = job.key.flags();
  paths.goal.set(row, job.key.goal);
  paths.half_width[row] = planned.half_width_subcm;
  paths.ending[row] = raw(planned.ending);
  paths.crosses_walls[row] = planned.crosses_walls ? 1 : 0;
  paths.found_tick[row] = raw(state_.tick());
  paths.first_station[row] = stations.last_key() + 1;
  paths.stations[row] = static_cast<std::int32_t>(points.size());
  paths.measured_stations[row] = planned.half_width_subcm == 0 ? paths.stations[row] : 0;

  std::size_t at = 0;
  std::int32_t distance = 0;
  for (const Slot station : stations.append_rows(stations.last_key() + 1, points.size())) {
    const Vec2 before = points[at] - points[at > 0 ? at - 1 : 0];
    const Vec2 after = points[std::min(at + 1, points.size() - 1)] - points[at];
    distance += length(before);
    stations.position.set(station, points[at++]);
    stations.heading.set(station, direction_of(direction_of(before) + direction_of(after)));
    stations.distance[station] = distance;
    stations.room_left[station] = stations.room_right[station] = 2 * planned.half_width_subcm;
  }
  index(Path::find(troops_, last_id).value());
  return last_id;
}

void PathBook::measure_ahead(std::vector<std::pair<std::int32_t, std::int32_t>> wanted,
                             Workers& workers) {
  if (wanted.empty()) return;
  std::ranges::sort(wanted, std::greater{});
  const auto is_same_path = [](const auto& a, const auto& b) { return a.first == b.first; };
  wanted.erase(std::unique(wanted.begin(), wanted.end(), is_same_path), wanted.end());
  workers.for_each(wanted.size(), [&](std::size_t task, std::size_t /*worker*/) {
    if (const auto path = Path::find(troops_, wanted[task].first))
      measure_room(*path, wanted[task].second, sectors_.blockers(), troops_);
  });
}

bool PathBook::is_outdated_by(const Path& path, const BlockerChange& change) const {
  const PathKey key = path.key();
  const PlacedShape& shape = change.blocker.shape;
  if ((change.blocker.layers & key.walker.layers) == 0) return false;
  const bool near_enough_to_matter = [&] {
    // No way that passes it can be shorter than the two straight ways to it.
    const std::int64_t through = std::int64_t{shape.offset_of(path.centre(0)).distance_subcm} +
                                 shape.offset_of(path.centre(path.last())).distance_subcm -
                                 2 * key.walker.radius_subcm;
    return through <= path.distance_subcm(path.last());
  }();
  if (!change.appeared) {
    constexpr std::int32_t kWorthwhileSubcm = bounds::cm(200);
    const bool bends = path.distance_subcm(path.last()) >
                       length(path.centre(path.last()) - path.centre(0)) + kWorthwhileSubcm;
    return path.ending() == PathEnding::kAsNearAsCanBe || path.crosses_walls() ||
           (bends && near_enough_to_matter);
  }
  if (!near_enough_to_matter) return false;
  for (std::int32_t station = 0; station < path.last(); ++station) {
    const Segment stretch{path.centre(station), path.centre(station + 1)};
    if (segment_crosses(shape.bounds().grown(key.walker.radius_subcm), stretch.from, stretch.to) &&
        shape.meets(stretch.from, stretch.to, key.walker.radius_subcm)) {
      return true;
    }
  }
  return false;
}

void PathBook::outdate(std::span<const BlockerChange> changes) {
  if (changes.empty()) return;
  for (const std::int32_t id : troops_.paths.key().values()) {
    const auto path = Path::find(troops_, id);
    if (path && !path->is_outdated() && std::ranges::any_of(changes, [&](const auto& change) {
          return is_outdated_by(*path, change);
        })) {
      troops_.paths.outdated[path->row()] = 1;
    }
  }
  reindex();
}

void PathBook::drop_unused(Workers& workers) {
  Paths& paths = troops_.paths;
  if (raw(state_.tick()) % kSweepPeriodTicks != 0 || paths.size() == 0) return;
  // When keys are about to run out, everybody is made to ask again.
  constexpr std::int32_t kHighKey = bounds::kId.max - (1 << 26);
  const bool starts_over = std::max(paths.last_key(), troops_.stations.last_key()) > kHighKey;
  std::vector<bool> used(paths.size());
  for (Column* column : {&troops_.conduct.path, &troops_.anchors.path}) {
    if (starts_over) std::ranges::fill(column->values(), 0);
    for (const std::int32_t id : column->values()) {
      if (const auto row = id != 0 ? paths.find_key(id) : std::nullopt) used[raw(*row)] = true;
    }
  }
  std::vector<Slot> unused_paths;
  std::vector<Slot> unused_stations;
  for (const Slot row : paths.slots()) {
    // An anchor that still has its old path joins the new one on the next tick.
    const bool is_new = !starts_over && paths.found_tick[row] == raw(state_.tick());
    if (used[raw(row)] || is_new) continue;
    unused_paths.push_back(row);
    const auto path = Path::find(troops_, paths.key()[row]);
    for (std::int32_t station = 0; path && station <= path->last(); ++station) {
      if (unused_stations.empty() || unused_stations.back() < path->row_of(station))
        unused_stations.push_back(path->row_of(station));
    }
  }
  if (unused_paths.empty()) return;
  paths.remove_rows(unused_paths, workers);
  troops_.stations.remove_rows(unused_stations, workers);
  if (starts_over) troops_.last_path[Globals::kRow] = 0;
  reindex();
}

}  // namespace phalanx::sim
