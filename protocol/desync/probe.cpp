#include "protocol/desync/probe.h"

#include <set>

#include "protocol/desync/reports.h"
#include "protocol/lockstep/codec.h"

namespace phalanx::desync {
namespace {

sim::Rect band_of_cells(const wire::WorldPart& part) {
  return {{sim::bounds::kWorld.min.x, part.min_key}, {sim::bounds::kWorld.max.x, part.max_key}};
}

bool is_answerable(const wire::Probe& probe, const sim::World& world) {
  const auto tables = static_cast<std::int32_t>(world.state().tables().size());
  std::set<std::int32_t> seen;
  for (const wire::WorldPart& part : probe.parts) {
    const sim::Range keys =
        part.table == wire::WorldPart::kGrid ? sim::bounds::kPositionSubcm : sim::bounds::kIdOrNone;
    const bool copies_twice = probe.wants_contents && !seen.insert(part.table).second;
    if (part.table < wire::WorldPart::kGrid || part.table >= tables || copies_twice ||
        !keys.contains(part.min_key) || !keys.contains(part.max_key) ||
        part.min_key > part.max_key) {
      return false;
    }
  }
  return true;
}

}  // namespace

Excerpt copy_parts(const sim::World& world, std::span<const wire::WorldPart> parts) {
  const auto tables = world.state().tables();
  Excerpt excerpt;
  for (const wire::WorldPart& part : parts) {
    if (part.table == wire::WorldPart::kGrid) {
      excerpt.cells = world.occupied_cells(band_of_cells(part));
    } else {
      excerpt.rows.tables.push_back(
          sim::copy_rows(*tables[part.table], {part.min_key, part.max_key}));
    }
  }
  return excerpt;
}

std::vector<std::uint64_t> hash_parts(const sim::World& world,
                                      std::span<const wire::WorldPart> parts) {
  const auto tables = world.state().tables();
  std::vector<std::uint64_t> hashes;
  for (const wire::WorldPart& part : parts) {
    hashes.push_back(part.table == wire::WorldPart::kGrid
                         ? world.grid_hash_of(band_of_cells(part))
                         : sim::hash_rows(*tables[part.table], {part.min_key, part.max_key}));
  }
  return hashes;
}

tl::expected<wire::ProbeReply, std::string> answer(const sim::World& world,
                                                   const wire::Probe& probe) {
  if (!is_answerable(probe, world)) {
    return tl::make_unexpected("a probe asks about something that this world does not have");
  }
  if (!probe.wants_contents) {
    return wire::ProbeReply{.tick = probe.tick, .hashes = hash_parts(world, probe.parts)};
  }
  const Excerpt excerpt = copy_parts(world, probe.parts);
  return wire::ProbeReply{.tick = probe.tick,
                          .rows = lockstep::encode_snapshot(excerpt.rows),
                          .cells = lockstep::encode_cells(excerpt.cells)};
}

}  // namespace phalanx::desync
