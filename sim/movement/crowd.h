#pragma once

#include <vector>

#include "sim/math/box_tree.h"
#include "sim/movement/crowd_look.h"
#include "sim/parallel/chunk_lists.h"

namespace phalanx::sim {

// Gets units past each other. One that has bodies in its way veers round them, trades goals with a
// comrade, stops beside a goal that is taken, or as a last resort slips through its friends.
class Crowd {
 public:
  Crowd(const Army& army, const Blockers& blockers) : army_(army), blockers_(blockers) {}

  void update(const Engagements& engagements, const Grid& grid, Workers& workers);

 private:
  // How often a unit needs to look round.
  enum class Urgency : std::uint8_t { kKeen, kUsual, kWaiting, kNone };

  void note_company();
  Urgency urgency_of(Slot unit, Engaged engaged) const;
  void apply(const CrowdVerdict& verdict) const;

  Army army_;
  const Blockers& blockers_;
  std::vector<Rect> regiment_boxes_;
  BoxTree regiment_tree_;
  std::vector<std::uint8_t> has_company_;  // by unit: another regiment is near its own
  ChunkLists<CrowdVerdict> verdicts_;
};

}  // namespace phalanx::sim
