#pragma once

#include <string>

#include "client/cli/output/verdict.h"
#include "protocol/replay/desync_bundle.h"
#include "protocol/replay/self_check.h"

namespace phalanx::cli {

// Adds both sides' builds and hashes, then the fields and the cell in which they differ.
void add_explanation(Verdict& verdict, const replay::DesyncSide& a, const replay::DesyncSide& b,
                     const sim::Scenario& scenario);

// --desync-dir, for the commands that may find a desync by themselves.
class DesyncFlags {
 public:
  void declare(config::Flags& flags);

  // These fail the verdict, explain why, and write the bundle.
  void report(Verdict& verdict, const std::string& summary,
              const replay::DesyncBundle& bundle) const;
  void report(Verdict& verdict, sim::Tick tick, const replay::SelfCheckFailure& failure) const;

 private:
  std::string directory_ = "desyncs";
};

}  // namespace phalanx::cli
