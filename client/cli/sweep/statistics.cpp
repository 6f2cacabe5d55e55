#include "client/cli/sweep/statistics.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "client/cli/output/text.h"
#include "config/reader/decimal.h"

namespace phalanx::cli::sweep {
namespace {

// As TOML may spell it, but in decimal.
std::optional<double> number_in(std::string value) {
  std::erase(value, '_');
  const std::optional<double> number =
      config::parse_decimal(value.substr(value.starts_with('+') ? 1 : 0));
  constexpr double kLargestPlotted = 1e18;
  return number && std::abs(*number) <= kLargestPlotted ? number : std::nullopt;
}

std::vector<Axis> axes_of(const Identity& sweep, const Statistics& statistics) {
  std::vector<Axis> axes;
  for (std::size_t key = 0; key < sweep.keys.size(); ++key) {
    Axis& axis = axes.emplace_back(Axis{.key = sweep.keys[key]});
    std::set<std::string> seen;
    for (const auto& [number, setting] : statistics.settings) {
      if (seen.insert(setting.values[key]).second) axis.values.push_back(setting.values[key]);
    }
    if (numbers_of(axis).empty()) continue;
    std::ranges::stable_sort(axis.values, {},
                             [](const std::string& value) { return number_in(value).value_or(0); });
  }
  return axes;
}

std::vector<std::string> caveats_of(const Identity& sweep, const Statistics& statistics) {
  std::vector<std::string> caveats;
  if (statistics.all.battles < sweep.battles) {
    caveats.push_back("these are " + std::to_string(statistics.all.battles) + " of the sweep's " +
                      std::to_string(sweep.battles) + " battles");
  }
  const auto alike = std::ranges::count_if(
      statistics.settings, [](const auto& entry) { return entry.second.ignores_the_seed(); });
  if (alike > 0) {
    caveats.push_back("at " + std::to_string(alike) + " of " +
                      std::to_string(statistics.settings.size()) +
                      " settings every seed ended in the same state, so the intervals there mean "
                      "nothing; give the regiments some jitter_cm");
  }
  return caveats;
}

}  // namespace

Rate wilson_rate(std::int64_t successes, std::int64_t trials) {
  if (trials == 0) return {};
  constexpr double kZ = 1.959963984540054;  // 95% of a normal distribution lies within it
  const auto count = static_cast<double>(trials);
  const double share = static_cast<double>(successes) / count;
  const double centre = (share * count + kZ * kZ / 2) / (count + kZ * kZ);
  const double reach =
      kZ * std::sqrt(count * share * (1 - share) + kZ * kZ / 4) / (count + kZ * kZ);
  return {share, successes == 0 ? 0 : centre - reach, successes == trials ? 1 : centre + reach};
}

std::string percent(double share) { return with_decimals(100 * share, 1) + "%"; }

std::string describe_rate(const Rate& rate) {
  return percent(rate.share) + " (" + with_decimals(100 * rate.low, 1) + "-" +
         with_decimals(100 * rate.high, 1) + ")";
}

void Tally::add(const Identity& sweep, const Row& row) {
  wins.resize(sweep.alliances.size());
  alive.resize(sweep.alliances.size());
  for (std::size_t alliance = 0; alliance < wins.size(); ++alliance) {
    if (row.winner == sweep.alliances[alliance]) ++wins[alliance];
    alive[alliance] += row.alive[alliance];
  }
  if (row.winner.empty()) ++(row.ending == kUnfinished ? unfinished : draws);
  ++battles;
  duration_s += row.duration_s;
  orders_lapsed += row.orders_lapsed;
}

std::vector<double> numbers_of(const Axis& axis) {
  std::vector<double> numbers;
  for (const std::string& value : axis.values) {
    const std::optional<double> number = number_in(value);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

Statistics compute_statistics(const Results& results) {
  Statistics statistics;
  for (const auto& [battle, row] : results.rows) {
    statistics.all.add(results.sweep, row);
    SettingTally& setting = statistics.settings[row.setting];
    if (setting.tally.battles == 0) {
      setting.values = row.values;
      setting.first_state_hash = row.state_hash;
    }
    setting.seeds_differ |= row.state_hash != setting.first_state_hash;
    setting.tally.add(results.sweep, row);
  }
  statistics.axes = axes_of(results.sweep, statistics);
  statistics.caveats = caveats_of(results.sweep, statistics);
  return statistics;
}

std::map<std::vector<std::string>, Tally> pool_by(const Results& results,
                                                  const std::vector<std::size_t>& keys) {
  std::map<std::vector<std::string>, Tally> pools;
  for (const auto& [battle, row] : results.rows) {
    std::vector<std::string> values;
    values.reserve(keys.size());
    for (const std::size_t key : keys) values.push_back(row.values[key]);
    pools[values].add(results.sweep, row);
  }
  return pools;
}

}  // namespace phalanx::cli::sweep
