#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace phalanx::wire {

// At most that many bytes, and no part of a character.
std::string_view cut_text(std::string_view text, std::size_t max_bytes);

// A client's text, fit to pass on: '?' stands for each control character, and for each byte that
// is not UTF-8.
std::string printable_text(std::string_view text);
// The same for a script's text, whose line breaks and tabs become spaces.
std::string printable_line(std::string_view text);

}  // namespace phalanx::wire
