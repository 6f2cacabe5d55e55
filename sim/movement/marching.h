#pragma once

#include <vector>

#include "sim/combat/engagement.h"
#include "sim/movement/pace.h"
#include "sim/navigation/path_scheduler.h"
#include "sim/orders/assignment.h"
#include "sim/parallel/chunk_lists.h"

namespace phalanx::sim {

// What followers of paths ask of the path book in one tick.
struct PathWishes {
  std::vector<PathRequest> requests;
  std::vector<std::pair<std::int32_t, std::int32_t>> measures;  // a path's id and a station

  void clear() {
    requests.clear();
    measures.clear();
  }
  void take_from(PathWishes& other) {
    requests.insert(requests.end(), other.requests.begin(), other.requests.end());
    measures.insert(measures.end(), other.measures.begin(), other.measures.end());
    other.clear();
  }
};

// The path that a unit's order asks for. Whether it may break walls depends on `fighter`.
PathKey path_key_of_march(const Army& army, Slot unit, Slot fighter);
inline PathKey path_key_of_march(const Army& army, Slot unit) {
  return path_key_of_march(army, unit, unit);
}

// Moves each formation's anchor, and with it the places of its units. The anchor finds the path,
// once for all, and turns no faster than the outermost file can walk, which is what makes a line
// wheel.
class Marching {
 public:
  Marching(const Army& army, const PathBook& paths, const Blockers& blockers, const Paces& paces)
      : army_(army), paths_(paths), blockers_(blockers), paces_(paces) {}

  void update(const Engagements& engagements, Workers& workers, PathWishes& wishes);
  // Once the wishes have been served. Anchors that stood for want of a path take their step now, or
  // repeated orders would hold them still.
  void take_new_paths(const Engagements& engagements, Workers& workers);

  // By slot: how far its place has moved in this tick, for a unit whose anchor leads it.
  std::span<const Vec2> place_velocities() const { return place_velocities_; }

 private:
  void step(std::size_t index, const Engagements& engagements);

  Army army_;
  const PathBook& paths_;
  const Blockers& blockers_;
  const Paces& paces_;
  std::vector<Vec2> place_velocities_;
  std::vector<std::pair<Slot, SlotRange>> formations_;
  std::vector<PathWishes> wishes_;                            // by formation
  std::vector<std::pair<std::size_t, PathRequest>> waiting_;  // a formation, and what it asked for
};

}  // namespace phalanx::sim
