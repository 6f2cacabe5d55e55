#include "client/cli/output/json.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "protocol/replay/hash_log.h"

namespace phalanx::cli {

using nlohmann::ordered_json;

JsonValue::JsonValue() : json_(std::make_unique<ordered_json>()) {}

JsonValue::JsonValue(std::string_view text) : JsonValue(holding(text)) {}

JsonValue::JsonValue(double number) : JsonValue(holding(number)) {}

JsonValue::JsonValue(std::int64_t number) : JsonValue(holding(number)) {}

JsonValue::JsonValue(std::uint64_t number) : JsonValue(holding(number)) {}

JsonValue::JsonValue(const JsonValue& other) : JsonValue(holding(*other.json_)) {}

JsonValue::JsonValue(JsonValue&& other) noexcept = default;

JsonValue& JsonValue::operator=(JsonValue other) noexcept {
  json_ = std::move(other.json_);
  return *this;
}

JsonValue::~JsonValue() = default;

JsonValue JsonValue::holding(ordered_json json) {
  JsonValue value;
  *value.json_ = std::move(json);
  return value;
}

JsonValue JsonValue::boolean(bool truth) { return holding(truth); }

JsonValue JsonValue::empty_array() { return holding(ordered_json::array()); }

void JsonValue::append(JsonValue item) { json_->push_back(std::move(*item.json_)); }

// Names come from files and peers, so they need not be UTF-8.
std::string JsonValue::text() const {
  return json_->dump(-1, ' ', false, ordered_json::error_handler_t::replace);
}

JsonObject::JsonObject() : JsonValue(holding(ordered_json::object())) {}

JsonObject& JsonObject::set(std::string_view key, JsonValue value) {
  (*json_)[std::string(key)] = std::move(*value.json_);
  return *this;
}

JsonObject& JsonObject::add_all(const JsonObject& other) {
  json_->update(*other.json_);
  return *this;
}

JsonObject& JsonObject::add_hashes(sim::TickHashes hashes) {
  add("state_hash", replay::format_hash(hashes.state));
  return add("grid_hash", replay::format_hash(hashes.grid));
}

std::string valid_utf8(std::string_view text) {
  return ordered_json::parse(JsonValue(text).text()).get<std::string>();
}

}  // namespace phalanx::cli
