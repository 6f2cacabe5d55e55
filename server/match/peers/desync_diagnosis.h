#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tl/expected.hpp>

#include "server/match/peers/history.h"
#include "server/match/peers/narrowing.h"
#include "server/match/peers/task.h"

namespace phalanx::match {

// What a job needs to build worlds of its own.
struct WorldSetup {
  sim::Scenario scenario;
  sim::WorldOptions options;  // with no workers, since those are the tick's
};

struct Mismatch {
  std::string peer;
  std::string peer_build;
  sim::Tick tick{};
  sim::TickHashes peer_hashes;
  Rewind rewind;
  std::size_t max_excerpt_bytes = 0;  // of the rows that the peer sends, decompressed
};

// Finds the cause of one mismatch while the peer holds its world. It simulates that tick again,
// asks for partial hashes, asks for the parts that differ, and compares them.
class DesyncDiagnosis {
 public:
  DesyncDiagnosis(Mismatch mismatch, std::shared_ptr<const WorldSetup> world_setup,
                  Effects& effects);

  // The next question for the peer.
  std::optional<wire::Probe> poll_probe();
  bool awaits_reply() const { return stage_ == Stage::kAskedHashes || stage_ == Stage::kAskedRows; }
  // False if it is not what was asked for.
  bool handle(const wire::ProbeReply& reply, Effects& effects);

  std::optional<DesyncFound> verdict() const;
  // What there is to say when the diagnosis cannot go on.
  DesyncFound verdict_without_cause(std::string why) const;

  // The server's world of that tick.
  struct Recovered {
    std::shared_ptr<const sim::World> world;
    Partition partition;
  };

 private:
  enum class Stage { kRecovering, kAskedHashes, kHasHashes, kAskedRows, kExplaining };

  std::shared_ptr<const Mismatch> mismatch_;
  Stage stage_ = Stage::kRecovering;
  Task<tl::expected<Recovered, std::string>> recovery_;
  Suspects suspects_;
  std::optional<Task<DesyncFound>> explanation_;
};

}  // namespace phalanx::match
