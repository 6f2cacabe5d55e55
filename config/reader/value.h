#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/reader/diagnostic.h"
#include "config/reader/name_list.h"

namespace phalanx::config {

class Document;
struct Node;

// Turns a user's number into an integer: times `multiplier`, over `divisor`, to the nearest.
struct Scale {
  std::int64_t multiplier = 1;
  std::int64_t divisor = 1;

  // Saturates far beyond every bound.
  [[nodiscard]] std::int64_t apply(double number) const;
};

// A strict view of one place in a Document, which must outlive it.
//
// A Value may be absent, and so is everything below an absent one. Each reader returns nothing for
// an absent value. For a wrong one it also records an error in the Document, so code reads straight
// through and checks once at the end:
//
//   const auto port = root["http"]["port"].integer(0, 65535).value_or(8080);
//
// Asking for a key makes it known. The Document refuses every key that nobody asked for.
class Value {
 public:
  [[nodiscard]] bool present() const { return node_ != nullptr; }
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_table() const;
  [[nodiscard]] bool is_array() const;
  // The last part of the path: for one of entries(), its name.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] const std::string& path() const { return path_; }

  // Records an error if this key is missing from a table that is there.
  [[nodiscard]] Value required() const;
  [[nodiscard]] Value required_if(bool needed) const { return needed ? required() : *this; }
  void require_if(bool needed) const { static_cast<void>(required_if(needed)); }

  [[nodiscard]] Value operator[](std::string_view key) const;
  // For a table that may have no key to ask for; operator[] does this by itself.
  void expect_table() const;
  // A table whose keys the user chooses, in file order.
  [[nodiscard]] std::vector<Value> entries(std::size_t max_count) const;
  [[nodiscard]] std::vector<Value> items(std::size_t max_count) const;
  // An array of exactly `count` items. Always returns that many, which are absent after an error.
  [[nodiscard]] std::vector<Value> tuple(std::size_t count) const;

  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] std::optional<std::string> text(std::size_t max_bytes) const;
  // Text that may have line breaks and tabs.
  [[nodiscard]] std::optional<std::string> lines() const;
  // The name of a file. It starts at the folder of the file that has this value; for an override,
  // that is the document's own.
  [[nodiscard]] std::optional<std::filesystem::path> file_path() const;
  // That folder, for a value that is present.
  [[nodiscard]] std::filesystem::path folder() const;
  // The index of the text among `names`.
  [[nodiscard]] std::optional<std::size_t> choice(const std::vector<std::string>& names) const;
  [[nodiscard]] std::optional<std::size_t> choice(const NameList& names) const;
  // 40 or 40.0, but not 40.5. All bounds are inclusive.
  [[nodiscard]] std::optional<std::int64_t> integer(std::int64_t min, std::int64_t max) const;
  // Any finite number. Only for settings that never reach the simulation.
  [[nodiscard]] std::optional<double> number(double min, double max) const;
  // The number times `multiplier` over `divisor`, to the nearest integer. `min` and `max` bound
  // that result; an error states them in the user's unit. Where `min` is not negative, a number
  // above 0 never becomes 0.
  [[nodiscard]] std::optional<std::int64_t> scaled(std::int64_t multiplier, std::int64_t divisor,
                                                   std::int64_t min, std::int64_t max) const;

  // Records a problem at this value's line, or at its table's if it is absent.
  void fail(std::string cause) const;
  void warn(std::string cause) const;
  // If an error was recorded for this value, it is the only one shown: the rest follow from it.
  void treat_error_as_root_cause() const;

 private:
  friend class Document;
  Value(Document& document, Node* node, const Node& anchor, std::string key, std::string path);

  [[nodiscard]] Value item(Node* node, std::size_t index) const;
  [[nodiscard]] std::optional<double> finite_number() const;
  void fail_count(std::string_view of_what, std::size_t max_count) const;
  void fail_type(std::string_view expected) const;
  void fail_bounds(const std::string& min, const std::string& max) const;

  Document* document_;
  Node* node_;
  const Node* anchor_;  // node_, or its nearest ancestor that is present
  std::string key_;
  std::string path_;
  bool table_present_ = false;
};

}  // namespace phalanx::config
