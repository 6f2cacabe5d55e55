#include "sim/script/sandbox/tokens.h"

#include <algorithm>

namespace phalanx::sim::script {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_in_name(char letter) {
  return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

// Each of these gives the length of what starts the text.

// [[like this]] or [==[this]==], or else 0.
std::size_t long_bracket_bytes(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const std::size_t second = text.find_first_not_of('=', 1);
  if (second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closing = ']' + std::string(second - 1, '=') + ']';
  return std::min(text.find(closing, second), text.size()) + closing.size();
}

std::size_t quoted_bytes(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
  return end + 1;
}

// A space, a string or a comment, or else 0.
std::size_t skipped_bytes(std::string_view text) {
  if (text.starts_with("--")) {
    const std::size_t bracket = long_bracket_bytes(text.substr(2));
    return bracket > 0 ? 2 + bracket : text.find_first_of("\r\n");
  }
  if (text[0] == '"' || text[0] == '\'') return quoted_bytes(text);
  return static_cast<unsigned char>(text[0]) <= ' ' ? 1 : long_bracket_bytes(text);
}

std::size_t token_bytes(std::string_view text) {
  for (const std::string_view symbol : {"...", "..", "=="}) {
    if (text.starts_with(symbol)) return symbol.size();
  }
  const bool is_number = is_digit(text[0]);
  std::size_t end = 0;
  while (end < text.size() && (is_in_name(text[end]) || (is_number && text[end] == '.'))) ++end;
  return std::max<std::size_t>(end, 1);
}

}  // namespace

std::vector<Token> tokens_of(std::string_view source) {
  std::vector<Token> tokens;
  for (int line = 1; !source.empty();) {
    const std::size_t skipped = skipped_bytes(source);
    const std::string_view text = source.substr(0, skipped > 0 ? skipped : token_bytes(source));
    if (skipped == 0) tokens.push_back({text, line});
    line += static_cast<int>(std::count(text.begin(), text.end(), '\n'));
    source.remove_prefix(text.size());
  }
  return tokens;
}

int line_of_assignment(std::string_view source, std::string_view name, int first_line,
                       int last_line) {
  const std::vector<Token> tokens = tokens_of(source);
  const auto text_at = [&](std::size_t index) {
    return index < tokens.size() ? tokens[index].text : "";
  };
  constexpr std::size_t kMostOtherTargets = 16;
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    if (token.text != name || token.line < first_line || token.line > last_line) continue;
    const std::string_view before = text_at(index - 1);
    if (before == "." || before == "{" || before == "local") continue;
    std::size_t after = index + 1;
    while (text_at(after) == "," && after < index + 2 * kMostOtherTargets) after += 2;
    if (text_at(after) == "=") return token.line;
  }
  return 0;
}

}  // namespace phalanx::sim::script
