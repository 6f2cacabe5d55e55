#include "config/reader/value.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "config/reader/document.h"
#include "config/reader/key_path.h"
#include "config/reader/node.h"
#include "config/reader/suggestion.h"

namespace phalanx::config {
namespace {

using Kind = Node::Kind;

// Up to here a double holds every whole number.
constexpr double kLargestExactWhole = 9'007'199'254'740'992.0;

std::string decimal_text(double number) {
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                     std::chars_format::general, 10);
  return {digits.data(), written.ptr};
}

std::string description_of(const Node& node) {
  switch (node.kind) {
    case Kind::kTable:
      return "a table";
    case Kind::kArray:
      return "a list of " + std::to_string(node.children.size());
    case Kind::kBoolean:
      return node.integer != 0 ? "true" : "false";
    case Kind::kInteger:
      return std::to_string(node.integer);
    case Kind::kDecimal:
      return decimal_text(node.decimal);
    case Kind::kText:
      return "the text " + quoted_text(node.text);
    case Kind::kDate:
      break;
  }
  return "a date or time";
}

}  // namespace

// One product and one quotient, each correctly rounded under IEEE 754, and no sum for a compiler to
// fuse with them: the result is the same everywhere.
std::int64_t Scale::apply(double number) const {
  const double exact = number * static_cast<double>(multiplier) / static_cast<double>(divisor);
  return std::llround(std::clamp(exact, -kLargestExactWhole, kLargestExactWhole));
}

Value::Value(Document& document, Node* node, const Node& anchor, std::string key, std::string path)
    : document_(&document),
      node_(node),
      anchor_(node != nullptr ? node : &anchor),
      key_(std::move(key)),
      path_(std::move(path)) {}

bool Value::is_text() const { return present() && node_->kind == Kind::kText; }
bool Value::is_table() const { return present() && node_->kind == Kind::kTable; }
bool Value::is_array() const { return present() && node_->kind == Kind::kArray; }

Value Value::required() const {
  if (!present() && table_present_) fail("this key is required");
  return *this;
}

Value Value::operator[](std::string_view key) const {
  Node* child = nullptr;
  expect_table();
  if (is_table()) {
    auto& asked = node_->asked_keys;
    if (std::find(asked.begin(), asked.end(), key) == asked.end()) asked.emplace_back(key);
    child = node_->find(key);
    if (child != nullptr) child->known = true;
  }
  Value value(*document_, child, *anchor_, std::string(key), path_to_key(path_, key));
  value.table_present_ = is_table();
  return value;
}

std::vector<Value> Value::entries(std::size_t max_count) const {
  std::vector<Value> values;
  expect_table();
  if (!is_table()) return values;
  if (node_->children.size() > max_count) {
    fail_count("entries", max_count);
  } else {
    for (const Node& child : node_->children) values.push_back((*this)[child.key]);
  }
  return values;
}

std::vector<Value> Value::items(std::size_t max_count) const {
  std::vector<Value> values;
  if (!is_array()) {
    fail_type(is_table() ? "a list, whose items each start with [[" + path_ + "]]" : "a list");
  } else if (node_->children.size() > max_count) {
    fail_count("items", max_count);
  } else {
    node_->opened = true;
    for (Node& child : node_->children) values.push_back(item(&child, values.size()));
  }
  return values;
}

std::vector<Value> Value::tuple(std::size_t count) const {
  if (is_array() && node_->children.size() == count) return items(count);
  fail_type("a list of " + std::to_string(count));
  std::vector<Value> absent;
  while (absent.size() < count) absent.push_back(item(nullptr, absent.size()));
  return absent;
}

std::optional<bool> Value::boolean() const {
  if (present() && node_->kind == Kind::kBoolean) return node_->integer != 0;
  fail_type("true or false");
  return std::nullopt;
}

std::optional<std::string> Value::text(std::size_t max_bytes) const {
  if (!present()) return std::nullopt;
  const std::string& text = node_->text;
  if (!is_text() && !node_->also_text) {
    fail_type("text in quotes");
  } else if (text.size() > max_bytes) {
    fail("is " + std::to_string(text.size()) + " bytes long; the limit is " +
         std::to_string(max_bytes));
  } else if (std::any_of(text.begin(), text.end(), is_control_character)) {
    fail("holds a control character");
  } else {
    return text;
  }
  return std::nullopt;
}

std::optional<std::string> Value::lines() const {
  return is_text() ? node_->text : text(kMaxDocumentBytes);
}

