#pragma once

#include <cstdint>
#include <vector>

#include "sim/physics/solver.h"
#include "sim/version1/bodies.h"
#include "sim/version1/group_rules.h"

namespace phalanx::sim::version1 {

// Two bodies of which one or both are capsules. The first is of the list's own chunk.
struct CapsulePair {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  Vec2 first_half_shaft;
  Vec2 second_half_shaft;
  std::int32_t rest_subcm = 0;
  std::int32_t first_share = 0;
  std::int32_t second_share = 0;  // 0 where another chunk moves the second
};

// All that one chunk's bodies may touch in this tick.
struct Neighbours {
  std::vector<DiscRun> runs;
  std::vector<std::uint32_t> candidates;  // of all runs; it only grows, and is padded
  std::size_t candidate_count = 0;
  std::vector<CapsulePair> capsules;
  // A pile's lists grow with its square. If they find no room, each substep searches again.
  std::span<const BodyGroup> unlisted;

  std::size_t bytes() const {
    return candidate_count * sizeof(std::uint32_t) + capsules.size() * sizeof(CapsulePair);
  }
  void clear() {
    runs.clear();
    capsules.clear();
    candidate_count = 0;
    unlisted = {};
  }
};

// One worker's means to find them.
class alignas(64) NeighbourSearch {
 public:
  NeighbourSearch(const SolverParts& parts, const GroupRules& pairs, const Bodies& bodies)
      : scenario_(parts.scenario),
        rules_(parts.rules),
        pairs_(pairs),
        kernels_(parts.kernels),
        grid_(parts.grid),
        bodies_(bodies) {}

  void find(std::size_t chunk_index, const Units& units, Neighbours& found);
  // For one of the chunk's unlisted groups. The result lasts until the next call.
  const Neighbours& find_again(const BodyGroup& group, BodyRange chunk, const Units& units);

 private:
  void add_group(const BodyGroup& group, BodyRange chunk, const Units& units, Neighbours& found);
  void list_groups_near(const BodyGroup& group);
  std::span<std::uint32_t> select_candidates(const BodyGroup& group, std::int32_t kind,
                                             Neighbours& found);
  void add_run(const BodyGroup& group, std::int32_t kind, Neighbours& found);
  void add_capsule_pairs(const BodyGroup& group, std::int32_t kind, BodyRange chunk,
                         const Units& units, Neighbours& found);
  void order_runs(std::vector<DiscRun>& runs);

  const Scenario& scenario_;
  const BodyRules& rules_;
  const GroupRules& pairs_;
  const Kernels& kernels_;
  const Grid& grid_;
  const Bodies& bodies_;
  std::vector<const BodyGroup*> near_;  // it only grows
  std::size_t near_count_ = 0;
  std::vector<BodyRange> ranges_;
  std::vector<Slot> giants_;
  std::vector<DiscRun> ordered_runs_;
  Neighbours of_one_group_;
  const Vec2* low_ = nullptr;  // the bodies' boxes as the tick began
  const Vec2* high_ = nullptr;
};

}  // namespace phalanx::sim::version1
