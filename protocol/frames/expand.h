#pragma once

#include <cstdint>

#include "protocol/frames/batches.h"
#include "protocol/frames/columns.h"
#include "protocol/frames/map.h"
#include "protocol/frames/setup.h"
#include "protocol/frames/subscription.h"

// Columns to arrays. The server runs this for the plain encoding and the client for the packed
// one, so both give the same arrays.
namespace phalanx::frames {

struct Expansion {
  const Setup& setup;
  Steps steps;
  ArraySet arrays;
  std::uint32_t tick = 0;
  const Map* map = nullptr;  // whose ground the columns' heights start from
};

// Whether every style, team and pose is one that the setup has. Only such columns may be expanded.
bool fits_setup(const AgentColumns& columns, const Setup& setup);
bool fits_setup(const EffectColumns& columns, const Setup& setup);

// Overwrites `batch`, keeping its memory.
void expand(const AgentColumns& columns, const Expansion& expansion, AgentBatch& batch);
void expand(const EffectColumns& columns, const Expansion& expansion, EffectBatch& batch);

}  // namespace phalanx::frames
