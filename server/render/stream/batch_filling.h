#pragma once

#include <optional>

#include "protocol/frames/columns.h"
#include "protocol/frames/subscription.h"
#include "server/render/audience/rows.h"
#include "server/render/stream/slot_table.h"
#include "server/render/styles/style_book.h"

// Copies an audience's rows into one viewer's slots. Columns that its arrays do not need are zero.
namespace phalanx::render {

struct FillSettings {
  const StyleBook& book;
  const frames::Subscription& subscription;
  frames::Steps steps;
  double tick_fraction = 1;          // how much of a tick's period has passed since the tick
  const frames::Map* map = nullptr;  // null if this viewer's ground is flat
};

void fill_batch(const SlotBatch& slots, const AgentRows& rows, const FillSettings& settings,
                frames::AgentColumns& batch);
void fill_batch(const SlotBatch& slots, const EffectRows& rows, const FillSettings& settings,
                frames::EffectColumns& batch);

// Whether the server moves one of these slots between ticks.
bool moves_between_ticks(const SlotBatch& slots, const EffectRows& rows, const StyleBook& book);

}  // namespace phalanx::render
