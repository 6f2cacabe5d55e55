#pragma once

#include <array>
#include <span>
#include <unordered_map>
#include <vector>

#include "sim/navigation/path_planning.h"
#include "sim/parallel/workers.h"

namespace phalanx::sim {

struct PathKeyHash {
  std::size_t operator()(const PathKey& key) const;
};

struct JoinedPath {
  Path path;
  PathPlace place;
};

// Keeps the tables of paths. Each alliance has its own limits.
class PathBook {
 public:
  PathBook(const State& state, TroopState& troops, SectorCache& sectors)
      : state_(state), troops_(troops), sectors_(sectors) {}

  // Derives the index again from the tables.
  void reindex();

  // An up-to-date path with this key that can be joined from there. Safe from many threads.
  std::optional<JoinedPath> join(const PathKey& key, Vec2 position) const;

  // For so many more paths of the greatest length.
  bool has_room(AllianceId alliance, std::size_t paths) const;
  // Returns its id, or 0 if the keys have run out; the next sweep then starts them again.
  std::int32_t store(const PathJob& job, const PlannedPath& planned);

  // Takes each path's id with a follower's station.
  void measure_ahead(std::vector<std::pair<std::int32_t, std::int32_t>> wanted, Workers& workers);
  // Marks the paths that a new blocker cuts, and those that a fallen one may shorten.
  void outdate(std::span<const BlockerChange> changes);
  void drop_unused(Workers& workers);

 private:
  struct Usage {
    std::int32_t paths = 0;
    std::int32_t stations = 0;
  };

  void index(const Path& path);
  bool is_outdated_by(const Path& path, const BlockerChange& change) const;

  const State& state_;
  TroopState& troops_;
  SectorCache& sectors_;
  std::unordered_map<PathKey, std::vector<std::int32_t>, PathKeyHash> ids_by_key_;  // rising
  std::array<Usage, bounds::kMaxTeams> usage_{};
};

}  // namespace phalanx::sim
