#include "sim/extension/systems.h"

#include <algorithm>
#include <set>

namespace phalanx::sim {
namespace {

tl::expected<const Extension*, std::string> find_extension(const ExtensionSettings& wanted,
                                                           const Scenario& scenario,
                                                           const Extensions& available) {
  const std::string subject =
      "the match uses extension \"" + wanted.name + "\" version " + std::to_string(wanted.version);
  for (const auto& extension : available) {
    const ExtensionManifest manifest = extension->manifest();
    if (manifest.name != wanted.name) continue;
    if (manifest.version != wanted.version) {
      return tl::unexpected(subject + ", but this build has version " +
                            std::to_string(manifest.version));
    }
    if (wanted.values.size() != manifest.settings.size() ||
        wanted.type_values.size() != manifest.type_settings.size() * scenario.types.size()) {
      return tl::unexpected(subject + " with other settings than this build declares");
    }
    return extension.get();
  }
  return tl::unexpected(subject + ", which this build lacks");
}

tl::expected<void, std::string> check_columns(const Table& table) {
  std::set<std::string_view> names;
  for (const Column* column : table.columns()) {
    if (!names.insert(column->name()).second) {
      return tl::unexpected("adds a second field " + table.name() + "." + column->name());
    }
  }
  return {};
}

}  // namespace

tl::expected<void, std::string> Systems::install(const Scenario& scenario,
                                                 const Extensions& available, State& state) {
  std::map<std::string_view, const ExtensionSettings*> by_name;
  for (const ExtensionSettings& settings : scenario.extensions) by_name[settings.name] = &settings;
  for (const auto& [name, settings] : by_name) {
    const auto extension = find_extension(*settings, scenario, available);
    if (!extension) return tl::unexpected(extension.error());
    auto added =
        add((*extension)->create(scenario, *settings, state), (*extension)->manifest().orders,
            "extension \"" + settings->name + "\" ", state);
    if (!added) return added;
  }
  return {};
}

tl::expected<void, std::string> Systems::add(std::unique_ptr<System> system,
                                             std::vector<std::string> orders,
                                             const std::string& subject, const State& state) {
  System* added = systems_.emplace_back(std::move(system)).get();
  if (added->changes_blows()) changing_blows_.push_back(added);
  for (std::string& order : added->orders()) orders.push_back(std::move(order));
  for (const std::string& order : orders) {
    if (!handlers_.emplace(order, added).second) {
      return tl::unexpected(
          std::string(subject).append("declares an order that is taken: ").append(order));
    }
  }
  for (const Table* table : state.tables()) {
    if (auto checked = check_columns(*table); !checked)
      return tl::unexpected(subject + checked.error());
  }
  return {};
}

std::vector<std::string> Systems::order_names() const {
  std::vector<std::string> names;
  names.reserve(handlers_.size());
  for (const auto& [name, handler] : handlers_) names.push_back(name);
  return names;
}

System* Systems::handler_of(const std::string& order_name) const {
  const auto found = handlers_.find(order_name);
  return found == handlers_.end() ? nullptr : found->second;
}

}  // namespace phalanx::sim
