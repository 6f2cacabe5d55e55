#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace phalanx::config {

struct Location {
  std::string file;        // or "--set KEY=VALUE", for a value from the command line
  std::uint32_t line = 0;  // 0 when there is none
};

// One thing that is wrong with a file, or worth a warning.
struct Diagnostic {
  Location where;
  std::string key;  // as in "regiments[2].order.kind"; empty when it is about the whole file
  std::string cause;
};

// "FILE:LINE: KEY: CAUSE", on one line whatever the parts hold.
std::string to_string(const Diagnostic& diagnostic);

struct LoadError {
  std::vector<Diagnostic> errors;  // never empty
  bool io_failure = false;         // the file is there but could not be read
};

// One line an error, without a final newline.
std::string to_string(const LoadError& error);

// A user's text in quotes, cut short if it is long.
std::string quoted_text(std::string_view text);

constexpr bool is_control_character(char byte) {
  return static_cast<unsigned char>(byte) < 0x20 || byte == 0x7f;
}

}  // namespace phalanx::config
