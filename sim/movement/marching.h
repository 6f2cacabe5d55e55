#pragma once

#include <vector>

#include "sim/combat/engagement.h"
#include "sim/navigation/path_book.h"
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
};

// The path that a unit's order asks for.
PathKey path_key_of_march(const Army& army, Slot unit);

// Moves each formation's anchor, and with it the places of its units. The anchor finds the path,
// once for all, and turns no faster than the outermost file can walk, which is what makes a line
// wheel.
class Marching {
 public:
  Marching(const Army& army, const PathBook& paths, const Blockers& blockers)
      : army_(army), paths_(paths), blockers_(blockers) {}

  void update(const Engagements& engagements, Workers& workers, PathWishes& wishes);

  // How far its place has moved in this tick, for a unit whose anchor leads it.
  Vec2 place_velocity(Slot unit) const { return place_velocities_[raw(unit)]; }

 private:
  Army army_;
  const PathBook& paths_;
  const Blockers& blockers_;
  std::vector<Vec2> place_velocities_;
  std::vector<std::pair<Slot, SlotRange>> formations_;
  std::vector<PathWishes> wishes_;  // by formation
};

}  // namespace phalanx::sim
