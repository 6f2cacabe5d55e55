#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "client/cli/command.h"
#include "client/cli/output/json.h"

namespace phalanx::cli {

// What a check found, for people and for scripts.
struct Verdict {
  bool passed = true;
  std::vector<std::string> lines;  // the first is the summary
  JsonObject json;
};

// One test case, by Ant's schema. A check that could not be made is an error, and one that failed a
// failure.
std::string junit_report(const std::string& suite, const std::string& name,
                         const OrFailure<Verdict>& verdict, double duration_s = 0);

// --json and --junit.
class VerdictFlags {
 public:
  void declare(config::Flags& flags);

  const std::string& junit_path() const { return junit_path_; }
  OrFailure<ExitStatus> report(const Context& context, const std::string& suite,
                               const std::string& name, const OrFailure<Verdict>& verdict) const;

 private:
  bool json_ = false;
  std::string junit_path_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// The lines, or else the JSON with the lines of a failure on stderr.
ExitStatus print_verdict(const Context& context, const Verdict& verdict, bool json);

}  // namespace phalanx::cli
