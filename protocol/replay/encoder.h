#pragma once

#include <cstdint>
#include <vector>

#include "protocol/replay/recording.h"
#include "protocol/replay/records.h"

namespace phalanx::replay {

// A recording up to the end of one of its ticks.
struct Prefix {
  std::uint64_t size_bytes = 0;
  sim::Tick last_tick{};
  std::vector<IndexEntry> checkpoints;
};

// Turns a match into the bytes of a recording, with no I/O. Each result is to be appended to those
// before it.
class Encoder {
 public:
  Encoder() = default;
  // Continues a recording, which has had its start.
  explicit Encoder(Prefix written) : written_(std::move(written)) {}

  Bytes start(const Header& header);
  // Ticks come one by one, from 1.
  Bytes tick(const sim::TickInput& input, sim::TickHashes hashes);
  // Of the last tick, which gets one however often it is asked for.
  Bytes checkpoint(const sim::Snapshot& snapshot, sim::TickHashes hashes);
  Bytes finish();

 private:
  Bytes next_record(RecordKind kind, const Bytes& payload);

  Prefix written_;
};

}  // namespace phalanx::replay
