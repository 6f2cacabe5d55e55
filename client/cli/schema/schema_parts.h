#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "sim/rules/bounds.h"

// The pieces that the scenario's JSON Schema is made of.
namespace phalanx::cli::schema {

using Json = nlohmann::ordered_json;

inline Json of_type(const char* type) { return {{"type", type}}; }

inline Json described(Json schema, const std::string& description) {
  schema["description"] = description;
  return schema;
}

// 40, and not 40.0.
inline Json plain_number(double number) {
  const auto whole = static_cast<std::int64_t>(number);
  return static_cast<double>(whole) == number ? Json(whole) : Json(number);
}

inline Json number_within(double min, double max, const char* type = "number") {
  return {{"type", type}, {"minimum", plain_number(min)}, {"maximum", plain_number(max)}};
}

inline Json a_name() {
  return {{"type", "string"}, {"minLength", 1}, {"maxLength", sim::bounds::kMaxNameBytes}};
}

inline Json list_of(const Json& item) { return {{"type", "array"}, {"items", item}}; }

inline Json tuple_of(const Json& item, int count) {
  return {{"type", "array"}, {"items", item}, {"minItems", count}, {"maxItems", count}};
}

inline Json either(const Json& first, const Json& second) {
  return {{"anyOf", Json::array({first, second})}};
}

inline Json one_or_list_of(const Json& item) { return either(item, list_of(item)); }

// A table with these keys and no others.
inline Json table_of(const Json& properties) {
  return {{"type", "object"}, {"additionalProperties", false}, {"properties", properties}};
}

// A table whose keys the user chooses.
inline Json entries_of(const Json& entry) {
  return {{"type", "object"}, {"additionalProperties", entry}};
}

inline Json a_colour() {
  return {{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}, {"description", "#rrggbb"}};
}

Json presentation_schema();

}  // namespace phalanx::cli::schema
