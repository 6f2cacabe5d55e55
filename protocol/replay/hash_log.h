#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/replay/file.h"
#include "sim/state/hashes.h"

// A hash log has one line a tick: TICK STATE_HASH GRID_HASH. Lines that start with # are comments.
namespace phalanx::replay {

class Reader;

struct HashedTick {
  sim::Tick tick{};
  sim::TickHashes hashes;

  friend bool operator==(const HashedTick&, const HashedTick&) = default;
};

// Sixteen lower-case hex digits.
std::string format_hash(std::uint64_t hash);
// With its line feed.
std::string format_hash_line(sim::Tick tick, sim::TickHashes hashes);

class HashLogWriter {
 public:
  // Overwrites the file. An empty path gives a writer that discards its lines.
  static Result<HashLogWriter> create(const std::string& path);
  // For a match that goes on from `recording`, and whose next line is that of `tick`. A log of that
  // match is cut or filled up to there. Any other file is overwritten.
  static Result<HashLogWriter> resume(const std::string& path, Reader& recording, sim::Tick tick);

  Result<> write(sim::Tick tick, sim::TickHashes hashes);
  Result<> flush();
  Result<> sync();

 private:
  std::optional<OutputFile> file_;
};

// Ticks must rise, but may skip. A BOM, CRLF, blank lines and upper-case digits are accepted, and a
// last line that a crash cut short is dropped.
Result<std::vector<HashedTick>> read_hash_log(const std::string& path);

}  // namespace phalanx::replay
