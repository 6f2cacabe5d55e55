#pragma once

#include <optional>
#include <string>

#include "client/cli/output/verdict.h"
#include "client/cli/report/report.h"
#include "protocol/replay/file.h"

namespace phalanx::cli {

// --report. Without the flag, none of these does anything.
class ReportFlag {
 public:
  void declare(config::Flags& flags);

  const std::string& path() const { return path_; }
  // With the world of tick 0. It opens the file, which must not fail only after the battle.
  OrFailure<void> start(const sim::World& world, frames::Presentation presentation);
  OrFailure<void> start(const Context& context, const sim::World& world,
                        const replay::Bytes& recorded_presentation);
  void add_tick(const sim::World& world, const sim::TickInput& input);
  // Writes the page, and adds its numbers to the verdict. A failure is a warning, and gives false.
  bool finish(const Context& context, const sim::World& world, Verdict& verdict,
              const Comparison* comparison = nullptr);

 private:
  std::string path_;
  std::optional<replay::OutputFile> file_;
  frames::Presentation presentation_;
  std::optional<report::Tally> tally_;
};

}  // namespace phalanx::cli
