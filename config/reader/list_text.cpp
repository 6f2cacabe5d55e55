#include "config/reader/list_text.h"

namespace phalanx::config {

std::string trimmed(std::string_view text) {
  constexpr const char* kWhiteSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kWhiteSpace);
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(kWhiteSpace) + 1 - first));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> items(1);
  int depth = 0;
  char quote = 0;
  bool escaped = false;
  for (const char letter : list) {
    if (quote != 0) {
      if (letter == quote && !escaped) quote = 0;
      escaped = quote == '"' && letter == '\\' && !escaped;
    } else if (letter == '"' || letter == '\'') {
      // An apostrophe inside bare text opens nothing.
      const std::string before = trimmed(items.back());
      if (depth > 0 || before.empty() || before.ends_with('=')) quote = letter;
    } else if (letter == ',' && depth == 0) {
      items.emplace_back();
      continue;
    } else {
      depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
    }
    items.back() += letter;
  }
  for (std::string& item : items) item = trimmed(item);
  return items;
}

}  // namespace phalanx::config
