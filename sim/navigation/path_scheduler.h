#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/navigation/path_book.h"

namespace phalanx::sim {

// A unit or an anchor that has no path it can join. It goes on asking until it has one.
struct PathRequest {
  PathKey key;
  Vec2 from;
  std::int32_t half_width_subcm = 0;  // a formation's
  Tick since{};
  std::optional<Slot> unit;
};

// Decides which paths are searched for in a tick. Each alliance has its own budget, so nobody's
// orders delay an enemy's paths.
class PathScheduler {
 public:
  PathScheduler(const State& state, TroopState& troops, SectorCache& sectors, PathBook& book)
      : state_(state), troops_(troops), sectors_(sectors), book_(book) {}

  // Finds as many paths as the budgets allow, for those who have waited longest. Returns the units
  // that asked for them.
  std::vector<Slot> serve(std::span<const PathRequest> requests, Workers& workers);

 private:
  // The requests with one key.
  struct Party {
    Tick since{};
    std::vector<std::span<const PathRequest>> runs;
  };

  static std::vector<Party> parties_of(std::span<const PathRequest> requests);
  static void add_jobs(const Party& party, std::vector<PathJob>& jobs);
  void charge_for_asking(std::span<const PathRequest> requests) const;
  bool may_search(AllianceId alliance, std::size_t paths) const;
  void run_jobs(std::span<const PathJob> jobs, Workers& workers);

  const State& state_;
  TroopState& troops_;
  SectorCache& sectors_;
  PathBook& book_;
  std::vector<std::unique_ptr<PathSearch>> searches_;  // by worker
};

}  // namespace phalanx::sim
