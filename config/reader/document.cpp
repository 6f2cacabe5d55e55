#include "config/reader/document.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "config/reader/includes.h"
#include "config/reader/key_path.h"
#include "config/reader/overrides.h"
#include "config/reader/suggestion.h"

namespace phalanx::config {
namespace {

constexpr std::size_t kMaxDiagnostics = 20;

// Keeps one more than is shown, to tell that the list was cut.
void add_diagnostic(Diagnostic diagnostic, std::vector<Diagnostic>& list) {
  const auto same_key = [&](const Diagnostic& other) { return other.key == diagnostic.key; };
  if (list.size() <= kMaxDiagnostics && std::none_of(list.begin(), list.end(), same_key)) {
    list.push_back(std::move(diagnostic));
  }
}

std::vector<Diagnostic> with_cut_marked(std::vector<Diagnostic> list) {
  if (list.size() > kMaxDiagnostics) {
    list.back() = {{list.back().where.file}, "", "and more, which are not shown"};
  }
  return list;
}

void find_unknown_keys(const Node& node, const std::string& path, std::vector<Diagnostic>& errors) {
  if (!node.opened) return;
  for (std::size_t i = 0; i < node.children.size() && errors.size() <= kMaxDiagnostics; ++i) {
    const Node& child = node.children[i];
    if (node.kind == Node::Kind::kArray) {
      find_unknown_keys(child, path_to_item(path, i), errors);
    } else if (child.known) {
      find_unknown_keys(child, path_to_key(path, child.key), errors);
    } else {
      errors.push_back({child.location(), path_to_key(path, child.key),
                        "unknown key" + suggestion_for(child.key, node.asked_keys)});
    }
  }
}

}  // namespace

tl::expected<Document, LoadError> Document::load(const std::filesystem::path& path,
                                                 const std::vector<std::string>& overrides,
                                                 const FileSource& source) {
  auto root = read_with_includes(path, source);
  if (!root) return tl::unexpected(root.error());
  Document document(std::move(*root));
  if (const auto applied = document.apply_overrides(overrides); !applied) {
    return tl::unexpected(applied.error());
  }
  return document;
}

tl::expected<void, LoadError> Document::apply_overrides(const std::vector<std::string>& overrides) {
  for (const std::string& assignment : overrides) {
    const auto applied = apply_override(assignment, root_);
    if (!applied) return tl::unexpected(LoadError{{applied.error()}});
  }
  return {};
}

Value Document::root() { return {*this, &root_, root_, "", ""}; }

tl::expected<std::vector<Diagnostic>, LoadError> Document::finish() const {
  if (!root_causes_.empty()) return tl::unexpected(LoadError{with_cut_marked(root_causes_)});
  std::vector<Diagnostic> errors;
  find_unknown_keys(root_, "", errors);
  for (const Diagnostic& error : errors_) add_diagnostic(error, errors);
  if (errors.empty()) return with_cut_marked(warnings_);
  return tl::unexpected(LoadError{with_cut_marked(std::move(errors))});
}

Location Document::locate(const std::string& key_path) {
  Node* place = &root_;
  for (const std::string& part : split_key_path(key_path).value_or(std::vector<std::string>{})) {
    Node* next = step_into(*place, part);
    if (next == nullptr) break;
    place = next;
  }
  return place->location();
}

void Document::add_error(Diagnostic error) { add_diagnostic(std::move(error), errors_); }

void Document::add_root_cause(Diagnostic error) { add_diagnostic(std::move(error), root_causes_); }

bool Document::has_room_for_errors() const { return errors_.size() <= kMaxDiagnostics; }

void Document::add_warning(Diagnostic warning) { add_diagnostic(std::move(warning), warnings_); }

}  // namespace phalanx::config
