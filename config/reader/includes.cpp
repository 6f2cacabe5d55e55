#include "config/reader/includes.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "config/reader/toml_parser.h"

namespace phalanx::config {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxIncludes = 256;
constexpr std::size_t kMaxIncludeDepth = 16;

bool is_list_of_tables(const Node& node) {
  return node.kind == Node::Kind::kArray && !node.children.empty() &&
         node.children.front().kind == Node::Kind::kTable;
}

void lay_over(Node& base, Node top) {
  if (base.kind == Node::Kind::kTable && top.kind == Node::Kind::kTable) {
    // An error about the table as a whole belongs where most of it is written.
    if (top.children.size() >= base.children.size()) {
      base.file = top.file;
      base.line = top.line;
    }
    for (Node& child : top.children) {
      if (Node* existing = base.find(child.key)) {
        lay_over(*existing, std::move(child));
      } else {
        base.children.push_back(std::move(child));
      }
    }
  } else if (is_list_of_tables(base) && is_list_of_tables(top)) {
    std::move(top.children.begin(), top.children.end(), std::back_inserter(base.children));
  } else {
    base = std::move(top);
  }
}

// Removes the `include` key, and returns its one value or its list of them.
std::vector<Node> take_includes(Node& root) {
  Node* include = root.find("include");
  if (include == nullptr) return {};
  std::vector<Node> names =
      include->kind == Node::Kind::kArray ? include->children : std::vector<Node>{*include};
  std::erase_if(root.children, [](const Node& child) { return child.key == "include"; });
  return names;
}

class IncludeWalk {
 public:
  explicit IncludeWalk(const FileSource& source) : source_(source) {}

  tl::expected<Node, LoadError> read(const fs::path& path) {
    const auto file = source_(path, kMaxDocumentBytes);
    if (!file) {
      return tl::unexpected(
          LoadError{{{{path.generic_string()}, "", file.error().cause}}, file.error().io_failure});
    }
    if (auto added = add_file(path, *file); !added) return tl::unexpected(added.error());
    merged_.file = std::make_shared<const std::string>(path.generic_string());
    return std::move(merged_);
  }

 private:
  using Result = tl::expected<void, LoadError>;

  static Result refusal(const Node& name, std::string cause, bool io_failure = false) {
    return tl::unexpected(LoadError{{{name.location(), "include", std::move(cause)}}, io_failure});
  }

  Result add_file(const fs::path& path, const SourceFile& file) {
    const std::string name = path.generic_string();
    bytes_ += file.text.size();
    if (bytes_ > kMaxDocumentBytes) {
      const std::string limit = std::to_string(kMaxDocumentBytes >> 20);
      return tl::unexpected(LoadError{{{{name}, "", "more than " + limit + " MiB of text"}}});
    }
    auto root = parse_toml(file.text, name);
    if (!root) return tl::unexpected(LoadError{{root.error()}});

    seen_.insert(file.identity);
    open_.emplace_back(file.identity, name);
    for (const Node& included : take_includes(*root)) {
      if (Result added = add_included(path.parent_path(), included); !added) return added;
    }
    open_.pop_back();
    lay_over(merged_, std::move(*root));
    return {};
  }

  Result add_included(const fs::path& folder, const Node& name) {
    if (name.kind != Node::Kind::kText || name.text.find('\0') != std::string::npos) {
      return refusal(name, "expected a file name in quotes, or a list of them");
    }
    if (++includes_ > kMaxIncludes) {
      return refusal(name, "more than " + std::to_string(kMaxIncludes) + " includes");
    }
    const fs::path path = path_from(folder, name.text);
    const auto file = source_(path, kMaxDocumentBytes);
    if (!file) {
      return refusal(name, path.generic_string() + ": " + file.error().cause,
                     file.error().io_failure);
    }
    if (const auto cycle = cycle_back_to(file->identity)) return refusal(name, *cycle);
    if (open_.size() > kMaxIncludeDepth) {
      return refusal(name, "nested more than " + std::to_string(kMaxIncludeDepth) + " deep");
    }
    return seen_.contains(file->identity) ? Result{} : add_file(path, *file);
  }

  [[nodiscard]] std::optional<std::string> cycle_back_to(const std::string& identity) const {
    const auto first = std::find_if(open_.begin(), open_.end(),
                                    [&](const auto& file) { return file.first == identity; });
    if (first == open_.end()) return std::nullopt;
    std::string cycle = "a cycle: ";
    for (auto file = first; file != open_.end(); ++file) cycle += file->second + " -> ";
    return cycle + first->second;
  }

  const FileSource& source_;
  Node merged_;
  std::vector<std::pair<std::string, std::string>> open_;  // identity and name, outermost first
  std::set<std::string> seen_;
  std::size_t includes_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

tl::expected<Node, LoadError> read_with_includes(const fs::path& path, const FileSource& source) {
  return IncludeWalk(source).read(path);
}

}  // namespace phalanx::config
