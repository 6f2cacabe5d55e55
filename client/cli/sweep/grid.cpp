#include "client/cli/sweep/grid.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <set>

#include "config/command_line/flags.h"
#include "config/reader/decimal.h"
#include "config/reader/list_text.h"

namespace phalanx::cli::sweep {
namespace {

using Values = tl::expected<std::vector<std::string>, std::string>;

// Ranges count in millionths, so that 0.1 + 0.1 + 0.1 is 0.3.
constexpr std::int64_t kMillion = 1'000'000;

std::optional<std::int64_t> parse_millionths(const std::string& text) {
  const std::optional<double> number = config::parse_decimal(text, config::Exponent::kRefused);
  if (!number || std::abs(*number) > 1e9) return std::nullopt;
  return std::llround(*number * kMillion);
}

std::string format_millionths(std::int64_t number) {
  std::string fraction = "." + std::to_string(kMillion + std::abs(number) % kMillion).substr(1);
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return (number < 0 ? "-" : "") + std::to_string(std::abs(number) / kMillion) + fraction;
}

Values expand_item(const std::string& item) {
  if (item.empty()) return tl::make_unexpected("a value is empty");
  const std::size_t dots = item.find("..");
  const auto from = parse_millionths(config::trimmed(item.substr(0, dots)));
  if (dots == std::string::npos || !from) return std::vector{item};

  const std::size_t colon = std::min(item.find(':', dots), item.size());
  const auto to = parse_millionths(config::trimmed(item.substr(dots + 2, colon - dots - 2)));
  const auto step =
      parse_millionths(colon < item.size() ? config::trimmed(item.substr(colon + 1)) : "1");
  if (!to || !step || *to < *from || *step <= 0) {
    return tl::unexpected("'" + item + "' is not a rising range, such as 10..20 or 1..2:0.25");
  }
  if ((*to - *from) / *step >= kMaxSettings) {
    return tl::unexpected("'" + item + "' has over " + std::to_string(kMaxSettings) + " values");
  }
  std::vector<std::string> values;
  for (std::int64_t value = *from; value <= *to; value += *step) {
    values.push_back(format_millionths(value));
  }
  return values;
}

}  // namespace

tl::expected<Axis, std::string> parse_axis(const std::string& text) {
  const std::size_t equals = text.find('=');
  Axis axis{.key = config::trimmed(text.substr(0, equals))};
  if (equals == std::string::npos || axis.key.empty()) {
    return tl::make_unexpected("expected KEY=VALUES, as in types.footman.health=80,100,120");
  }
  std::set<std::string> seen;
  for (const std::string& item : config::split_list(text.substr(equals + 1))) {
    const Values values = expand_item(item);
    if (!values) return tl::unexpected(axis.key + ": " + values.error());
    for (const std::string& value : *values) {
      if (!seen.insert(value).second) {
        return tl::unexpected(axis.key + ": '" + value + "' is given twice");
      }
      axis.values.push_back(value);
    }
    if (std::ssize(seen) > kMaxSettings) {
      return tl::unexpected(axis.key + " has over " + std::to_string(kMaxSettings) + " values");
    }
  }
  return axis;
}

tl::expected<Seeds, std::string> parse_seeds(const std::string& text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos) {
    return config::parse_whole_number(text, {1, kMaxBattles}).map([](std::int64_t count) {
      return Seeds{1, count};
    });
  }
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  const auto first = config::parse_whole_number(text.substr(0, dots), {0, kLargest});
  if (!first) return tl::unexpected(first.error());
  const std::int64_t furthest = *first + std::min(kMaxBattles - 1, kLargest - *first);
  return config::parse_whole_number(text.substr(dots + 2), {*first, furthest})
      .map([&](std::int64_t last) {
        return Seeds{*first, last - *first + 1};
      });
}

tl::expected<Shard, std::string> parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) return tl::make_unexpected("expected I/N, as in 0/8");
  const auto count = config::parse_whole_number(text.substr(slash + 1), {1, kMaxBattles});
  if (!count) return tl::unexpected(count.error());
  const auto index = config::parse_whole_number(text.substr(0, slash), {0, *count - 1});
  if (!index) return tl::unexpected("shards count from 0, and " + index.error());
  return Shard{*index, *count};
}

}  // namespace phalanx::cli::sweep
