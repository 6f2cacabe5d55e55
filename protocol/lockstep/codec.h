#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "sim/grid/cell_members.h"
#include "sim/rules/scenario.h"
#include "sim/state/snapshot.h"

// The simulation's types as bytes that stand alone. Decoding trusts nothing, alignment included.
namespace phalanx::lockstep {

using Bytes = std::vector<std::uint8_t>;

template <class T>
using Decoded = tl::expected<T, std::string>;

// Above the largest world that sim/rules/bounds.h admits.
inline constexpr std::size_t kMaxSnapshotBytes = std::size_t{1} << 30;

Bytes encode_order(const sim::Order& order);
// Not yet validated, which takes a team: sim::validate or World::check_order comes next.
Decoded<sim::Order> decode_order(std::span<const std::uint8_t> bytes);

Bytes encode_tick_input(const sim::TickInput& input);
// The result has passed sim::validate.
Decoded<sim::TickInput> decode_tick_input(std::span<const std::uint8_t> bytes,
                                          const sim::Scenario& scenario);

Bytes encode_scenario(const sim::Scenario& scenario);
// The result has passed sim::validate.
Decoded<sim::Scenario> decode_scenario(std::span<const std::uint8_t> bytes);

// Compressed with zstd. A snapshot of just some tables or rows is as welcome as a whole one.
Bytes encode_snapshot(const sim::Snapshot& snapshot);
// Memory follows what the frame really holds, up to `max_bytes`, and never what it declares. The
// columns of each table are of one length; World::restore checks their names and values.
Decoded<sim::Snapshot> decode_snapshot(std::span<const std::uint8_t> bytes,
                                       std::size_t max_bytes = kMaxSnapshotBytes);
// What the bytes say that they decompress to, or 0 if they do not say.
std::uint64_t declared_snapshot_bytes(std::span<const std::uint8_t> bytes);

Bytes encode_cells(std::span<const sim::CellMembers> cells);
Decoded<std::vector<sim::CellMembers>> decode_cells(std::span<const std::uint8_t> bytes);

}  // namespace phalanx::lockstep
