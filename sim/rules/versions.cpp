#include "sim/rules/versions.h"

#include <algorithm>
#include <array>

namespace phalanx::sim {
namespace {

struct OptionalFeature {
  std::string_view name;
  bool (*is_needed_by)(const Scenario&);
};

template <ShapeKind Kind>
bool has_shape_of_kind(const Scenario& scenario) {
  const auto is_one = [](const auto& shaped) { return shaped.shape.kind == Kind; };
  return std::ranges::any_of(scenario.obstacles, is_one) ||
         std::ranges::any_of(scenario.terrain, is_one);
}

// Recordings keep these names, so a row is never renamed or dropped.
constexpr auto kOptionalFeatures = std::to_array<OptionalFeature>({
    {"map", [](const Scenario& scenario) { return scenario.map.has_value(); }},
    {"polygons", has_shape_of_kind<ShapeKind::kPolygon>},
    {"lines", has_shape_of_kind<ShapeKind::kLine>},
    {"lua", [](const Scenario& scenario) { return !scenario.lua.empty(); }},
});

}  // namespace

std::optional<std::string> unknown_rules_version(std::int32_t version) {
  if (version >= 1 && version <= kRulesVersion) return std::nullopt;
  return "is " + std::to_string(version) + ", but this build knows the rules up to version " +
         std::to_string(kRulesVersion);
}

std::string needs_rules_version(std::int32_t version, const Scenario& scenario) {
  return "needs rules_version = " + std::to_string(version) + ", and this scenario has version " +
         std::to_string(scenario.rules_version);
}

std::vector<std::string> features_of_this_build() {
  std::vector<std::string> names;
  names.reserve(kOptionalFeatures.size());
  for (const OptionalFeature& feature : kOptionalFeatures) names.emplace_back(feature.name);
  return names;
}

std::vector<std::string> features_needed_by(const Scenario& scenario) {
  std::vector<std::string> names;
  for (const OptionalFeature& feature : kOptionalFeatures) {
    if (feature.is_needed_by(scenario)) names.emplace_back(feature.name);
  }
  return names;
}

std::optional<std::string> missing_features(std::span<const std::string> needed,
                                            std::span<const std::string> present) {
  std::string list;
  int count = 0;
  for (const std::string& name : needed) {
    if (std::ranges::count(present, name) == 0) list += (count++ == 0 ? "'" : ", '") + name + "'";
  }
  if (count == 0) return std::nullopt;
  return (count == 1 ? "the feature " : "the features ") + list;
}

}  // namespace phalanx::sim
