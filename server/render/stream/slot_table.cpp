#include "server/render/stream/slot_table.h"

#include <algorithm>
#include <cassert>

#include "protocol/frames/batches.h"

namespace phalanx::render {

using frames::SlotState;

void SlotTable::assign(std::span<const RowKey> keys, std::span<const std::uint32_t> shown,
                       Time now) {
  assert(std::ranges::is_sorted(keys) && std::ranges::is_sorted(shown));
  begin_frame(static_cast<std::uint32_t>(keys.size()), now);
  next_held_.resize(shown.size());
  auto next = next_held_.begin();
  auto held = held_.begin();
  for (const std::uint32_t row : shown) {
    const RowKey key = keys[row];
    for (; held != held_.end() && held->key < key; ++held) release(held->place, now);
    if (held != held_.end() && held->key == key) {
      *next = *held++;
    } else if (const auto place = take_free_slot()) {
      *next = {key, *place};
    } else {
      continue;
    }
    SlotBatch& batch = batches_[next->place.batch];
    batch.rows[next->place.slot] = row;
    batch.changed = true;
    ++next;
  }
  for (; held != held_.end(); ++held) release(held->place, now);
  next_held_.erase(next, next_held_.end());
  held_.swap(next_held_);
}

void SlotTable::begin_frame(std::uint32_t empty_row, Time now) {
  cursor_ = {};
  for (SlotBatch& batch : batches_) {
    std::ranges::fill(batch.rows, empty_row);
    std::ranges::fill(batch.reused, 0);
    batch.changed = false;
  }
  for (; !cooling_.empty() && cooling_.front().free_at <= now; cooling_.pop_front()) {
    const Place place = cooling_.front().place;
    SlotBatch& batch = batches_[place.batch];
    assert(batch.states[place.slot] == SlotState::kCoolingDown && batch.busy > 0);
    batch.states[place.slot] = SlotState::kFree;
    batch.changed = true;
    --batch.busy;
  }
}

void SlotTable::release(Place place, Time now) {
  SlotBatch& batch = batches_[place.batch];
  assert(batch.states[place.slot] == SlotState::kShown);
  batch.states[place.slot] = SlotState::kCoolingDown;
  batch.changed = true;
  cooling_.push_back({place, now + cooldown_});
}

std::optional<SlotTable::Place> SlotTable::take_free_slot() {
  while (cursor_.batch < batches_.size() && batches_[cursor_.batch].busy == slots_per_batch_) {
    cursor_ = {static_cast<std::uint16_t>(cursor_.batch + 1), 0};
  }
  if (cursor_.batch == frames::kMaxBatches) return std::nullopt;

  SlotBatch& batch = open(cursor_.batch);
  const std::size_t used = batch.states.size();
  while (cursor_.slot < used && batch.states[cursor_.slot] != SlotState::kFree) ++cursor_.slot;
  if (cursor_.slot == used) {
    batch.states.emplace_back();
    batch.rows.emplace_back();
    batch.uses.emplace_back();
    batch.reused.emplace_back();
  }
  batch.states[cursor_.slot] = SlotState::kShown;
  batch.reused[cursor_.slot] = batch.uses[cursor_.slot]++ > 0 ? 1 : 0;
  batch.idle_since.reset();
  ++batch.busy;
  assert(batch.busy <= batch.states.size() && batch.states.size() <= slots_per_batch_);
  return cursor_;
}

SlotBatch& SlotTable::open(std::size_t index) {
  if (index == batches_.size()) batches_.emplace_back();
  SlotBatch& batch = batches_[index];
  if (!batch.open) {
    batch.open = true;
    batch.epoch = ++last_epoch_;
    batch.states.reserve(slots_per_batch_);
    batch.rows.reserve(slots_per_batch_);
    batch.uses.reserve(slots_per_batch_);
    batch.reused.reserve(slots_per_batch_);
  }
  return batch;
}

std::size_t SlotTable::batch_for_one_shot(std::optional<RowKey> key, Time now) {
  if (key) {
    const auto held = std::ranges::lower_bound(held_, *key, {}, &Held::key);
    if (held != held_.end() && held->key == *key) return held->place.batch;
  }
  SlotBatch& first = open(0);
  // Just past now, so that no countdown closes it in the frame that carries the one-shot.
  if (first.busy == 0) first.idle_since = now + Duration{1};
  return 0;
}

std::vector<std::uint16_t> SlotTable::close_idle(Duration countdown, Time now) {
  std::vector<std::uint16_t> closed;
  for (std::size_t index = 0; index < batches_.size(); ++index) {
    SlotBatch& batch = batches_[index];
    if (!batch.open || batch.busy > 0) continue;
    if (!batch.idle_since) batch.idle_since = now;
    if (now - *batch.idle_since < countdown) continue;
    batch = {};
    closed.push_back(static_cast<std::uint16_t>(index));
  }
  return closed;
}

}  // namespace phalanx::render
