#pragma once

#include <string>

#include "protocol/replay/encoder.h"
#include "protocol/replay/file.h"

namespace phalanx::replay {

class Reader;

// Encodes a recording into a file. It needs no world, so it may live on a thread of its own.
// After one failure it writes no more and repeats that error, so the file stays a readable prefix.
class Writer {
 public:
  // An existing file is refused unless `force`.
  static Result<Writer> create(const std::string& path, bool force, const Header& header);
  // Continues `source` after `last_kept`, in a copy at `path`. If that is the source's own file it
  // continues in place, which takes `force` only when recorded ticks would be dropped.
  static Result<Writer> resume(Reader& source, sim::Tick last_kept, const std::string& path,
                               bool force);

  // Ticks come one by one, and each is handed to the system at once, so it survives a kill.
  Result<> write_tick(const sim::TickInput& input, sim::TickHashes hashes);
  // Of the last tick written, which gets one however often it is asked for.
  Result<> write_checkpoint(const sim::Snapshot& snapshot, sim::TickHashes hashes);
  // Waits for the disk, after which a power cut loses none of the ticks so far.
  Result<> sync();
  // Writes the index and closes. Without it the file reads as one that a crash cut short.
  Result<> finish();

 private:
  Writer(OutputFile file, Encoder encoder) : file_(std::move(file)), encoder_(std::move(encoder)) {}
  void append(const Bytes& bytes);

  OutputFile file_;
  Encoder encoder_;
  Result<> status_;
};

}  // namespace phalanx::replay
