#include "server/render/stream/batch_stream.h"

#include <utility>

namespace phalanx::render {

template <class Kind>
void BatchStream<Kind>::show(const SlotRows& rows, const sim::Rect& area, Time now) {
  const auto x = rows.columns[Kind::SlotColumn::kX];
  const auto y = rows.columns[Kind::SlotColumn::kY];
  shown_.resize(rows.size());
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < shown_.size(); ++row) {
    shown_[count] = row;
    count += static_cast<std::size_t>(area.contains({x[row], y[row]}));
  }
  slots_.assign(rows.keys, std::span(shown_).first(count), now);
  outgoing_.resize(slots_.batches().size());
}

template <class Kind>
void BatchStream<Kind>::add_one_shot(std::optional<RowKey> key,
                                     const typename OneShotTable::Row& row, Time now) {
  const std::size_t batch = slots_.batch_for_one_shot(key, now);
  outgoing_.resize(slots_.batches().size());
  outgoing_[batch].one_shots.append(row);
}

template <class Kind>
void BatchStream<Kind>::close_idle(Duration countdown, Time now, frames::Frame& frame) {
  if (countdown < Duration::zero()) return;
  frame.*Kind::kRemoved = slots_.close_idle(countdown, now);
  for (const std::uint16_t index : frame.*Kind::kRemoved) outgoing_[index] = {};
}

template <class Kind>
std::vector<std::uint16_t> BatchStream<Kind>::batches_to_send(bool all) const {
  std::vector<std::uint16_t> indices;
  for (std::size_t index = 0; index < outgoing_.size(); ++index) {
    const SlotBatch& batch = slots_.batches()[index];
    if (batch.open && (all || batch.changed || outgoing_[index].one_shots.rows() > 0)) {
      indices.push_back(static_cast<std::uint16_t>(index));
    }
  }
  return indices;
}

template <class Kind>
void BatchStream<Kind>::write(std::span<const std::uint16_t> batches, const SlotRows& rows,
                              const FillSettings& settings, FrameScratch& scratch,
                              frames::Frame& frame) {
  const frames::Expansion expansion{settings.book.setup, settings.steps, frame.header.arrays,
                                    frame.header.tick, settings.map};
  if (!frame.packed) (frame.*Kind::kPlain).resize(batches.size());

  scratch.workers->for_each(batches.size(), [&](std::size_t task, std::size_t worker) {
    auto& columns = (scratch.*Kind::kScratch)[worker];
    Outgoing& out = outgoing_[batches[task]];
    columns.index = batches[task];
    columns.one_shots = out.one_shots;
    out.one_shots.resize(0);
    fill_batch(slots_.batches()[columns.index], rows, settings, columns);
    if (!frame.packed) {
      frames::expand(columns, expansion, (frame.*Kind::kPlain)[task]);
      return;
    }
    coarsen(columns.one_shots, settings.book.scenario.tick_rate_hz);
    if (frame.packed->keyframe) out.baseline.resize(0);
    out.baseline.reserve(Kind::kSlots);
    out.coded.masks.clear();
    out.coded.residuals.clear();
    frames::encode_columns(columns, frame.packed->lead_q8, out.baseline, out.coded);
    out.entry = {.epoch = columns.epoch,
                 .one_shot_count = static_cast<std::uint32_t>(columns.one_shots.rows()),
                 .index = columns.index,
                 .slot_count = static_cast<std::uint16_t>(columns.slots.rows()),
                 .own_world = columns.own_world};
  });

  if (!frame.packed) return;
  auto& [masks, residuals] = frame.packed->columns;
  for (const std::uint16_t index : batches) {
    const Outgoing& out = outgoing_[index];
    ((*frame.packed).*Kind::kPacked).push_back(out.entry);
    masks.insert(masks.end(), out.coded.masks.begin(), out.coded.masks.end());
    residuals.insert(residuals.end(), out.coded.residuals.begin(), out.coded.residuals.end());
  }
}

template class BatchStream<AgentKind>;
template class BatchStream<EffectKind>;

}  // namespace phalanx::render
