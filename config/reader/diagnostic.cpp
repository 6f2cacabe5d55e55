#include "config/reader/diagnostic.h"

#include <cstddef>

namespace phalanx::config {
namespace {

constexpr std::size_t kMaxQuotedBytes = 60;

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

// A key or a file name may hold a newline or a terminal's escape code.
std::string with_controls_escaped(std::string_view text) {
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  std::string escaped;
  for (const char byte : text) {
    if (is_control_character(byte)) {
      escaped += {'\\', 'x', kHexDigits[byte >> 4], kHexDigits[byte & 0xf]};
    } else {
      escaped += byte;
    }
  }
  return escaped;
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  std::string line = diagnostic.where.file;
  if (diagnostic.where.line != 0) line += ":" + std::to_string(diagnostic.where.line);
  if (!diagnostic.key.empty()) line += ": " + diagnostic.key;
  return with_controls_escaped(line + ": " + diagnostic.cause);
}

std::string to_string(const LoadError& error) {
  std::string lines;
  for (const Diagnostic& diagnostic : error.errors) {
    if (!lines.empty()) lines += '\n';
    lines += to_string(diagnostic);
  }
  return lines;
}

std::string quoted_text(std::string_view text) {
  if (text.size() <= kMaxQuotedBytes) return '"' + std::string(text) + '"';
  std::size_t cut = kMaxQuotedBytes;
  while (cut > 0 && continues_a_character(text[cut])) --cut;
  return '"' + std::string(text.substr(0, cut)) + "...\"";
}

}  // namespace phalanx::config
