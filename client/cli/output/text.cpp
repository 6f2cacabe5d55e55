#include "client/cli/output/text.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "config/reader/diagnostic.h"
#include "protocol/replay/hash_log.h"

namespace phalanx::cli {
namespace {

std::size_t letters_in(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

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

std::string with_commas(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3;) digits.insert(end -= 3, 1, ',');
  return digits;
}

std::string clock_time(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  return std::to_string(whole / 60) + (whole % 60 < 10 ? ":0" : ":") + std::to_string(whole % 60);
}

std::vector<std::string> aligned_lines(const TextTable& table) {
  std::vector<std::string> lines(table.size());
  for (std::size_t column = 0; column < table.front().size(); ++column) {
    std::size_t width = 0;
    for (const auto& cells : table) width = std::max(width, letters_in(cells[column]));
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string& cell = table[line][column];
      lines[line] += std::string(width - letters_in(cell) + (column > 0 ? 2 : 0), ' ') + cell;
    }
  }
  return lines;
}

std::string describe(sim::TickHashes hashes) {
  return "state " + replay::format_hash(hashes.state) + ", grid " +
         replay::format_hash(hashes.grid);
}

}  // namespace phalanx::cli
