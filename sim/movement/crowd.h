#pragma once

#include <vector>

#include "sim/movement/company.h"
#include "sim/movement/crowd_look.h"
#include "sim/parallel/chunk_lists.h"

namespace phalanx::sim {

// Gets units past each other. One that has bodies in its way veers round them, trades goals with a
// comrade, stops beside a goal that is taken, or as a last resort slips through its friends.
class Crowd {
 public:
  Crowd(const Army& army, const Blockers& blockers, Sides& sides, const Paces& paces,
        SimdLevel simd);

  void update(const Engagements& engagements, Workers& workers);

  struct Batch;

 private:
  void list_lookers(const Engagements& engagements, Workers& workers);
  void apply(const CrowdVerdict& verdict) const;

  Army army_;
  const Blockers& blockers_;
  Sides& sides_;
  const Paces& paces_;
  Company company_;
  void (*mark_)(const Batch& batch, Lanes& marks);

  ChunkLists<Slot> lookers_;
  std::vector<LookScratch> scratch_;  // by worker
  ChunkLists<CrowdVerdict> verdicts_;
};

}  // namespace phalanx::sim
