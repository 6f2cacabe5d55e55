#pragma once

#include <filesystem>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "config/reader/diagnostic.h"
#include "config/reader/file_source.h"
#include "config/reader/node.h"
#include "config/reader/value.h"

namespace phalanx::config {

// A TOML file with its includes and overrides, and the problems that its readers found. Read it
// through root(), then call finish(). Do not move it in between.
class Document {
 public:
  static tl::expected<Document, LoadError> load(const std::filesystem::path& path,
                                                const std::vector<std::string>& overrides,
                                                const FileSource& source = read_from_disk);

  // A change through either of these two spoils every Value but root() itself.
  tl::expected<void, LoadError> apply_overrides(const std::vector<std::string>& overrides);
  [[nodiscard]] Node& tree() { return root_; }

  [[nodiscard]] Value root();

  // The warnings; or else every key that no reader asked for, and then the readers' errors. A root
  // cause, such as a list too long to be read, hides all other errors, since they follow from it.
  [[nodiscard]] tl::expected<std::vector<Diagnostic>, LoadError> finish() const;

  // Where a key path, or the longest start of it that is there, was written.
  [[nodiscard]] Location locate(const std::string& key_path);

 private:
  friend class Value;
  explicit Document(Node root) : root_(std::move(root)) {}

  void add_error(Diagnostic error);
  void add_root_cause(Diagnostic error);
  void add_warning(Diagnostic warning);
  [[nodiscard]] bool has_room_for_errors() const;

  Node root_;
  std::vector<Diagnostic> errors_;
  std::vector<Diagnostic> root_causes_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace phalanx::config
