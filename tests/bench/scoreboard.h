#pragma once

#include <cstdio>
#include <string>

namespace phalanx::bench {

// Prints each measure beside its target, and remembers a miss.
class Scoreboard {
 public:
  void at_least(const std::string& measure, double value, double target) {
    add(measure, value, ">=", target, value >= target);
  }
  void at_most(const std::string& measure, double value, double target) {
    add(measure, value, "<=", target, value <= target);
  }
  void print() const { std::fputs(("\nTargets\n" + rows_).c_str(), stdout); }
  bool all_met() const { return all_met_; }

 private:
  void add(const std::string& measure, double value, const char* relation, double target,
           bool met) {
    std::string row(160, '\0');
    row.resize(std::snprintf(row.data(), row.size(), "  %-62.62s %8.2f  %s %-6.4g %s\n",
                             measure.c_str(), value, relation, target, met ? "met" : "MISSED"));
    rows_ += row;
    all_met_ = all_met_ && met;
  }

  std::string rows_;
  bool all_met_ = true;
};

}  // namespace phalanx::bench
