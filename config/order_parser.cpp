#include "config/order_parser.h"

#include <algorithm>

#include "config/reader/document.h"
#include "config/scenario/sections.h"

namespace phalanx::config {
namespace {

template <class Named>
std::vector<std::string> names_in_order(const std::vector<Named>& list) {
  std::vector<std::string> names(list.size());
  std::ranges::transform(list, names.begin(), &Named::name);
  return names;
}

// Only what an order can refer to, since a map is large.
Draft draft_for_orders(const sim::Scenario& scenario, const sim::Extensions& extensions) {
  Draft draft{.scenario = {.rules_version = scenario.rules_version,
                           .tick_rate_hz = scenario.tick_rate_hz,
                           .regiments = scenario.regiments,
                           .areas = scenario.areas,
                           .abilities = scenario.abilities,
                           .lua = std::vector<sim::ScriptFile>(scenario.lua.size())},
              .types = names_in_order(scenario.types),
              .abilities = names_in_order(scenario.abilities),
              .upgrades = names_in_order(scenario.upgrades),
              .teams = names_in_order(scenario.teams),
              .obstacles = names_in_order(scenario.obstacles),
              .regiments = names_in_order(scenario.regiments)};
  for (const auto& extension : extensions) {
    for (const std::string& order : extension->manifest().orders) {
      draft.custom_orders.push_back(order);
    }
  }
  return draft;
}

tl::unexpected<std::string> causes_without_places(const LoadError& error) {
  std::string lines;
  for (const Diagnostic& each : error.errors) {
    lines += (lines.empty() ? "" : "\n") + (each.key.empty() ? "" : each.key + ": ") + each.cause;
  }
  return tl::unexpected(lines);
}

}  // namespace

tl::expected<sim::TeamOrder, std::string> parse_order(std::string_view table,
                                                      const sim::Scenario& scenario,
                                                      const sim::Extensions& extensions,
                                                      sim::TeamId own_team) {
  const auto source = [&](const std::filesystem::path& path, std::size_t /*max_bytes*/) {
    return SourceFile{path.string(), "order = " + std::string(table)};
  };
  auto document = Document::load("order", {}, source);
  if (!document) return causes_without_places(document.error());
  const Value order = document->root()["order"];
  sim::TeamOrder read =
      read_team_order(order, order["team"], own_team, draft_for_orders(scenario, extensions));
  if (const auto finished = document->finish(); !finished) {
    return causes_without_places(finished.error());
  }
  return read;
}

}  // namespace phalanx::config
