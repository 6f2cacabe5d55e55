#pragma once

#include <array>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/navigation/path_planning.h"
#include "sim/parallel/workers.h"

namespace phalanx::sim {

// A unit or an anchor that has no path it can join. It goes on asking until it has one.
struct PathRequest {
  PathKey key;
  Vec2 from;
  std::int32_t half_width_subcm = 0;  // a formation's
  Tick since{};
  std::optional<Slot> unit;
};

struct JoinedPath {
  Path path;
  PathPlace place;
};

// Keeps the tables of paths. Each alliance has its own budget of search for a tick and its own
// limits, so nobody's orders delay an enemy's paths.
class PathBook {
 public:
  PathBook(const State& state, TroopState& troops, SectorCache& sectors)
      : state_(state), troops_(troops), sectors_(sectors) {}

  // Derives the index again from the tables.
  void reindex();

  // An up-to-date path with this key that can be joined from there. Safe from many threads.
  std::optional<JoinedPath> join(const PathKey& key, Vec2 position) const;

  // Finds as many paths as the budgets allow, for those who have waited longest. Returns the units
  // that asked for them.
  std::vector<Slot> serve(std::span<const PathRequest> requests, Workers& workers);

  // Takes each path's id with a follower's station.
  void measure_ahead(std::vector<std::pair<std::int32_t, std::int32_t>> wanted, Workers& workers);
  // Marks the paths that a new blocker cuts, and those that a fallen one may shorten.
  void outdate(std::span<const BlockerChange> changes);
  void drop_unused(Workers& workers);

 private:
  struct KeyHash {
    std::size_t operator()(const PathKey& key) const;
  };
  // The requests with one key.
  struct Party {
    Tick since{};
    std::vector<std::span<const PathRequest>> runs;
  };
  struct Usage {
    std::int32_t paths = 0;
    std::int32_t stations = 0;
  };

  static std::vector<Party> parties_of(std::span<const PathRequest> requests);
  static void add_jobs(const Party& party, std::vector<PathJob>& jobs);
  void charge_for_asking(std::span<const PathRequest> requests) const;
  bool may_search(AllianceId alliance, std::size_t paths) const;
  void run_jobs(std::span<const PathJob> jobs, Workers& workers);
  std::int32_t store(const PathJob& job, const PlannedPath& planned);
  void index(const Path& path);
  bool is_outdated_by(const Path& path, const BlockerChange& change) const;

  const State& state_;
  TroopState& troops_;
  SectorCache& sectors_;
  std::vector<std::unique_ptr<PathSearch>> searches_;                           // by worker
  std::unordered_map<PathKey, std::vector<std::int32_t>, KeyHash> ids_by_key_;  // rising
  std::array<Usage, bounds::kMaxTeams> usage_{};
};

}  // namespace phalanx::sim
