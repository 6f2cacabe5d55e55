#include "client/cli/output/text.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "config/reader/diagnostic.h"
#include "protocol/replay/hash_log.h"

namespace phalanx::cli {

std::string printable(std::string_view text, std::string_view kept) {
  std::string result(text);
  const auto is_harmful = [kept](char byte) {
    return config::is_control_character(byte) && kept.find(byte) == std::string_view::npos;
  };
  std::replace_if(result.begin(), result.end(), is_harmful, '?');
  return result;
}

std::string with_decimals(double number, int decimals) {
  std::array<char, 64> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                     std::chars_format::fixed, decimals);
  return {digits.data(), written.ptr};
}

std::string describe(sim::TickHashes hashes) {
  return "state " + replay::format_hash(hashes.state) + ", grid " +
         replay::format_hash(hashes.grid);
}

}  // namespace phalanx::cli
