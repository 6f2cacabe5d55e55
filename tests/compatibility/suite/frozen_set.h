#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "protocol/replay/reader.h"
#include "sim/world.h"

namespace phalanx::compatibility {

inline std::filesystem::path frozen_folder(std::int32_t rules_version) {
  return "tests/fixtures/frozen/v" + std::to_string(rules_version);
}

// Those at or below the folder, sorted. An empty extension matches all.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const std::string& extension = "");

struct Recording {
  explicit Recording(const std::filesystem::path& path);

  sim::Scenario scenario;
  sim::TickHashes first_hashes;
  std::vector<replay::TickRecord> ticks;
};

using BeforeStep = std::function<void(const sim::World&, const sim::TickInput&)>;

// Plays the recorded orders on the recording's scenario, up to the first tick whose hashes differ.
std::optional<std::int32_t> first_differing_tick(const Recording& recording,
                                                 const BeforeStep& before_step = {},
                                                 const sim::WorldOptions& options = {});

}  // namespace phalanx::compatibility
