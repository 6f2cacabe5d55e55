#include "server/host/fleet/allocation.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <sstream>

#include "config/reader/diagnostic.h"
#include "config/reader/list_text.h"

namespace phalanx::host {
namespace {

using Applied = tl::expected<void, std::string>;

constexpr std::string_view kMetadataPrefix = "phalanx/";
constexpr const char* kMatchIdKey = "phalanx/match-id";
constexpr std::size_t kMaxMatchIdBytes = 128;

// The name is looked up and never made into a path, so it can lead to no other file.
Applied choose_scenario(const std::string& name, Options& options) {
  if (options.scenario_directory.empty())
    return tl::make_unexpected("the daemon has no --scenario-dir");
  std::map<std::string, std::string> installed;
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(options.scenario_directory, ignored)) {
    if (entry.path().extension() == ".toml") installed[entry.path().stem()] = entry.path();
  }
  if (const auto found = installed.find(name); found != installed.end()) {
    options.scenario_path = found->second;
    return {};
  }
  std::string names;
  for (const auto& [known, path] : installed) names += (names.empty() ? "" : ", ") + known;
  return tl::make_unexpected("there is no scenario " + config::quoted_text(name) +
                             "; the installed ones are " + names);
}

std::vector<std::string> seats_listed_in(const std::string& text) {
  std::vector<std::string> seats;
  std::istringstream items(text);
  for (std::string item; std::getline(items, item, ',');) seats.push_back(config::trimmed(item));
  std::erase(seats, "");
  return seats;
}

// It becomes part of files' names.
bool is_plain_match_id(const std::string& id) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  };
  return !id.empty() && id.size() <= kMaxMatchIdBytes && id.front() != '.' &&
         std::ranges::all_of(id, is_plain);
}

Applied apply_key(const std::string& key, const std::string& value, Options& options) {
  if (key == "phalanx/scenario") return choose_scenario(value, options);
  if (key == "phalanx/seed") {
    return config::parse_whole_number(value, {0, INT64_MAX}).map([&options](std::int64_t seed) {
      options.overrides.push_back("seed=" + std::to_string(seed));
    });
  }
  if (key == "phalanx/required-seats") {
    options.match.play.required_seats = seats_listed_in(value);
  } else if (key == "phalanx/bot-seats") {
    options.match.play.bot_seats = seats_listed_in(value);
  } else if (key != kMatchIdKey) {
    return tl::make_unexpected(
        "there is no such key; the keys are scenario, seed, match-id, required-seats and "
        "bot-seats");
  } else if (!is_plain_match_id(value)) {
    return tl::make_unexpected("it must be 1 to " + std::to_string(kMaxMatchIdBytes) +
                               " letters, digits, -, _ or dots, and not start with a dot");
  }
  return {};
}

}  // namespace

std::string match_id_of(const outbound::GameServer& server, const Options& options) {
  if (const auto given = server.metadata.find(kMatchIdKey); given != server.metadata.end())
    return given->second;
  return options.access.match_id.empty() ? server.name : options.access.match_id;
}

tl::expected<Options, std::string> apply_allocation(const outbound::GameServer& server,
                                                    Options options) {
  for (const auto& [key, value] : server.metadata) {
    if (!key.starts_with(kMetadataPrefix)) continue;
    if (const Applied applied = apply_key(key, value, options); !applied) {
      return tl::make_unexpected("the allocation's " + key + ": " + applied.error());
    }
  }
  options.access.match_id = match_id_of(server, options);
  options.outputs = named_after(std::move(options.outputs), options.access.match_id);
  return options;
}

}  // namespace phalanx::host
