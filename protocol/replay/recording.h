#pragma once

#include <cstdint>
#include <string>

#include "protocol/replay/file.h"
#include "sim/rules/scenario.h"
#include "sim/state/hashes.h"
#include "sim/state/snapshot.h"

// What a recording holds: a header, then every tick from 1 on, with a checkpoint after some.
namespace phalanx::replay {

// Of recordings and desync bundles alike.
inline constexpr std::uint32_t kFileVersion = 1;

// A seek simulates fewer ticks than this, if writers keep to it.
inline constexpr std::int32_t kCheckpointPeriodTicks = 150;

struct Header {
  sim::Scenario scenario;
  sim::TickHashes hashes;  // of tick 0
  Bytes presentation;      // opaque here, and may be empty
  std::string build;       // from describe_build
};

struct TickRecord {
  sim::TickInput input;
  sim::TickHashes hashes;  // after the step
};

struct Checkpoint {
  sim::Tick tick{};
  sim::TickHashes hashes;
  sim::Snapshot snapshot;
};

struct IndexEntry {
  sim::Tick tick{};
  std::uint64_t offset = 0;  // of the checkpoint's record

  friend bool operator==(const IndexEntry&, const IndexEntry&) = default;
};

}  // namespace phalanx::replay
