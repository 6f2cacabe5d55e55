#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/rules/scenario.h"

namespace phalanx::sim {

class System;  // sim/extension/system.h
struct State;

// What a scenario file's number means, and so which integer it becomes.
enum class SettingUnit : std::uint8_t {
  kWhole,                 // itself; a fraction is refused
  kFlag,                  // true or false: 1 or 0
  kThousandths,           // such as health or a share
  kCm,                    // subcm
  kSeconds,               // ticks
  kCmPerSecond,           // subcm a tick
  kThousandthsPerSecond,  // thousandths a tick
};

// The three numbers are as a scenario file would write them, before conversion.
struct SettingSpec {
  std::string key;
  SettingUnit unit = SettingUnit::kWhole;
  double fallback = 0;
  double min = 0;
  double max = 0;
};

struct ExtensionManifest {
  std::string name;
  std::int32_t version = 1;                // raise it whenever a hash could change
  std::vector<SettingSpec> settings;       // keys of [extensions.NAME], which switches it on
  std::vector<SettingSpec> type_settings;  // keys of [types.TYPE.NAME]
  std::vector<std::string> orders;         // values of Order::custom_name
};

// A studio's own rules. It holds no state, so any number of worlds may share it.
class Extension {
 public:
  virtual ~Extension() = default;

  virtual ExtensionManifest manifest() const = 0;
  // Called once for each world that uses it, while the tables are empty: the place to add Columns.
  virtual std::unique_ptr<System> create(const Scenario& scenario,
                                         const ExtensionSettings& settings, State& state) const = 0;
};

using Extensions = std::vector<std::shared_ptr<const Extension>>;

}  // namespace phalanx::sim
