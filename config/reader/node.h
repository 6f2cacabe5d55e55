#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "config/reader/diagnostic.h"

namespace phalanx::config {

// One value of a parsed file. Unlike the parser's own tree, this one keeps keys in file order, lets
// each value come from a different file, and remembers what readers asked of it.
struct Node {
  enum class Kind : std::uint8_t { kTable, kArray, kBoolean, kInteger, kDecimal, kText, kDate };

  Kind kind = Kind::kTable;
  std::string key;  // in its table
  std::shared_ptr<const std::string> file;
  std::uint32_t line = 0;

  std::vector<Node> children;
  std::int64_t integer = 0;  // or a boolean
  double decimal = 0;
  std::string text;
  bool also_text = false;  // `--set name=7` is a number or a text, whichever the reader wants

  bool known = false;   // a reader asked for it
  bool opened = false;  // a reader looked inside
  std::vector<std::string> asked_keys;

  [[nodiscard]] Location location() const { return {*file, line}; }

  [[nodiscard]] Node* find(std::string_view child_key) {
    for (Node& child : children) {
      if (child.key == child_key) return &child;
    }
    return nullptr;
  }
};

}  // namespace phalanx::config
