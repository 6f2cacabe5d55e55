#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/hashes.h"

namespace phalanx::cli {

// Builds the one line that --json prints. Members keep their order.
class JsonObject {
 public:
  // A value is a number, a bool, text, another object, or an optional or vector of these.
  template <class Value>
  JsonObject& add(std::string_view key, const Value& value) {
    members_ += (members_.empty() ? "" : ",") + encode(key) + ":" + encode(value);
    return *this;
  }
  JsonObject& add_all(const JsonObject& other);
  // Adds state_hash and grid_hash.
  JsonObject& add_hashes(sim::TickHashes hashes);

  std::string text() const { return "{" + members_ + "}"; }

  static std::string encode(std::string_view text);
  static std::string encode(double number);
  static std::string encode(const JsonObject& object) { return object.text(); }

  template <std::integral Number>
  static std::string encode(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      return number ? "true" : "false";
    } else {
      return std::to_string(number);
    }
  }

  template <class Value>
  static std::string encode(const std::optional<Value>& value) {
    return value ? encode(*value) : "null";
  }

  template <class Value>
  static std::string encode(const std::vector<Value>& values) {
    std::string items;
    for (const Value& value : values) items += (items.empty() ? "" : ",") + encode(value);
    return "[" + items + "]";
  }

 private:
  std::string members_;
};

// With U+FFFD for whatever is not UTF-8.
std::string valid_utf8(std::string_view text);

}  // namespace phalanx::cli
