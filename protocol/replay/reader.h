#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "protocol/replay/encoder.h"
#include "protocol/replay/layout.h"
#include "protocol/replay/recording.h"
#include "protocol/replay/records.h"

namespace phalanx::replay {

// Reads a recording without simulating it. Damage is an error, with its offset, from whichever call
// meets it; a file that was cut short is not.
class Reader {
 public:
  static Result<Reader> open(const std::string& path);

  const std::string& path() const { return records_.file().path(); }
  std::uint64_t size_bytes() const { return records_.file().size(); }
  const Header& header() const { return header_; }
  sim::Tick last_tick() const { return layout_.body.last_tick; }
  const std::vector<IndexEntry>& checkpoints() const { return layout_.body.checkpoints; }
  // The last one at or before `tick`.
  std::optional<IndexEntry> checkpoint_by(sim::Tick tick) const;
  bool has_checkpoint(sim::Tick tick) const;
  // An error for the user, unless the recording has this tick.
  Result<> check_holds(sim::Tick tick) const;
  // For the user, if the file was cut short.
  std::optional<std::string> warning() const;

  // The tick after the one read last, starting with 1; nothing at the end.
  Result<std::optional<TickRecord>> next_tick();
  // Visits all the ticks that are left.
  Result<> for_each_tick(const std::function<void(const TickRecord&)>& visit);
  void rewind();
  // Goes to the last checkpoint at or before `tick` and gives it, or else goes to tick 0.
  Result<std::optional<Checkpoint>> seek(sim::Tick tick);

  // What of the file a fork after `tick` keeps.
  Result<Prefix> prefix_through(sim::Tick tick);

 private:
  Reader(RecordFile records, Header header, Layout layout);

  Result<Record> record_at(std::uint64_t offset);

  RecordFile records_;
  Header header_;
  Layout layout_;
  std::uint64_t offset_ = 0;  // of the next record
  sim::Tick tick_{};          // read last
};

}  // namespace phalanx::replay
