#pragma once

#include <string>
#include <vector>

namespace phalanx::bench {

struct ChildRun {
  std::string output;
  double peak_mib = 0;
};

// Runs a program of the checkout to its end, and throws if it fails.
ChildRun run_child(std::vector<std::string> words);

}  // namespace phalanx::bench
