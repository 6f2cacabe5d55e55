#include "config/reader/key_path.h"

#include <algorithm>
#include <charconv>

namespace phalanx::config {
namespace {

constexpr std::size_t kMaxPathParts = 32;

bool fits_a_bare_key(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '-';
}

// Removes the first part from the front of `path`.
std::optional<std::string> take_part(std::string_view& path) {
  const bool enclosed = path.starts_with('"') || path.starts_with('[');
  const std::size_t start = enclosed ? 1 : 0;
  const std::size_t end = enclosed ? path.find(path[0] == '"' ? '"' : ']', 1)
                                   : std::min(path.find_first_of(".["), path.size());
  if (end == std::string_view::npos || end == start) return std::nullopt;
  std::string part(path.substr(start, end - start));
  path.remove_prefix(end + start);
  return part;
}

}  // namespace

std::string path_to_key(const std::string& parent, std::string_view key) {
  const bool bare =
      !key.empty() && key.size() <= 128 && std::all_of(key.begin(), key.end(), fits_a_bare_key);
  return (parent.empty() ? "" : parent + ".") + (bare ? std::string(key) : quoted_text(key));
}

std::string path_to_item(const std::string& parent, std::size_t index) {
  return parent + "[" + std::to_string(index) + "]";
}

std::optional<std::vector<std::string>> split_key_path(std::string_view path) {
  std::vector<std::string> parts;
  while (parts.size() < kMaxPathParts) {
    const auto part = take_part(path);
    if (!part) break;
    parts.push_back(*part);
    if (path.empty()) return parts;
    if (path.starts_with('.')) path.remove_prefix(1);
  }
  return std::nullopt;
}

Node* step_into(Node& parent, const std::string& part) {
  if (parent.kind != Node::Kind::kArray) return parent.find(part);

  std::size_t index = 0;
  const char* const end = part.data() + part.size();
  const auto parsed = std::from_chars(part.data(), end, index);
  if (parsed.ec == std::errc{} && parsed.ptr == end) {
    return index < parent.children.size() ? &parent.children[index] : nullptr;
  }
  for (Node& item : parent.children) {
    const Node* name = item.find("name");
    if (name != nullptr && name->text == part) return &item;
  }
  return nullptr;
}

}  // namespace phalanx::config
