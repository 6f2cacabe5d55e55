#include <algorithm>

#include "protocol/replay/payloads.h"
#include "protocol/replay/reader.h"

// Apart from the rest of the reader, so that a verifier which never seeks links without zstd.
namespace phalanx::replay {

std::optional<IndexEntry> Reader::checkpoint_by(sim::Tick tick) const {
  const auto after = std::ranges::upper_bound(checkpoints(), tick, {}, &IndexEntry::tick);
  if (after == checkpoints().begin()) return std::nullopt;
  return *std::prev(after);
}

bool Reader::has_checkpoint(sim::Tick tick) const {
  return std::ranges::binary_search(checkpoints(), tick, {}, &IndexEntry::tick);
}

Result<std::optional<Checkpoint>> Reader::seek(sim::Tick tick) {
  const std::optional<IndexEntry> entry = checkpoint_by(tick);
  if (!entry) {
    rewind();
    return std::nullopt;
  }

  const Result<Record> record = record_at(entry->offset);
  if (!record) return tl::unexpected(record.error());
  const auto* table = lockstep::verified_root<fb::replay::Checkpoint>(record->payload);
  if (record->head.kind != RecordKind::kCheckpoint || record->head.tick != entry->tick ||
      table == nullptr) {
    return records_.damage(entry->offset, "the index leads to no checkpoint");
  }
  lockstep::Decoded<sim::Snapshot> snapshot =
      lockstep::decode_snapshot(read_bytes(table->snapshot()));
  if (!snapshot) return records_.damage(entry->offset, snapshot.error());

  offset_ = record->head.end();
  tick_ = entry->tick;
  return Checkpoint{entry->tick, lockstep::read_hashes(*table->hashes()), std::move(*snapshot)};
}

}  // namespace phalanx::replay
