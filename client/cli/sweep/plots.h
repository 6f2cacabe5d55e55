#pragma once

#include <string>
#include <vector>

#include "client/cli/sweep/statistics.h"

// The report's plots, as SVG elements.
namespace phalanx::cli::sweep {

inline constexpr const char* kNoWinnerColour = "#8b929c";

// The same in every plot. An alliance that is named after a colour has that colour.
std::vector<std::string> alliance_colours(const Identity& sweep);

// Each alliance's win rate and interval at each value of one key, or overall if there is no key.
std::string plot_win_rates(const Results& results, const Statistics& statistics, std::size_t key);

// The alliance that wins most, and its rate, at each pair of values of two keys.
std::string plot_leaders(const Results& results, const Statistics& statistics, std::size_t down,
                         std::size_t across);

// A histogram of the battles' lengths, stacked by winner.
std::string plot_durations(const Results& results);

}  // namespace phalanx::cli::sweep
