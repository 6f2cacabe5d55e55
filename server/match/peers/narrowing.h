#pragma once

#include <span>
#include <vector>

#include "protocol/desync/probe.h"
#include "protocol/replay/desync_bundle.h"

// From partial hashes to the rows that differ, without the peer sending its whole world.
namespace phalanx::match {

// Parts that split every table and the grid, each with a like share of its rows or UIDs.
struct Partition {
  std::vector<wire::WorldPart> parts;
  std::vector<std::size_t> sizes;
  std::vector<std::uint64_t> hashes;
};

Partition partition(const sim::World& world);

// At most one part of each table, from its first differing key to its last.
struct Suspects {
  std::vector<wire::WorldPart> parts;
  bool is_complete = true;  // false if that was too much for one reply, and was cut
};

Suspects find_suspects(const Partition& ours, std::span<const std::uint64_t> their_hashes);

// Puts `theirs` in place of those parts of `side`. Wherever the hashes agreed our rows are theirs
// too, so this turns the server's world into the peer's.
void splice(replay::DesyncSide& side, const sim::World& world,
            std::span<const wire::WorldPart> parts, const desync::Excerpt& theirs);

}  // namespace phalanx::match
