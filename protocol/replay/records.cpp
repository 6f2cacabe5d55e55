#include "protocol/replay/records.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>

#include "protocol/replay/recording.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace phalanx::replay {
namespace {

using Magic = std::array<std::uint8_t, 8>;

// As in PNG, the first and last bytes show up a transfer that took the file for text.
constexpr Magic kRecordingMagic{0x89, 'P', 'H', 'X', 'R', 'E', 'C', '\n'};
constexpr Magic kBundleMagic{0x89, 'P', 'H', 'X', 'D', 'S', 'B', '\n'};

constexpr std::size_t kCheckedHeadBytes = kRecordHeadBytes - 4;

const Magic& magic_of(FileKind kind) {
  assert(kind != FileKind::kOther);
  return kind == FileKind::kRecording ? kRecordingMagic : kBundleMagic;
}

// True also of a start that is shorter than the magic.
bool starts_like(const Bytes& start, FileKind kind) {
  const Magic& magic = magic_of(kind);
  return std::equal(start.data(), start.data() + std::min(start.size(), magic.size()),
                    magic.data());
}

std::uint64_t digest_of(std::span<const std::uint8_t> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint32_t head_check(const Bytes& head, std::uint64_t offset) {
  return static_cast<std::uint32_t>(XXH3_64bits_withSeed(head.data(), kCheckedHeadBytes, offset));
}

Result<> check_preamble(InputFile& file, FileKind kind) {
  const Result<Bytes> preamble = file.read(0, kPreambleBytes);
  if (!preamble) return tl::unexpected(preamble.error());
  const std::string noun = kind == FileKind::kRecording ? "recording" : "desync bundle";
  if (preamble->empty()) return bad_file(file.path(), "the file is empty");
  if (!starts_like(*preamble, kind)) {
    return bad_file(file.path(), "not a " + noun + ": wrong signature at offset 0");
  }
  if (preamble->size() < kPreambleBytes) {
    return bad_file(file.path(), "cut short at offset " + std::to_string(preamble->size()) +
                                     ", before anything was recorded");
  }
  const std::uint64_t version = read_little_endian(std::span(*preamble).subspan(Magic{}.size()));
  if (version == 0 || version > kFileVersion) {
    return bad_file(file.path(), "file version " + std::to_string(version) +
                                     " at offset 8, but this build reads versions up to " +
                                     std::to_string(kFileVersion));
  }
  return {};
}

}  // namespace

void append_little_endian(Bytes& bytes, std::uint64_t value, std::size_t size) {
  for (std::size_t index = 0; index < size; ++index) {
    bytes.push_back(static_cast<std::uint8_t>(value >> (8 * index)));
  }
}

std::uint64_t read_little_endian(std::span<const std::uint8_t> bytes) {
  assert(bytes.size() <= sizeof(std::uint64_t));
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    value |= std::uint64_t{bytes[index]} << (8 * index);
  }
  return value;
}

Bytes encode_file(FileKind kind, RecordKind first, sim::Tick tick,
                  std::span<const std::uint8_t> payload) {
  Bytes bytes(magic_of(kind).begin(), magic_of(kind).end());
  append_little_endian(bytes, kFileVersion, 8);
  const Bytes record = encode_record(bytes.size(), first, tick, payload);
  bytes.insert(bytes.end(), record.begin(), record.end());
  return bytes;
}

Bytes encode_record(std::uint64_t offset, RecordKind kind, sim::Tick tick,
                    std::span<const std::uint8_t> payload) {
  assert(payload.size() <= std::numeric_limits<std::uint32_t>::max());
  Bytes record;
  record.reserve(kRecordHeadBytes + payload.size());
  append_little_endian(record, sim::raw(kind), 4);
  append_little_endian(record, static_cast<std::uint32_t>(raw(tick)), 4);
  append_little_endian(record, payload.size(), 4);
  append_little_endian(record, digest_of(payload), 8);
  append_little_endian(record, head_check(record, offset), 4);
  record.insert(record.end(), payload.begin(), payload.end());
  return record;
}

FileKind kind_of_file(const std::string& path) {
  const Result<Bytes> start =
      InputFile::open(path).and_then([](InputFile file) { return file.read(0, kPreambleBytes); });
  if (!start || start->empty()) return FileKind::kOther;
  if (starts_like(*start, FileKind::kRecording)) return FileKind::kRecording;
  return starts_like(*start, FileKind::kDesyncBundle) ? FileKind::kDesyncBundle : FileKind::kOther;
}

Result<RecordFile> RecordFile::open(const std::string& path, FileKind kind) {
  Result<InputFile> file = InputFile::open(path);
  if (!file) return tl::unexpected(file.error());
  return check_preamble(*file, kind).map([&] { return RecordFile(std::move(*file)); });
}

Result<std::optional<RecordHead>> RecordFile::read_head(std::uint64_t offset) {
  const Result<Bytes> bytes = file_.read(offset, kRecordHeadBytes);
  if (!bytes) return tl::unexpected(bytes.error());
  if (bytes->size() < kRecordHeadBytes) return std::nullopt;

  const auto word_at = [&](std::size_t at) {
    return static_cast<std::uint32_t>(read_little_endian(std::span(*bytes).subspan(at, 4)));
  };
  if (word_at(kCheckedHeadBytes) != head_check(*bytes, offset)) {
    return damage(offset, "the head of the record fails its checksum");
  }
  const RecordHead head{.offset = offset,
                        .kind = RecordKind{word_at(0)},
                        .tick = sim::Tick{static_cast<std::int32_t>(word_at(4))},
                        .payload_bytes = word_at(8),
                        .payload_digest = read_little_endian(std::span(*bytes).subspan(12, 8))};
  if (head.end() > file_.size()) return std::nullopt;
  return head;
}

Result<Bytes> RecordFile::read_payload(const RecordHead& head) {
  Result<Bytes> payload = file_.read(head.offset + kRecordHeadBytes, head.payload_bytes);
  if (payload && digest_of(*payload) != head.payload_digest) {
    return damage(head.offset, "the record fails its checksum");
  }
  return payload;
}

Result<Record> RecordFile::read_first(RecordKind kind) {
  const Result<std::optional<RecordHead>> found = read_head(kPreambleBytes);
  if (!found) return tl::unexpected(found.error());
  const std::optional<RecordHead>& head = *found;
  if (!head) {
    return bad_file(file_.path(), "cut short at offset " + std::to_string(file_.size()) +
                                      ", before anything was recorded");
  }
  if (head->kind != kind) return damage(kPreambleBytes, "the first record is of the wrong kind");
  return read_payload(*head).map([&](Bytes payload) { return Record{*head, std::move(payload)}; });
}

tl::unexpected<Error> RecordFile::damage(std::uint64_t offset, const std::string& cause) const {
  return bad_file(file_.path(), "damaged at offset " + std::to_string(offset) + ": " + cause);
}

}  // namespace phalanx::replay
