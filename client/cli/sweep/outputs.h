#pragma once

#include <string>

#include "client/cli/sweep/results_file.h"

namespace phalanx::cli::sweep {

// --out, --report, --force and --json, which `sweep` and `merge` share.
class OutputFlags {
 public:
  void declare(config::Flags& flags);

  const std::string& csv_path() const { return csv_path_; }
  std::string report_path() const;

  // Tries both paths, so that neither fails only after the last battle.
  OrFailure<ResultsFile> open(const Identity& sweep) const;
  // Prints the win rates, puts the CSV in order and writes the report.
  OrFailure<ExitStatus> finish(const Context& context, ResultsFile& file,
                               const BattleResult* recorded = nullptr) const;

 private:
  std::string csv_path_ = "sweep.csv";
  std::string report_path_;
  bool force_ = false;
  bool json_ = false;
};

}  // namespace phalanx::cli::sweep
