#pragma once

#include <memory>

#include "sim/state/hashes.h"

namespace phalanx::sim {
class World;
}

namespace phalanx::render {

// An immutable copy of all that frames need from one tick. Any thread may keep it.
struct RenderView;

// What frames tell of the match beside its world.
struct MatchStatus {
  sim::TickHashes hashes;
  int peers = 0;
};

// The only render work on the tick's thread: it copies a few columns and the last step's events.
std::shared_ptr<const RenderView> capture_view(const sim::World& world, const MatchStatus& status);

}  // namespace phalanx::render
