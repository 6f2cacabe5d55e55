#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "protocol/frames/expand.h"
#include "protocol/frames/frame.h"
#include "server/render/stream/batch_filling.h"
#include "server/render/stream/slot_table.h"
#include "sim/parallel/workers.h"

namespace phalanx::render {

// Scratch columns for each worker, which all viewers share so that they stay in the cache.
struct FrameScratch {
  explicit FrameScratch(std::shared_ptr<sim::Workers> pool)
      : workers(std::move(pool)), agents(workers->count()), effects(workers->count()) {}

  std::shared_ptr<sim::Workers> workers;
  std::vector<frames::AgentColumns> agents;
  std::vector<frames::EffectColumns> effects;
  frames::FrameWriter writer;
};

struct AgentKind {
  using SlotColumn = frames::AgentColumn;
  using OneShotColumn = frames::PopupColumn;
  static constexpr std::size_t kSlots = frames::kAgentBatchSlots;
  static constexpr std::chrono::milliseconds kCooldown{500};
  static constexpr auto kScratch = &FrameScratch::agents;
  static constexpr auto kPlain = &frames::Frame::agents;
  static constexpr auto kPacked = &frames::PackedBatches::agents;
  static constexpr auto kRemoved = &frames::Frame::removed_agent_batches;
};

struct EffectKind {
  using SlotColumn = frames::EffectColumn;
  using OneShotColumn = frames::BurstColumn;
  static constexpr std::size_t kSlots = frames::kEffectBatchSlots;
  // Long enough for a renderer's particles to die out.
  static constexpr std::chrono::seconds kCooldown{3};
  static constexpr auto kScratch = &FrameScratch::effects;
  static constexpr auto kPlain = &frames::Frame::effects;
  static constexpr auto kPacked = &frames::PackedBatches::effects;
  static constexpr auto kRemoved = &frames::Frame::removed_effect_batches;
};

// One viewer's batches of one kind: their slots, and their columns as the viewer has them.
template <class Kind>
class BatchStream {
 public:
  using SlotRows = Rows<typename Kind::SlotColumn>;
  using OneShotTable = frames::ColumnTable<typename Kind::OneShotColumn>;

  const SlotTable& slots() const { return slots_; }

  // Starts a frame that shows the rows inside the area. They are in the plain encoding's steps.
  void show(const SlotRows& rows, const sim::Rect& area, Time now);
  // In the plain encoding's steps too.
  void add_one_shot(std::optional<RowKey> key, const typename OneShotTable::Row& row, Time now);
  // With a countdown below zero, none is.
  void close_idle(Duration countdown, Time now, frames::Frame& frame);
  // The batches that may differ from what the viewer has, or else all open ones.
  std::vector<std::uint16_t> batches_to_send(bool all) const;

  // Adds the batches to the frame, filled in parallel from rows in the frame's encoding.
  void write(std::span<const std::uint16_t> batches, const SlotRows& rows,
             const FillSettings& settings, FrameScratch& scratch, frames::Frame& frame);

 private:
  struct Outgoing {
    frames::ColumnTable<typename Kind::SlotColumn> baseline;
    OneShotTable one_shots;
    frames::PackedBatch entry;
    frames::CodedColumns coded;
  };

  SlotTable slots_{Kind::kSlots, Kind::kCooldown};
  std::vector<Outgoing> outgoing_;  // by batch
  std::vector<std::uint32_t> shown_;
};

extern template class BatchStream<AgentKind>;
extern template class BatchStream<EffectKind>;

}  // namespace phalanx::render