std::optional<std::filesystem::path> Value::file_path() const {
  constexpr std::size_t kMaxPathBytes = 4'096;
  const auto name = text(kMaxPathBytes);
  if (!name) return std::nullopt;
  return path_from(folder(), *name);
}

std::filesystem::path Value::folder() const {
  const Node& written = node_->line != 0 ? *node_ : document_->root_;
  return std::filesystem::path(*written.file).parent_path();
}

std::optional<std::size_t> Value::choice(const std::vector<std::string>& names) const {
  const auto name = text(kMaxDocumentBytes);
  if (!name) return std::nullopt;
  const auto found = std::find(names.begin(), names.end(), *name);
  if (found != names.end() && !name->empty()) return found - names.begin();
  const std::string advice = suggestion_for(*name, names);
  fail(quoted_text(*name) + " is not known" + (advice.empty() ? "; none is defined" : advice));
  return std::nullopt;
}

std::optional<std::size_t> Value::choice(const NameList& names) const {
  const auto name = text(kMaxDocumentBytes);
  if (!name) return std::nullopt;
  const std::optional<std::size_t> found = names.find(*name);
  // Advice takes a search of the whole list, which is wasted on an error that is not shown.
  return found || !document_->has_room_for_errors() ? found : choice(names.all());
}

std::optional<std::int64_t> Value::integer(std::int64_t min, std::int64_t max) const {
  const auto number = finite_number();
  if (!number) return std::nullopt;
  if (*number != std::floor(*number)) {
    fail_type("a whole number");
    return std::nullopt;
  }
  const bool is_integer = node_->kind == Kind::kInteger;
  const std::int64_t whole = is_integer ? node_->integer : Scale{}.apply(*number);
  const bool exact = is_integer || std::abs(*number) < kLargestExactWhole;
  if (exact && whole >= min && whole <= max) return whole;
  fail_bounds(std::to_string(min), std::to_string(max));
  return std::nullopt;
}

std::optional<double> Value::number(double min, double max) const {
  const auto number = finite_number();
  if (!number || (*number >= min && *number <= max)) return number;
  fail_bounds(decimal_text(min), decimal_text(max));
  return std::nullopt;
}

std::optional<std::int64_t> Value::scaled(std::int64_t multiplier, std::int64_t divisor,
                                          std::int64_t min, std::int64_t max) const {
  const auto number = finite_number();
  if (!number) return std::nullopt;
  std::int64_t result = Scale{multiplier, divisor}.apply(*number);
  if (result == 0 && *number != 0 && min >= 0) result = *number > 0 ? 1 : -1;
  if (result >= min && result <= max) return result;
  const auto in_users_unit = [&](std::int64_t bound) {
    return decimal_text(static_cast<double>(bound) * static_cast<double>(divisor) /
                        static_cast<double>(multiplier));
  };
  fail_bounds(in_users_unit(min), in_users_unit(max));
  return std::nullopt;
}

void Value::fail(std::string cause) const {
  document_->add_error({anchor_->location(), path_, std::move(cause)});
}

void Value::warn(std::string cause) const {
  document_->add_warning({anchor_->location(), path_, std::move(cause)});
}

void Value::treat_error_as_root_cause() const {
  for (const Diagnostic& error : document_->errors_) {
    if (error.key == path_) document_->add_root_cause(error);
  }
}

Value Value::item(Node* node, std::size_t index) const {
  return {*document_, node, *anchor_, key_, path_to_item(path_, index)};
}

void Value::expect_table() const {
  if (is_table()) {
    node_->opened = true;
  } else {
    fail_type("a table");
  }
}

std::optional<double> Value::finite_number() const {
  if (!present()) return std::nullopt;
  if (node_->kind == Kind::kInteger) return static_cast<double>(node_->integer);
  if (node_->kind == Kind::kDecimal && std::isfinite(node_->decimal)) return node_->decimal;
  fail_type(node_->kind == Kind::kDecimal ? "a finite number" : "a number");
  return std::nullopt;
}

void Value::fail_count(std::string_view of_what, std::size_t max_count) const {
  document_->add_root_cause({anchor_->location(), path_,
                             "has " + std::to_string(node_->children.size()) + " " +
                                 std::string(of_what) + "; the limit is " +
                                 std::to_string(max_count)});
}

void Value::fail_type(std::string_view expected) const {
  if (present()) fail("expected " + std::string(expected) + ", found " + description_of(*node_));
}

void Value::fail_bounds(const std::string& min, const std::string& max) const {
  fail(description_of(*node_) + " is out of bounds: it must be from " + min + " to " + max);
}

}  // namespace phalanx::config
