#include <algorithm>

#include "protocol/lockstep/field_packing.h"
#include "protocol/lockstep/field_unpacking.h"
#include "sim/rules/fields/scenario_fields.h"
#include "sim/rules/validate.h"
#include "sim/rules/versions.h"

namespace phalanx::lockstep {
namespace {

namespace rules = fb::rules;

// Enough to show a person, of a list that nothing has checked.
constexpr std::size_t kMaxNamedFeatures = 16;
constexpr std::size_t kMaxFeatureNameBytes = 64;

const rules::Scenario& out_of_envelope(const rules::Scenario& table) {
  const auto* envelope = table.envelope();
  const rules::Scenario* inner = envelope != nullptr ? envelope->scenario() : nullptr;
  return inner != nullptr ? *inner : table;
}

std::string printable_feature_name(std::string_view stored) {
  std::string name(stored.substr(0, kMaxFeatureNameBytes));
  std::ranges::replace_if(
      name, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return name;
}

// Asked before the rest is unpacked, which may hold what only a later build can name.
std::optional<std::string> what_this_build_lacks(const rules::Scenario& table) {
  if (const auto unknown = sim::unknown_rules_version(table.rules_version())) {
    return "rules_version: " + *unknown;
  }
  if (table.envelope() == nullptr || table.envelope()->features() == nullptr) return std::nullopt;
  const std::vector<std::string> ours = sim::features_of_this_build();
  std::vector<std::string> foreign;
  for (const flatbuffers::String* stored : *table.envelope()->features()) {
    std::string name = printable_feature_name(stored->string_view());
    if (std::ranges::count(ours, name) == 0) foreign.push_back(std::move(name));
    if (foreign.size() == kMaxNamedFeatures) break;
  }
  const auto missing = sim::missing_features(foreign, ours);
  if (!missing) return std::nullopt;
  return "the scenario needs " + *missing + ", which this build lacks";
}

}  // namespace

Offset<rules::Scenario> write_scenario(Builder& builder, const sim::Scenario& scenario) {
  const auto whole = pack_table<rules::Scenario>(builder, scenario);
  if (scenario.rules_version == 1) return whole;

  const auto features = builder.CreateVectorOfStrings(sim::features_needed_by(scenario));
  const auto envelope = rules::CreateEnvelope(builder, features, whole);
  const auto name = builder.CreateString(scenario.name);
  const auto grid = rules::CreateGridRules(builder);
  const auto physics = rules::CreatePhysicsRules(builder);
  const auto navigation = rules::CreateNavigationRules(builder);
  const auto combat = rules::CreateCombatRules(builder);
  const auto victory = rules::CreateVictoryRules(builder);
  rules::ScenarioBuilder outer(builder);
  outer.add_name(name);
  outer.add_rules_version(scenario.rules_version);
  outer.add_envelope(envelope);
  // The schema requires these.
  outer.add_grid(grid);
  outer.add_physics(physics);
  outer.add_navigation(navigation);
  outer.add_combat(combat);
  outer.add_victory(victory);
  return outer.Finish();
}

Decoded<sim::Scenario> read_unvalidated_scenario(const rules::Scenario& table) {
  Unpacker in;
  sim::Scenario scenario;
  unpack(in, &out_of_envelope(table), scenario);
  return in.finish(std::move(scenario));
}

Decoded<sim::Scenario> read_scenario(const rules::Scenario& table) {
  if (const auto lack = what_this_build_lacks(table)) return tl::unexpected(*lack);
  Decoded<sim::Scenario> scenario = read_unvalidated_scenario(table);
  if (!scenario) return scenario;
  if (const auto valid = sim::validate(*scenario); !valid) {
    return tl::unexpected(valid.error().message());
  }
  return scenario;
}

}  // namespace phalanx::lockstep
