#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "protocol/frames/columns.h"
#include "server/render/audience/rows.h"
#include "server/render/wall_time.h"

namespace phalanx::render {

// The slots that a batch has used so far.
struct SlotBatch {
  bool open = false;
  std::uint32_t epoch = 0;  // differs each time that a batch opens
  std::vector<frames::SlotState> states;
  std::vector<std::uint32_t> rows;   // what each shows in this frame
  std::vector<std::uint32_t> uses;   // how often each has been taken
  std::vector<std::uint8_t> reused;  // taken in this frame, and not for the first time
  std::size_t busy = 0;              // slots that are not free
  bool changed = false;              // a slot is shown, or changed its state in this frame
  std::optional<Time> idle_since;
};

// One viewer's slots of one kind. It is updated once a frame, never once a tick, so a viewer sees
// every slot empty between two uses, however many ticks it skips.
class SlotTable {
 public:
  SlotTable(std::size_t slots_per_batch, Duration cooldown)
      : slots_per_batch_(slots_per_batch), cooldown_(cooldown) {}

  // Gives each of the `shown` rows, which rise, the slot that its key had or else a free one. The
  // other slots show the row after the last key.
  void assign(std::span<const RowKey> keys, std::span<const std::uint32_t> shown, Time now);

  // The batch for a popup or burst: the one that holds the key, or else the first. It opens that
  // if need be, and restarts its idle countdown.
  std::size_t batch_for_one_shot(std::optional<RowKey> key, Time now);

  // Closes the batches that have been empty this long, and lists them.
  std::vector<std::uint16_t> close_idle(Duration countdown, Time now);

  std::span<const SlotBatch> batches() const { return batches_; }

 private:
  struct Place {
    std::uint16_t batch = 0;
    std::uint16_t slot = 0;
  };
  struct Held {
    RowKey key = 0;
    Place place;
  };
  struct Cooling {
    Place place;
    Time free_at;
  };

  void begin_frame(std::uint32_t empty_row, Time now);
  void release(Place place, Time now);
  std::optional<Place> take_free_slot();
  SlotBatch& open(std::size_t index);

  std::size_t slots_per_batch_;
  Duration cooldown_;

  std::vector<SlotBatch> batches_;
  std::vector<Held> held_;  // by rising key
  std::vector<Held> next_held_;
  std::deque<Cooling> cooling_;
  Place cursor_;  // no slot before it is free
  std::uint32_t last_epoch_ = 0;
};

}  // namespace phalanx::render
