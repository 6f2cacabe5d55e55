#include "client/cli/output/csv.h"

namespace phalanx::cli {
namespace {

// Looking past apostrophes lets a reader tell the one that guards from those of the text.
bool starts_like_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  if (first == std::string_view::npos || text.find_first_of("=+-@\t\r") != first) return false;
  const bool negative_number = text[first] == '-' && text.size() > first + 1 &&
                               text.find_first_not_of("0123456789.", first + 1) == text.npos;
  return !negative_number;
}

}  // namespace

std::string csv_text(std::string_view text) {
  const bool formula = starts_like_a_formula(text);
  // Some spreadsheets split at semicolons too, and the rest would be a cell without a guard.
  if (!formula && text.find_first_of(",;\"\t\r\n") == text.npos) return std::string(text);
  std::string quoted = formula ? "\"'" : "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::optional<std::vector<std::string>> split_csv_line(std::string_view line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t index = 0; index < line.size(); ++index) {
    const char letter = line[index];
    if (quoted && line.substr(index, 2) == "\"\"") {
      cells.back() += line[index++];
    } else if (letter == '"') {
      quoted = !quoted;
    } else if (letter == ',' && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
  }
  if (quoted) return std::nullopt;
  for (std::string& cell : cells) {
    if (cell.starts_with('\'') && starts_like_a_formula(cell)) cell.erase(0, 1);
  }
  return cells;
}

}  // namespace phalanx::cli
