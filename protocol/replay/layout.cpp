#include "protocol/replay/layout.h"

#include <algorithm>

#include "protocol/replay/payloads.h"

namespace phalanx::replay {
namespace {

std::optional<Record> intact_record(RecordFile& records, std::uint64_t offset, RecordKind kind) {
  const std::optional<RecordHead> head = records.read_head(offset).value_or(std::nullopt);
  if (!head || head->kind != kind) return std::nullopt;
  Result<Bytes> payload = records.read_payload(*head);
  if (!payload) return std::nullopt;
  return Record{*head, std::move(*payload)};
}

// Nothing if anything is amiss, which the scan will then name.
std::optional<Prefix> read_index(RecordFile& records, std::uint64_t body_offset) {
  const std::uint64_t end_offset = records.file().size() - kRecordHeadBytes - kEndPayloadBytes;
  const std::optional<Record> end = intact_record(records, end_offset, RecordKind::kEnd);
  if (!end || end->payload.size() != kEndPayloadBytes) return std::nullopt;
  const std::optional<Record> index =
      intact_record(records, read_little_endian(end->payload), RecordKind::kIndex);
  if (!index || index->head.offset < body_offset || index->head.end() != end_offset) {
    return std::nullopt;
  }
  const auto* table = lockstep::verified_root<fb::replay::Index>(index->payload);
  if (table == nullptr || !sim::bounds::kTick.contains(raw(index->head.tick))) return std::nullopt;

  Prefix body{.size_bytes = index->head.offset, .last_tick = index->head.tick};
  sim::Tick previous{-1};
  for (const fb::replay::IndexEntry* stored : *table->checkpoints()) {
    const IndexEntry entry{sim::Tick{stored->tick()}, stored->offset()};
    if (entry.tick <= previous || entry.tick > body.last_tick) return std::nullopt;
    previous = entry.tick;
    body.checkpoints.push_back(entry);
  }
  return body;
}

// After a power cut, a file system may show the blocks that it had not written yet as zeros. Gives
// where such a tail starts, or else the size of the file.
Result<std::uint64_t> written_size(InputFile& file) {
  constexpr std::uint64_t kBlockBytes = 4096;
  constexpr std::uint64_t kMostZerosEndingARecord = 32;
  std::uint64_t size = file.size();
  for (bool all_zero = true; all_zero && size > 0;) {
    const std::uint64_t length = std::min(size, kBlockBytes);
    const Result<Bytes> block = file.read(size - length, length);
    if (!block) return tl::unexpected(block.error());
    const auto last = std::find_if(block->rbegin(), block->rend(), std::identity{});
    size -= static_cast<std::uint64_t>(last - block->rbegin());
    all_zero = last == block->rend();
  }
  return file.size() - size > kMostZerosEndingARecord ? size : file.size();
}

// Nothing if the record at `offset` was not written whole.
Result<std::optional<RecordHead>> written_head(RecordFile& records, std::uint64_t offset,
                                               std::uint64_t written) {
  const Result<std::optional<RecordHead>> found = records.read_head(offset);
  if (!found) return offset + kRecordHeadBytes > written ? std::nullopt : found;
  const std::optional<RecordHead>& head = *found;
  if (head && head->end() > written && !records.read_payload(*head)) return std::nullopt;
  return head;
}

// What follows an index that read_index did not accept: a cut, or else damage.
Result<> check_unfinished_end(RecordFile& records, const RecordHead& index, std::uint64_t written) {
  if (const Result<Bytes> payload = records.read_payload(index); !payload) {
    return tl::unexpected(payload.error());
  }
  const Result<std::optional<RecordHead>> found = written_head(records, index.end(), written);
  if (!found) return tl::unexpected(found.error());
  const std::optional<RecordHead>& end = *found;
  if (!end) return {};
  if (end->end() < written) return records.damage(end->end(), "bytes follow the end");
  if (written < records.file().size()) return {};
  return records.damage(end->offset, "the last record does not lead to a valid index");
}

Result<Prefix> scan_heads(RecordFile& records, std::uint64_t body_offset, std::uint64_t written) {
  Prefix body{.size_bytes = body_offset};
  while (true) {
    const Result<std::optional<RecordHead>> found = written_head(records, body.size_bytes, written);
    if (!found) return tl::unexpected(found.error());
    const std::optional<RecordHead>& head = *found;
    if (!head) return body;
    if (head->kind == RecordKind::kIndex) {
      return check_unfinished_end(records, *head, written).map([&] { return body; });
    }

    if (head->kind == RecordKind::kTick) ++body.last_tick;
    if (head->tick != body.last_tick) {
      return records.damage(head->offset, "the record's tick is out of sequence");
    }
    if (head->kind == RecordKind::kCheckpoint) {
      body.checkpoints.push_back({head->tick, head->offset});
    }
    body.size_bytes = head->end();
  }
}

}  // namespace

Result<Layout> find_layout(RecordFile& records, std::uint64_t body_offset) {
  if (std::optional<Prefix> body = read_index(records, body_offset)) {
    return Layout{.body_offset = body_offset, .body = std::move(*body), .finished = true};
  }
  return written_size(records.file())
      .and_then([&](std::uint64_t written) { return scan_heads(records, body_offset, written); })
      .map(
          [&](Prefix body) { return Layout{.body_offset = body_offset, .body = std::move(body)}; });
}

}  // namespace phalanx::replay
