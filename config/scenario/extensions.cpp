#include <algorithm>

#include "config/reader/suggestion.h"
#include "config/scenario/sections.h"

namespace phalanx::config {
namespace {

Scale scale_of(sim::SettingUnit unit, const TickScales& scales) {
  switch (unit) {
    case sim::SettingUnit::kThousandths:
      return kThousandths;
    case sim::SettingUnit::kCm:
      return kCm;
    case sim::SettingUnit::kSeconds:
      return scales.seconds;
    case sim::SettingUnit::kCmPerSecond:
      return scales.cm_per_s;
    case sim::SettingUnit::kThousandthsPerSecond:
      return scales.thousandths_per_s;
    case sim::SettingUnit::kWhole:
    case sim::SettingUnit::kFlag:
      break;
  }
  return {};
}

std::int32_t read_setting(const Value& value, const sim::SettingSpec& spec,
                          const TickScales& scales) {
  if (spec.unit == sim::SettingUnit::kFlag) {
    return value.boolean().value_or(spec.fallback != 0) ? 1 : 0;
  }
  const bool in_bounds = value.number(spec.min, spec.max).has_value();
  if (in_bounds && spec.unit == sim::SettingUnit::kWhole) {
    return read_whole(value, sim::bounds::kAny).value_or(0);
  }
  const sim::Range range{spec.min < 0 ? sim::bounds::kAny.min : 0, sim::bounds::kAny.max};
  return read_quantity(value, scale_of(spec.unit, scales), range, spec.fallback);
}

void append_settings(const Value& table, const std::vector<sim::SettingSpec>& specs,
                     const TickScales& scales, std::vector<std::int32_t>& values) {
  table.expect_table();
  for (const sim::SettingSpec& spec : specs) {
    values.push_back(read_setting(table[spec.key], spec, scales));
  }
}

sim::ExtensionSettings read_settings(const Value& root, const sim::ExtensionManifest& manifest,
                                     const Draft& draft) {
  sim::ExtensionSettings settings{manifest.name, manifest.version, {}, {}};
  append_settings(root["extensions"][manifest.name], manifest.settings, draft.scales,
                  settings.values);
  for (const std::string& type : draft.types) {
    append_settings(root["types"][type][manifest.name], manifest.type_settings, draft.scales,
                    settings.type_values);
  }
  return settings;
}

}  // namespace

void read_extensions(const Value& root, const sim::Extensions& available, Draft& draft) {
  std::vector<std::string> names;
  std::vector<sim::ExtensionSettings> settings;
  // A shared file of types may hold the keys of an extension that this match leaves off.
  for (const auto& extension : available) {
    settings.push_back(read_settings(root, extension->manifest(), draft));
    names.push_back(settings.back().name);
  }

  for (const Value& table : root["extensions"].entries(sim::bounds::kMaxExtensions)) {
    const auto index = std::find(names.begin(), names.end(), table.key()) - names.begin();
    if (index == std::ssize(names)) {
      table.fail("this program was built without that extension" +
                 suggestion_for(table.key(), names));
      continue;
    }
    draft.scenario.extensions.push_back(settings[index]);
    for (const std::string& order : available[index]->manifest().orders) {
      draft.custom_orders.push_back(order);
    }
  }
}

}  // namespace phalanx::config
