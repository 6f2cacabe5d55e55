#include "config/command_line/flags.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "config/reader/decimal.h"

namespace phalanx::config {

tl::expected<std::int64_t, std::string> parse_whole_number(const std::string& text,
                                                           NumberRange range) {
  std::int64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end || value < range.min || value > range.max) {
    return tl::unexpected("'" + text + "' is not a whole number from " + std::to_string(range.min) +
                          " to " + std::to_string(range.max));
  }
  return value;
}

std::string format_seconds(std::chrono::steady_clock::duration duration) {
  const auto count_ms = duration / std::chrono::milliseconds(1);
  std::string text =
      std::to_string(count_ms / 1000) + "." + std::to_string(1000 + count_ms % 1000).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

Flag& Flags::custom(std::string name, std::string value_name, FlagParser parse, std::string help) {
  flags_.push_back({.name = std::move(name),
                    .value_name = std::move(value_name),
                    .help = std::move(help),
                    .parse = std::move(parse),
                    .group = group_});
  return flags_.back();
}

Flag& Flags::argument(std::string name, std::string& target, std::string help) {
  Flag& flag = text(std::move(name), "", target, std::move(help));
  flag.required = true;
  return flag;
}

Flag& Flags::toggle(std::string name, bool& target, std::string help) {
  const auto store = [&target](const std::string& value) -> tl::expected<void, std::string> {
    target = value == "true" || value == "1";
    if (!target && value != "false" && value != "0") {
      return tl::unexpected("'" + value + "' is not one of true|false|1|0");
    }
    return {};
  };
  Flag& flag = custom(std::move(name), "", store, std::move(help));
  flag.arity = Flag::Arity::kNone;
  return flag;
}

Flag& Flags::text(std::string name, std::string value_name, std::string& target, std::string help) {
  const auto store = [&target](const std::string& value) -> tl::expected<void, std::string> {
    if (value.empty()) {
      return tl::make_unexpected("the value is empty");
    }
    target = value;
    return {};
  };
  return custom(std::move(name), std::move(value_name), store, std::move(help));
}

Flag& Flags::repeated(std::string name, std::string value_name, std::vector<std::string>& target,
                      std::string help) {
  const auto store = [&target](const std::string& value) -> tl::expected<void, std::string> {
    target.push_back(value);
    return {};
  };
  Flag& flag = custom(std::move(name), std::move(value_name), store, std::move(help));
  flag.arity = Flag::Arity::kMany;
  return flag;
}

Flag& Flags::choice(std::string name, std::vector<std::string> choices, std::string& target,
                    std::string help) {
  const auto store = [&target, choices](std::size_t index) { target = choices[index]; };
  return choice(std::move(name), std::move(choices), store, std::move(help));
}

Flag& Flags::choice(std::string name, std::vector<std::string> choices,
                    std::function<void(std::size_t)> store, std::string help) {
  std::string listed;
  for (const std::string& choice : choices) {
    listed += (listed.empty() ? "" : "|") + choice;
  }
  const auto parse = [keep = std::move(store), listed, allowed = std::move(choices)](
                         const std::string& value) -> tl::expected<void, std::string> {
    const auto found = std::find(allowed.begin(), allowed.end(), value);
    if (found == allowed.end()) return tl::unexpected("'" + value + "' is not one of " + listed);
    keep(static_cast<std::size_t>(found - allowed.begin()));
    return {};
  };
  return custom(std::move(name), listed, parse, std::move(help));
}

Flag& Flags::number_flag(std::string name, NumberRange range,
                         std::function<void(std::int64_t)> store, std::string help) {
  const auto parse = [range, keep = std::move(store)](const std::string& value) {
    return parse_whole_number(value, range).map(keep);
  };
  Flag& flag = custom(std::move(name), "N", parse, std::move(help));
  flag.is_number = true;
  return flag;
}

Flag& Flags::seconds(std::string name, NumberRange range_ms,
                     std::chrono::steady_clock::duration& target, std::string help) {
  using std::chrono::milliseconds;
  const auto store = [range_ms,
                      &target](const std::string& value) -> tl::expected<void, std::string> {
    const std::optional<double> count = parse_decimal(value, Exponent::kRefused);
    const double count_ms = std::round(count.value_or(0) * 1000);
    const bool is_in_range = count_ms >= static_cast<double>(range_ms.min) &&
                             count_ms <= static_cast<double>(range_ms.max);
    if (!count || !is_in_range) {
      return tl::unexpected("'" + value + "' is not a number of seconds from " +
                            format_seconds(milliseconds(range_ms.min)) + " to " +
                            format_seconds(milliseconds(range_ms.max)));
    }
    target = milliseconds(static_cast<std::int64_t>(count_ms));
    return {};
  };
  Flag& flag = custom(std::move(name), "SECONDS", store, std::move(help));
  flag.is_number = true;
  return flag;
}

}  // namespace phalanx::config
