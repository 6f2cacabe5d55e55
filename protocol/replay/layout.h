#pragma once

#include <cstdint>

#include "protocol/replay/encoder.h"
#include "protocol/replay/records.h"

namespace phalanx::replay {

// Where the ticks and checkpoints of a recording lie.
struct Layout {
  std::uint64_t body_offset = 0;  // just after the header
  Prefix body;
  bool finished = false;
};

// From the index of a finished recording, or else from the heads of all its records.
Result<Layout> find_layout(RecordFile& records, std::uint64_t body_offset);

}  // namespace phalanx::replay
