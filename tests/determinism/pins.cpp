#include "tests/determinism/pins.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "config/scenario_loader.h"
#include "tests/determinism/flawed_extension.h"

namespace phalanx::determinism {
namespace {

// Large battles stop sooner, so that the slowest toolchains get through them.
constexpr std::int64_t kFullUnitTicks = 10'000'000;
constexpr std::int64_t kFullTicks = 1'800;

// A scripted game takes minutes to bring its rules into play, so it is longer and has fewer units.
constexpr std::int64_t kQuickGameUnits = 300;
constexpr sim::Tick kQuickGameTicks{2'700};
constexpr sim::Tick kFullGameTicks{6'000};

sim::Scenario load_or_throw(const std::filesystem::path& file) {
  config::LoadResult loaded =
      config::load_scenario(file, {.extensions = {make_flawed_extension()}});
  if (!loaded) throw std::runtime_error(to_string(loaded.error()));
  return std::move(loaded->scenario);
}

std::int64_t starting_units(const sim::Scenario& scenario) {
  std::int64_t units = 0;
  for (const sim::Regiment& regiment : scenario.regiments) {
    units += std::int64_t{regiment.size_x} * regiment.size_y;
  }
  return units;
}

// Narrows the regiments and keeps their depth, so that the fronts meet as soon as they did.
sim::Scenario cut_down(sim::Scenario scenario, std::int64_t most_units) {
  const std::int64_t units = starting_units(scenario);
  if (units <= most_units) return scenario;
  for (sim::Regiment& regiment : scenario.regiments) {
    regiment.size_y = std::max(1, sim::scale(regiment.size_y, most_units, units));
  }
  return scenario;
}

}  // namespace

std::vector<Pin> wanted_pins() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator("config/scenarios")) {
    if (entry.path().extension() == ".toml") files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());

  const std::string folder = kPinnedFolder;
  std::vector<Pin> pins;
  for (const std::filesystem::path& file : files) {
    const sim::Scenario scenario = load_or_throw(file);
    const std::string quick = folder + "/quick/" + file.stem().string() + ".phx";
    const std::string full = folder + "/full/" + file.stem().string() + ".phx";
    if (!scenario.lua.empty()) {
      pins.push_back({quick, cut_down(scenario, kQuickGameUnits), kQuickGameTicks});
      pins.push_back({full, cut_down(scenario, kQuickUnits), kFullGameTicks});
      continue;
    }
    const std::int64_t units = std::max<std::int64_t>(starting_units(scenario), 1);
    const auto full_ticks = static_cast<sim::Tick>(std::min(kFullUnitTicks / units, kFullTicks));
    pins.push_back({quick, cut_down(scenario, kQuickUnits), kQuickTicks});
    pins.push_back({full, scenario, full_ticks});
  }
  pins.push_back(
      {folder + "/broken.phx", load_or_throw("tests/determinism/flawed.toml"), sim::Tick{30}});
  return pins;
}

}  // namespace phalanx::determinism
