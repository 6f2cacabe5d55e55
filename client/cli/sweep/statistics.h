#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "client/cli/sweep/grid.h"
#include "client/cli/sweep/results.h"

namespace phalanx::cli::sweep {

// A share from 0 to 1, with its 95% confidence interval.
struct Rate {
  double share = 0;
  double low = 0;
  double high = 1;
};

// Wilson's score interval, which stays honest at few battles and at shares of 0 and 1.
Rate wilson_rate(std::int64_t successes, std::int64_t trials);

// "62.5%"
std::string percent(double share);
// "62.5% (48.1-75.0)"
std::string describe_rate(const Rate& rate);

// The outcomes of some battles.
struct Tally {
  std::int64_t battles = 0;
  std::int64_t draws = 0;
  std::int64_t unfinished = 0;
  std::vector<std::int64_t> wins;   // by alliance
  std::vector<std::int64_t> alive;  // by alliance, summed over the battles
  double duration_s = 0;            // summed
  std::int64_t orders_lapsed = 0;   // summed

  void add(const Identity& sweep, const Row& row);

  Rate win_rate(std::size_t alliance) const { return wilson_rate(wins[alliance], battles); }
  double mean(double sum) const { return sum / static_cast<double>(battles); }
  double mean_orders_lapsed() const { return mean(static_cast<double>(orders_lapsed)); }
  double mean_alive(std::size_t alliance) const {
    return mean(static_cast<double>(alive[alliance]));
  }
};

struct SettingTally {
  std::vector<std::string> values;  // by key
  Tally tally;
  std::string first_state_hash;
  bool seeds_differ = false;

  // Then its battles are one battle many times over, and its intervals mean nothing.
  bool ignores_the_seed() const { return tally.battles > 1 && !seeds_differ; }
};

struct Statistics {
  Tally all;
  std::map<std::int64_t, SettingTally> settings;  // those that have a battle
  std::vector<Axis> axes;            // with the values that have a battle; numbers rise
  std::vector<std::string> caveats;  // what a reader must know to trust the rest
};

// An axis's values, if all of them are numbers; or else nothing.
std::vector<double> numbers_of(const Axis& axis);

Statistics compute_statistics(const Results& results);

// The battles grouped by their values of some of the keys, whatever the others.
std::map<std::vector<std::string>, Tally> pool_by(const Results& results,
                                                  const std::vector<std::size_t>& keys);

}  // namespace phalanx::cli::sweep
