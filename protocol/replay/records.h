#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "protocol/replay/file.h"
#include "sim/rules/ids.h"

// The container of recordings and desync bundles: a preamble, then checksummed records.
namespace phalanx::replay {

enum class FileKind : std::uint8_t { kRecording, kDesyncBundle, kOther };

enum class RecordKind : std::uint32_t { kHeader = 1, kTick, kCheckpoint, kIndex, kEnd, kBundle };

inline constexpr std::uint64_t kPreambleBytes = 16;
inline constexpr std::uint64_t kRecordHeadBytes = 24;
inline constexpr std::uint64_t kEndPayloadBytes = 8;  // the offset of the index

struct RecordHead {
  std::uint64_t offset = 0;
  RecordKind kind{};
  sim::Tick tick{};
  std::uint32_t payload_bytes = 0;
  std::uint64_t payload_digest = 0;

  std::uint64_t end() const { return offset + kRecordHeadBytes + payload_bytes; }
};

struct Record {
  RecordHead head;
  Bytes payload;
};

void append_little_endian(Bytes& bytes, std::uint64_t value, std::size_t size);
std::uint64_t read_little_endian(std::span<const std::uint8_t> bytes);

// The preamble and the first record.
Bytes encode_file(FileKind kind, RecordKind first, sim::Tick tick,
                  std::span<const std::uint8_t> payload);
// `offset` is where in the file the record will lie, which its checksum covers.
Bytes encode_record(std::uint64_t offset, RecordKind kind, sim::Tick tick,
                    std::span<const std::uint8_t> payload);

// By its first bytes. A file that cannot be read from the start again, such as a pipe, is kOther.
FileKind kind_of_file(const std::string& path);

class RecordFile {
 public:
  // Checks the preamble.
  static Result<RecordFile> open(const std::string& path, FileKind kind);

  InputFile& file() { return file_; }
  const InputFile& file() const { return file_; }

  // Nothing if the file ends before the record does. A head has a checksum of its own, so that a
  // damaged length is never taken for a cut.
  Result<std::optional<RecordHead>> read_head(std::uint64_t offset);
  Result<Bytes> read_payload(const RecordHead& head);
  // Without this one the file holds nothing, so a cut in it is an error.
  Result<Record> read_first(RecordKind kind);

  tl::unexpected<Error> damage(std::uint64_t offset, const std::string& cause) const;

 private:
  explicit RecordFile(InputFile file) : file_(std::move(file)) {}

  InputFile file_;
};

}  // namespace phalanx::replay
