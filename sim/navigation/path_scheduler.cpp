#include "sim/navigation/path_scheduler.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <unordered_map>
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

}  // namespace

std::vector<PathScheduler::Party> PathScheduler::parties_of(std::span<const PathRequest> requests) {
  std::vector<Party> parties;
  std::unordered_map<PathKey, std::size_t, PathKeyHash> numbers;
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
void PathScheduler::add_jobs(const Party& party, std::vector<PathJob>& jobs) {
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

bool PathScheduler::may_search(AllianceId alliance, std::size_t paths) const {
  return troops_.alliances.path_debt[slot_at(raw(alliance))] < kWorkPerTick &&
         book_.has_room(alliance, paths);
}

// A great order costs its tick enough already, so its searches begin on the next, and gently: the
// first ones have all their ground to survey. Those who still wait cost time too, but never more
// than half the budget, or they would wait for ever.
void PathScheduler::charge_for_asking(std::span<const PathRequest> requests) const {
  std::int32_t waiting = 0;
  for (const PathRequest& request : requests) {
    std::int32_t& debt = troops_.alliances.path_debt[slot_at(raw(request.key.alliance))];
    if (request.since == state_.tick())
      debt += debt < kWorkPerTick * 7 / 4 ? 1 : 0;
    else if (++waiting % kWaitingPerWork == 0 && debt < kWorkPerTick / 2)
      ++debt;
  }
}

std::vector<Slot> PathScheduler::serve(std::span<const PathRequest> requests, Workers& workers) {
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

void PathScheduler::run_jobs(std::span<const PathJob> jobs, Workers& workers) {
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
    starts.emplace_back(book_.store(jobs[job], planned[job]), 0);
  }
  book_.measure_ahead(std::move(starts), workers);
}

}  // namespace phalanx::sim
