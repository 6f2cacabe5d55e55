#include "sim/navigation/path_book.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>

#include "sim/orders/formation.h"

namespace phalanx::sim {
namespace {

// Of each alliance, in regions searched.
constexpr std::int32_t kWorkPerTick = 32'000;
constexpr std::int32_t kWaitingPerWork = 4;
// The budget is checked between batches, which is fixed so that threads cannot change a result.
constexpr std::size_t kSearchesAtOnce = 8;
constexpr std::int32_t kSharedPathSubcm = bounds::cm(5'000);
constexpr std::int32_t kSharedExactPathSubcm = bounds::cm(400);
constexpr std::size_t kMostJobsOfAParty = 16;
constexpr std::size_t kMostPathsTried = 64;
constexpr std::int32_t kSweepPeriodTicks = 16;

}  // namespace

std::size_t PathBook::KeyHash::operator()(const PathKey& key) const {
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

std::vector<PathBook::Party> PathBook::parties_of(std::span<const PathRequest> requests) {
  std::vector<Party> parties;
  std::unordered_map<PathKey, std::size_t, KeyHash> numbers;
  while (!requests.empty()) {
    const PathRequest& first = requests.front();
    Tick since = first.since;
    std::size_t count = 1;
    for (; count < requests.size() && requests[count].key == first.key; ++count)
      since = std::min(since, requests[count].since);
    const auto [entry, is_new] = numbers.try_emplace(first.key, parties.size());
    if (is_new) parties.push_back({since});
    Party& party = parties[entry->second];
    party.since = std::min(party.since, since);
    party.runs.push_back(requests.first(count));
    requests = requests.subspan(count);
  }
  std::ranges::stable_sort(parties, {}, [](const Party& party) {
    return std::pair(party.runs.front().front().key.alliance, party.since);
  });
  return parties;
}

// Each search starts from the one in the middle, and serves those around it.
void PathBook::add_jobs(const Party& party, std::vector<PathJob>& jobs) {
  const PathKey& key = party.runs.front().front().key;
  std::vector<Vec2> left;
  std::int32_t half_width = 0;
  for (const auto run : party.runs) {
    for (const PathRequest& request : run) {
      left.push_back(request.from);
      half_width = std::max(half_width, request.half_width_subcm);
    }
  }
  const std::int32_t shared = key.exact ? kSharedExactPathSubcm : kSharedPathSubcm;
  for (std::size_t made = 0; made < kMostJobsOfAParty && !left.empty(); ++made) {
    const Vec2 middle = centroid(left);
    PathJob& job = jobs.emplace_back(PathJob{.key = key, .half_width_subcm = half_width});
    job.from = std::ranges::min(left, {}, [&](Vec2 at) { return length_squared(at - middle); });
    const auto is_served = [&](Vec2 at) { return length_squared(at - job.from) <= square(shared); };
    std::ranges::copy_if(left, std::back_inserter(job.followers), is_served);
    std::erase_if(left, is_served);
  }
}

// Leaves room for so many more paths of the greatest length.
bool PathBook::may_search(AllianceId alliance, std::size_t paths) const {
  const Usage& usage = usage_[raw(alliance)];
  const auto count = static_cast<std::int32_t>(paths);
  return troops_.alliances.path_debt[slot_at(raw(alliance))] < kWorkPerTick &&
         usage.paths + count <= bounds::kMaxPathsPerAlliance &&
         usage.stations + count * bounds::kMaxStationsPerPath <= bounds::kMaxStationsPerAlliance;
}

// A great order costs its tick enough already, so its searches begin on the next, and gently: the
// first ones have all their ground to survey. Those who still wait cost time too, but never more
// than half the budget, or they would wait for ever.
void PathBook::charge_for_asking(std::span<const PathRequest> requests) const {
  std::int32_t waiting = 0;
  for (const PathRequest& request : requests) {
    std::int32_t& debt = troops_.alliances.path_debt[slot_at(raw(request.key.alliance))];
    if (request.since == state_.tick())
      debt += debt < kWorkPerTick * 7 / 4 ? 1 : 0;
    else if (++waiting % kWaitingPerWork == 0 && debt < kWorkPerTick / 2)
      ++debt;
  }
}

std::vector<Slot> PathBook::serve(std::span<const PathRequest> requests, Workers& workers) {
  for (std::int32_t& debt : troops_.alliances.path_debt.values())
    debt = std::max(0, debt - kWorkPerTick);
  charge_for_asking(requests);
  std::vector<Slot> served;
  std::vector<PathJob> jobs;
  for (const Party& party : parties_of(requests)) {
    const AllianceId alliance = party.runs.front().front().key.alliance;
    if (!jobs.empty() && (jobs.size() >= kSearchesAtOnce || jobs.back().key.alliance != alliance)) {
      run_jobs(jobs, workers);
      jobs.clear();
    }
    if (!may_search(alliance, jobs.size() + kMostJobsOfAParty)) continue;
    add_jobs(party, jobs);
    for (const auto run : party.runs) {
      for (const PathRequest& request : run) {
        if (request.unit) served.push_back(*request.unit);
      }
    }
  }
  run_jobs(jobs, workers);
  return served;
}

void PathBook::run_jobs(std::span<const PathJob> jobs, Workers& workers) {
  if (jobs.empty()) return;
  while (searches_.size() < workers.count())
    searches_.push_back(std::make_unique<PathSearch>(sectors_));
  std::vector<PlannedPath> planned(jobs.size());
  // The longest first, so that no thread is left with it while the others wait.
  std::vector<std::size_t> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater{}, [&](std::size_t job) {
    return length_squared(jobs[job].key.goal - jobs[job].from);
  });
  workers.for_each(jobs.size(), [&](std::size_t turn, std::size_t worker) {
    const std::size_t job = order[turn];
    planned[job] = plan_path(jobs[job], *searches_[worker], sectors_.blockers());
  });
  std::vector<std::pair<std::int32_t, std::int32_t>> starts;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    Column& debts = troops_.alliances.path_debt;
    std::int32_t& debt = debts[slot_at(raw(jobs[job].key.alliance))];
    debt = static_cast<std::int32_t>(
        std::min<std::int64_t>(debt + planned[job].work, debts.bounds().max));
    starts.emplace_back(store(jobs[job], planned[job]), 0);
  }
  measure_ahead(std::move(starts), workers);
}

// Returns its id, or 0 if the keys have run out; the next sweep then starts them again.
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
    // An anchor joins its path on the tick after it was found.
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
