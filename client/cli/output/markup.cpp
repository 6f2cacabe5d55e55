#include "client/cli/output/markup.h"

#include "client/cli/output/json.h"
#include "client/cli/output/text.h"

namespace phalanx::cli {

std::string escaped(const std::string& text) {
  std::string result;
  for (const char letter : printable(valid_utf8(text), "\n")) {
    const bool markup = letter == '<' || letter == '>' || letter == '&' || letter == '"';
    result += markup ? "&#" + std::to_string(letter) + ";" : std::string(1, letter);
  }
  return result;
}

std::string attribute(const std::string& name, const std::string& value) {
  return " " + name + "=\"" + escaped(value) + "\"";
}

std::string element(const std::string& tag, const std::string& attributes,
                    const std::string& content) {
  return "<" + tag + attributes + ">" + content + "</" + tag + ">";
}

}  // namespace phalanx::cli
