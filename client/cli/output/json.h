#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/state/hashes.h"

// What --json prints. nlohmann-json holds and writes it, behind this header because it takes
// seconds to compile, and nearly every command prints JSON.
namespace phalanx::cli {

// Null, a bool, a number, text, an object, or an optional or a vector of these.
class JsonValue {
 public:
  JsonValue();
  explicit JsonValue(std::string_view text);
  explicit JsonValue(double number);
  explicit JsonValue(std::int64_t number);
  explicit JsonValue(std::uint64_t number);
  template <std::same_as<bool> Bool>  // so that no pointer turns into one
  explicit JsonValue(Bool truth) : JsonValue(boolean(truth)) {}
  template <std::integral Number>
  requires(!std::same_as<Number, bool>) explicit JsonValue(Number number)
      : JsonValue(
            std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>{number}) {}
  template <class Value>
  explicit JsonValue(const std::optional<Value>& value)
      : JsonValue(value ? JsonValue(*value) : JsonValue()) {}
  template <class Value>
  explicit JsonValue(const std::vector<Value>& values) : JsonValue(empty_array()) {
    for (const Value& value : values) append(JsonValue(value));
  }

  JsonValue(const JsonValue& other);
  JsonValue(JsonValue&& other) noexcept;
  JsonValue& operator=(JsonValue other) noexcept;
  ~JsonValue();

  // One line, with U+FFFD for whatever is not UTF-8.
  std::string text() const;

 private:
  friend class JsonObject;

  static JsonValue holding(nlohmann::ordered_json json);
  static JsonValue boolean(bool truth);
  static JsonValue empty_array();
  void append(JsonValue item);

  std::unique_ptr<nlohmann::ordered_json> json_;
};

// Members keep their order. A key that comes again keeps its place and takes the new value.
class JsonObject : public JsonValue {
 public:
  JsonObject();

  template <class Value>
  JsonObject& add(std::string_view key, const Value& value) {
    return set(key, JsonValue(value));
  }
  JsonObject& add_all(const JsonObject& other);
  // Adds state_hash and grid_hash.
  JsonObject& add_hashes(sim::TickHashes hashes);

 private:
  JsonObject& set(std::string_view key, JsonValue value);
};

// With U+FFFD for whatever is not UTF-8.
std::string valid_utf8(std::string_view text);

}  // namespace phalanx::cli
