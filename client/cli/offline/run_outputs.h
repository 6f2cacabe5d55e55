#pragma once

#include <optional>
#include <string>

#include "client/cli/command.h"
#include "protocol/replay/hash_log.h"
#include "protocol/replay/writer.h"
#include "sim/world.h"

namespace phalanx::cli {

struct RunOutputSettings {
  std::string hashes_path;
  std::string record_path;
  std::string dump_path;
  bool force = false;
  std::int32_t checkpoint_period_ticks = replay::kCheckpointPeriodTicks;
};

// The files that `run` writes. One that fails on the way is given up with a warning, so that a full
// disk costs neither the battle's result nor the other files.
class RunOutputs {
 public:
  // Every path is tried before the first step, and not after the last.
  static OrFailure<RunOutputs> open(const Context& context, const RunOutputSettings& settings,
                                    const sim::World& world, replay::Bytes presentation);

  void add_tick(const sim::World& world, const sim::TickInput& input, sim::TickHashes hashes);
  // False if any file is incomplete.
  bool finish(const sim::World& world);

 private:
  RunOutputs(const Context& context, std::int32_t checkpoint_period_ticks)
      : context_(&context), checkpoint_period_ticks_(checkpoint_period_ticks) {}

  template <class File, class Write>
  void write_to(std::optional<File>& file, const Write& write);

  const Context* context_;
  std::int32_t checkpoint_period_ticks_;
  std::optional<replay::Writer> recording_;
  std::optional<replay::HashLogWriter> hash_log_;
  std::optional<replay::OutputFile> dump_;
  bool complete_ = true;
};

}  // namespace phalanx::cli
