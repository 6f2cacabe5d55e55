#include "protocol/wire/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace phalanx::wire {
namespace {

bool continues_a_character(char byte) { return (byte & 0xc0) == 0x80; }

struct Utf8Character {
  std::size_t bytes = 1;
  bool is_printable = false;
};

Utf8Character first_character(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return {1, lead >= 0x20 && lead != 0x7f};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};
  std::uint32_t code = lead & (0x7fU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if (!continues_a_character(byte)) return {};
    code = code << 6U | static_cast<std::uint32_t>(byte & 0x3f);
  }
  // Anything less has a shorter form, or is a control character.
  constexpr std::array<std::uint32_t, 3> kLeastCode{0xa0, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return {bytes, code >= kLeastCode.at(bytes - 2) && code <= 0x10ffff && !is_surrogate};
}

}  // namespace

std::string_view cut_text(std::string_view text, std::size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes > 0 && continues_a_character(text[max_bytes])) --max_bytes;
  return text.substr(0, max_bytes);
}

std::string printable_text(std::string_view text) {
  std::string printable;
  while (!text.empty()) {
    const Utf8Character character = first_character(text);
    printable += character.is_printable ? text.substr(0, character.bytes) : "?";
    text.remove_prefix(character.bytes);
  }
  return printable;
}

std::string printable_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\t'; }, ' ');
  return printable_text(line);
}

}  // namespace phalanx::wire
