#include "client/cli/output/json.h"

#include <nlohmann/json.hpp>

#include "protocol/replay/hash_log.h"

namespace phalanx::cli {

JsonObject& JsonObject::add_all(const JsonObject& other) {
  members_ += (members_.empty() || other.members_.empty() ? "" : ",") + other.members_;
  return *this;
}

JsonObject& JsonObject::add_hashes(sim::TickHashes hashes) {
  add("state_hash", replay::format_hash(hashes.state));
  return add("grid_hash", replay::format_hash(hashes.grid));
}

std::string JsonObject::encode(std::string_view text) {
  // Names come from files and peers, so they need not be UTF-8.
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string JsonObject::encode(double number) { return nlohmann::json(number).dump(); }

std::string valid_utf8(std::string_view text) {
  return nlohmann::json::parse(JsonObject::encode(text)).get<std::string>();
}

}  // namespace phalanx::cli
