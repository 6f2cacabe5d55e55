#pragma once

#include <cassert>
#include <deque>
#include <memory>
#include <vector>

#include "server/match/client_id.h"
#include "sim/world.h"

namespace phalanx::match {

struct Checkpoint {
  sim::Tick tick{};
  std::shared_ptr<const sim::Snapshot> snapshot;
};

// All that it takes to simulate one past tick again. It may cross threads.
struct Rewind {
  Checkpoint checkpoint;
  std::vector<std::shared_ptr<const sim::TickInput>> inputs;
  sim::TickHashes hashes;  // those that the server had
};

// The inputs, hashes and checkpoints of the ticks that some peer has yet to confirm.
class History {
 public:
  static constexpr std::size_t kMaxCheckpoints = 16;

  History(sim::Tick tick, sim::TickHashes hashes);

  // For each tick in turn, first one and then the other.
  void add_input(std::shared_ptr<const sim::TickInput> input, Packet sealed);
  void add_hashes(sim::TickHashes hashes);
  // The world is at last_hashed(). Asking twice on one tick copies it once.
  Checkpoint take_checkpoint(const sim::World& world);

  // Keeps what is needed to send, check or rewind to `tick` and all after it.
  void forget_before(sim::Tick tick);
  void forget_all_but_the_present();

  sim::Tick last_sealed() const { return first_ + static_cast<std::int32_t>(ticks_.size() - 1); }
  sim::Tick last_hashed() const { return last_hashed_; }
  std::int32_t ticks_since_checkpoint() const;

  const Packet& sealed_packet(sim::Tick tick) const { return at(tick).sealed; }
  sim::TickHashes hashes(sim::Tick tick) const {
    assert(tick <= last_hashed_);
    return at(tick).hashes;
  }
  Rewind rewind_to(sim::Tick tick) const;

 private:
  struct Entry {
    std::shared_ptr<const sim::TickInput> input;
    Packet sealed;
    sim::TickHashes hashes;
  };

  const Entry& at(sim::Tick tick) const { return ticks_.at(tick - first_); }
  std::size_t checkpoint_leading_to(sim::Tick tick) const;
  void forget_ticks_before(sim::Tick tick);
  void thin_checkpoints();

  sim::Tick first_;
  sim::Tick last_hashed_;
  std::deque<Entry> ticks_;
  std::vector<Checkpoint> checkpoints_;
};

}  // namespace phalanx::match
