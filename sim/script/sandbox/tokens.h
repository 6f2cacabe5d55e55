#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace phalanx::sim::script {

struct Token {
  std::string_view text;  // within the source
  int line = 1;
};

// The names, numbers and symbols of a source that Lua has compiled, without its strings and
// comments. Of the symbols with several characters, only "..", "..." and "==" are kept whole.
std::vector<Token> tokens_of(std::string_view source);

// The first of these lines that seems to assign to the variable, or else 0. It is for messages.
int line_of_assignment(std::string_view source, std::string_view name, int first_line,
                       int last_line);

}  // namespace phalanx::sim::script
