#include "config/command_line.h"

#include <algorithm>
#include <charconv>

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

Flag& Flags::custom(std::string name, std::string value_name, FlagParser parse, std::string help) {
  flags_.push_back({.name = std::move(name),
                    .value_name = std::move(value_name),
                    .help = std::move(help),
                    .parse = std::move(parse)});
  return flags_.back();
}

Flag& Flags::argument(std::string name, std::string& target, std::string help) {
  Flag& flag = text(std::move(name), "", target, std::move(help));
  flag.required = true;
  return flag;
}

Flag& Flags::toggle(std::string name, bool& target, std::string help) {
  const auto store = [&target](const std::string&) -> tl::expected<void, std::string> {
    target = true;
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
  std::string listed;
  for (const std::string& choice : choices) {
    listed += (listed.empty() ? "" : "|") + choice;
  }
  const auto store = [&target, listed, allowed = std::move(choices)](
                         const std::string& value) -> tl::expected<void, std::string> {
    if (std::find(allowed.begin(), allowed.end(), value) == allowed.end()) {
      return tl::unexpected("'" + value + "' is not one of " + listed);
    }
    target = value;
    return {};
  };
  return custom(std::move(name), listed, store, std::move(help));
}

Flag& Flags::number_flag(std::string name, NumberRange range,
                         std::function<void(std::int64_t)> store, std::string help) {
  const auto parse = [range, keep = std::move(store)](const std::string& value) {
    return parse_whole_number(value, range).map(keep);
  };
  return custom(std::move(name), "N", parse, std::move(help));
}

}  // namespace phalanx::config
