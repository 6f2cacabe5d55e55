#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/replay/file.h"
#include "sim/world.h"

// Everything needed to explain one desync later, on another machine.
namespace phalanx::replay {

struct DesyncSide {
  std::string name;   // "server", a peer's name, "recording"
  std::string build;  // from describe_build
  sim::TickHashes hashes;
  std::optional<sim::Snapshot> state;   // the whole world; none if it could not be had
  std::vector<sim::CellMembers> cells;  // all that are occupied, by y then x; may be left empty
};

struct DesyncBundle {
  sim::Scenario scenario;
  sim::Tick tick{};  // the first whose hashes differ
  DesyncSide expected;
  DesyncSide actual;
  // The inputs that led to `tick`, its own last, and the agreed world before the first of them.
  // Inputs that start at tick 1 need no checkpoint.
  std::optional<sim::Snapshot> checkpoint;
  std::vector<sim::TickInput> inputs;
};

DesyncSide capture_side(std::string name, const sim::World& world);

Bytes encode_bundle(const DesyncBundle& bundle);

// Writes desync-TICK-NAME.phxd, named for the actual side, and gives its path. It makes the
// directory, keeps only harmless characters of the name, and never replaces another bundle.
Result<std::string> write_bundle(const std::string& directory, const DesyncBundle& bundle);
Result<DesyncBundle> read_bundle(const std::string& path);

}  // namespace phalanx::replay
