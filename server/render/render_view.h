#pragma once

#include <memory>

#include "sim/state/hashes.h"

namespace phalanx::sim {
class World;
}

namespace phalanx::render {

// An immutable copy of all that frames need from one tick. Any thread may keep it.
struct RenderView;

// The only render work on the tick's thread: it copies a few columns and the last step's events.
std::shared_ptr<const RenderView> capture_view(const sim::World& world, sim::TickHashes hashes);

}  // namespace phalanx::render
