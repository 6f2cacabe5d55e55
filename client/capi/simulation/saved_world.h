#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/rules/scenario.h"
#include "sim/state/snapshot.h"

// The bytes of phalanx_world_snapshot, whose layout is in docs/c_api.md.
namespace phalanx::capi {

// Words are little-endian.
inline constexpr std::size_t kWordBytes = 4;
void append_word(std::vector<std::uint8_t>& bytes, std::uint32_t word);
std::uint32_t word_at(std::span<const std::uint8_t> bytes, std::size_t index);

struct SavedWorld {
  sim::Scenario scenario;
  sim::Snapshot snapshot;
};

std::vector<std::uint8_t> write_saved_world(const sim::Scenario& scenario,
                                            const sim::Snapshot& snapshot);
// Reads only the header of bytes whose size is not the one that it states.
SavedWorld read_saved_world(std::span<const std::uint8_t> bytes);

}  // namespace phalanx::capi
