#include "protocol/replay/reader.h"

#include "protocol/replay/payloads.h"

namespace phalanx::replay {
namespace {

lockstep::Decoded<Header> decode_header(const Bytes& payload) {
  const auto* table = lockstep::verified_root<fb::replay::Header>(payload);
  if (table == nullptr) return tl::make_unexpected("the header is malformed");
  const std::span<const std::uint8_t> presentation = read_bytes(table->presentation());
  return lockstep::read_scenario(*table->scenario()).map([&](sim::Scenario scenario) {
    return Header{.scenario = std::move(scenario),
                  .hashes = lockstep::read_hashes(*table->hashes()),
                  .presentation = {presentation.begin(), presentation.end()},
                  .build = read_text(table->build())};
  });
}

lockstep::Decoded<TickRecord> decode_tick(const Bytes& payload, const sim::Scenario& scenario) {
  const auto* table = lockstep::verified_root<fb::replay::Tick>(payload);
  if (table == nullptr) return tl::make_unexpected("the tick is malformed");
  return lockstep::read_tick_input(*table->input(), scenario).map([&](sim::TickInput input) {
    return TickRecord{std::move(input), lockstep::read_hashes(*table->hashes())};
  });
}

}  // namespace

Reader::Reader(RecordFile records, Header header, Layout layout)
    : records_(std::move(records)),
      header_(std::move(header)),
      layout_(std::move(layout)),
      offset_(layout_.body_offset) {}

Result<Reader> Reader::open(const std::string& path) {
  Result<RecordFile> records = RecordFile::open(path, FileKind::kRecording);
  if (!records) return tl::unexpected(records.error());
  const Result<Record> first = records->read_first(RecordKind::kHeader);
  if (!first) return tl::unexpected(first.error());
  // Its checksum held, so the likely cause is a newer build and not damage.
  lockstep::Decoded<Header> header = decode_header(first->payload);
  if (!header) return bad_file(path, "this build cannot use its scenario: " + header.error());

  return find_layout(*records, first->head.end()).map([&](Layout layout) {
    return Reader(std::move(*records), std::move(*header), std::move(layout));
  });
}

std::optional<std::string> Reader::warning() const {
  if (layout_.finished) return std::nullopt;
  return path() + ": the recording was cut short; it is whole up to tick " +
         std::to_string(raw(last_tick())) + " (offset " + std::to_string(layout_.body.size_bytes) +
         " of " + std::to_string(size_bytes()) + ")";
}

Result<> Reader::check_holds(sim::Tick tick) const {
  if (tick >= sim::Tick{0} && tick <= last_tick()) return {};
  return bad_file(path(), "there is no tick " + std::to_string(raw(tick)) +
                              "; the recording ends at tick " + std::to_string(raw(last_tick())));
}

Result<Record> Reader::record_at(std::uint64_t offset) {
  const Result<std::optional<RecordHead>> found = records_.read_head(offset);
  if (!found) return tl::unexpected(found.error());
  const std::optional<RecordHead>& head = *found;
  if (!head || head->end() > layout_.body.size_bytes) {
    return records_.damage(offset, "the record runs past the last tick");
  }
  return records_.read_payload(*head).map([&](Bytes payload) {
    return Record{*head, std::move(payload)};
  });
}

Result<std::optional<TickRecord>> Reader::next_tick() {
  while (offset_ < layout_.body.size_bytes) {
    const Result<Record> record = record_at(offset_);
    if (!record) return tl::unexpected(record.error());
    if (record->head.kind != RecordKind::kTick) {
      offset_ = record->head.end();
      continue;
    }
    lockstep::Decoded<TickRecord> tick = decode_tick(record->payload, header_.scenario);
    if (!tick) return records_.damage(offset_, tick.error());
    if (tick->input.tick != tick_ + 1) {
      return records_.damage(offset_, "the record's tick is out of sequence");
    }
    offset_ = record->head.end();
    ++tick_;
    return std::move(*tick);
  }
  if (tick_ != last_tick()) return records_.damage(offset_, "the index disagrees with the ticks");
  return std::nullopt;
}

Result<> Reader::for_each_tick(const std::function<void(const TickRecord&)>& visit) {
  while (true) {
    const Result<std::optional<TickRecord>> found = next_tick();
    if (!found) return tl::unexpected(found.error());
    const std::optional<TickRecord>& record = *found;
    if (!record) return {};
    visit(*record);
  }
}

void Reader::rewind() {
  offset_ = layout_.body_offset;
  tick_ = sim::Tick{0};
}

Result<Prefix> Reader::prefix_through(sim::Tick tick) {
  if (const Result<> held = check_holds(tick); !held) return tl::unexpected(held.error());
  Prefix prefix{.size_bytes = layout_.body_offset, .last_tick = tick};
  while (prefix.size_bytes < layout_.body.size_bytes) {
    const Result<Record> record = record_at(prefix.size_bytes);
    if (!record) return tl::unexpected(record.error());
    const RecordHead& head = record->head;
    if (head.tick > tick) break;
    if (head.kind == RecordKind::kCheckpoint)
      prefix.checkpoints.push_back({head.tick, head.offset});
    prefix.size_bytes = head.end();
  }
  return prefix;
}

}  // namespace phalanx::replay
