#pragma once

#include <optional>
#include <string>

#include "protocol/replay/reader.h"
#include "sim/world.h"

namespace phalanx::replay {

// A world that follows a recording. Its user compares world().hashes() with recorded_hashes().
class Playback {
 public:
  // At the last checkpoint at or before `start_by`, or else at tick 0.
  static Result<Playback> open(const std::string& path, sim::WorldOptions options,
                               sim::Tick start_by = {});

  Reader& reader() { return reader_; }
  const Reader& reader() const { return reader_; }
  const sim::World& world() const { return world_; }
  // Ends the playback, for a match that goes on from here.
  sim::World take_world() && { return std::move(world_); }

  // These two belong to world().tick(). The input has no orders at a checkpoint just restored.
  sim::TickHashes recorded_hashes() const { return last_.hashes; }
  const sim::TickInput& input() const { return last_.input; }

  // False at the end of the recording.
  Result<bool> step();
  // Goes to any recorded tick, by way of a checkpoint if that is shorter. It is an error if this
  // build arrives at other hashes than the recorded ones.
  Result<> seek(sim::Tick tick);

 private:
  Playback(Reader reader, sim::WorldOptions options, sim::World world, sim::TickHashes hashes);

  Reader reader_;
  sim::WorldOptions options_;
  sim::World world_;
  TickRecord last_;
};

}  // namespace phalanx::replay
