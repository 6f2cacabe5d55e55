#include "protocol/replay/encoder.h"

#include <cassert>

#include "protocol/replay/payloads.h"
#include "protocol/replay/records.h"

namespace phalanx::replay {

Bytes Encoder::start(const Header& header) {
  assert(written_.size_bytes == 0);
  lockstep::Builder builder;
  const auto scenario = lockstep::write_scenario(builder, header.scenario);
  const fb::rules::Hashes hashes = lockstep::write_hashes(header.hashes);
  const auto root = fb::replay::CreateHeaderDirect(builder, scenario, &hashes, &header.presentation,
                                                   header.build.c_str());
  Bytes bytes = encode_file(FileKind::kRecording, RecordKind::kHeader, sim::Tick{0},
                            lockstep::finish_buffer(builder, root));
  written_.size_bytes = bytes.size();
  return bytes;
}

Bytes Encoder::tick(const sim::TickInput& input, sim::TickHashes hashes) {
  assert(input.tick == written_.last_tick + 1);
  written_.last_tick = input.tick;
  lockstep::Builder builder;
  const fb::rules::Hashes stored = lockstep::write_hashes(hashes);
  const auto root =
      fb::replay::CreateTick(builder, lockstep::write_tick_input(builder, input), &stored);
  return next_record(RecordKind::kTick, lockstep::finish_buffer(builder, root));
}

Bytes Encoder::checkpoint(const sim::Snapshot& snapshot, sim::TickHashes hashes) {
  std::vector<IndexEntry>& index = written_.checkpoints;
  if (!index.empty() && index.back().tick == written_.last_tick) return {};
  index.push_back({written_.last_tick, written_.size_bytes});

  lockstep::Builder builder;
  const fb::rules::Hashes stored = lockstep::write_hashes(hashes);
  const Bytes compressed = lockstep::encode_snapshot(snapshot);
  const auto root = fb::replay::CreateCheckpointDirect(builder, &stored, &compressed);
  return next_record(RecordKind::kCheckpoint, lockstep::finish_buffer(builder, root));
}

Bytes Encoder::finish() {
  std::vector<fb::replay::IndexEntry> entries;
  entries.reserve(written_.checkpoints.size());
  for (const IndexEntry& entry : written_.checkpoints) {
    entries.emplace_back(entry.offset, raw(entry.tick));
  }
  Bytes index_offset;
  append_little_endian(index_offset, written_.size_bytes, kEndPayloadBytes);

  lockstep::Builder builder;
  const auto root = fb::replay::CreateIndexDirect(builder, &entries);
  Bytes bytes = next_record(RecordKind::kIndex, lockstep::finish_buffer(builder, root));
  const Bytes end = next_record(RecordKind::kEnd, index_offset);
  bytes.insert(bytes.end(), end.begin(), end.end());
  return bytes;
}

Bytes Encoder::next_record(RecordKind kind, const Bytes& payload) {
  assert(written_.size_bytes > 0);
  Bytes record = encode_record(written_.size_bytes, kind, written_.last_tick, payload);
  written_.size_bytes += record.size();
  return record;
}

}  // namespace phalanx::replay
