#include "config/reader/overrides.h"

#include <algorithm>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "config/reader/key_path.h"
#include "config/reader/list_text.h"
#include "config/reader/toml_parser.h"

namespace phalanx::config {
namespace {

void forget_lines(Node& node) {
  node.line = 0;
  for (Node& child : node.children) forget_lines(child);
}

// A shell eats quotes, so what is not a TOML value is taken as text.
tl::expected<Node, std::string> parse_override_value(const std::string& text,
                                                     const std::string& source) {
  const bool delimited = text.find_first_of("[{\"'") == 0;
  auto parsed = parse_toml("value = " + text, source);
  if (!parsed && !delimited) parsed = parse_toml("value = '''" + text + "'''", source);
  if (!parsed) return tl::unexpected(parsed.error().cause);
  if (parsed->children.size() != 1) return tl::unexpected(std::string("expected one value"));

  Node value = std::move(parsed->children.front());
  forget_lines(value);
  if (!delimited) {
    value.also_text = true;
    value.text = text;
  }
  return value;
}

// Adds an empty table, which becomes an array if the next part is an index.
tl::expected<Node*, std::string> add_part(Node& parent, const std::string& part,
                                          const std::shared_ptr<const std::string>& source) {
  if (parent.kind == Node::Kind::kArray) {
    const std::string count = std::to_string(parent.children.size());
    if (part != count) {
      return tl::unexpected("there is no item " + quoted_text(part) + ": the list has " + count +
                            ", counted from 0");
    }
    return &parent.children.emplace_back(Node{.file = source});
  }
  if (parent.kind != Node::Kind::kTable) {
    return tl::unexpected("a single value has no part " + quoted_text(part));
  }
  return &parent.children.emplace_back(Node{.key = part, .file = source});
}

tl::expected<Node*, std::string> reach_place(Node& root, const std::vector<std::string>& parts,
                                             const std::shared_ptr<const std::string>& source) {
  Node* place = &root;
  bool just_made = false;
  for (const std::string& part : parts) {
    const bool is_index = part.find_first_not_of("0123456789") == std::string::npos;
    if (just_made && is_index) place->kind = Node::Kind::kArray;
    Node* existing = step_into(*place, part);
    just_made = existing == nullptr;
    const auto next = just_made ? add_part(*place, part, source) : existing;
    if (!next) return next;
    place = *next;
  }
  return place;
}

}  // namespace

tl::expected<void, Diagnostic> apply_override(const std::string& assignment, Node& root) {
  const std::string source = "--set " + assignment;
  const std::size_t equals = assignment.find('=');
  const std::string key = trimmed(std::string_view(assignment).substr(0, equals));
  const auto parts = split_key_path(key);
  if (equals == std::string::npos || !parts) {
    return tl::unexpected(Diagnostic{{source}, "", "expected KEY=VALUE, as in grid.block_cells=4"});
  }

  auto value = parse_override_value(trimmed(assignment.substr(equals + 1)), source);
  if (!value) return tl::unexpected(Diagnostic{{source}, key, value.error()});
  const auto place = reach_place(root, *parts, value->file);
  if (!place) return tl::unexpected(Diagnostic{{source}, key, place.error()});
  value->key = (*place)->key;
  **place = std::move(*value);
  return {};
}

}  // namespace phalanx::config
