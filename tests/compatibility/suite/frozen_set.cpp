#include "tests/compatibility/suite/frozen_set.h"

#include <algorithm>

#include "tests/compatibility/must.h"

namespace phalanx::compatibility {

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const std::string& extension) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(extension)) {
      files.push_back(entry.path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

Recording::Recording(const std::filesystem::path& path) {
  replay::Reader reader = must(replay::Reader::open(path));
  scenario = reader.header().scenario;
  first_hashes = reader.header().hashes;
  while (auto tick = must(reader.next_tick())) ticks.push_back(std::move(*tick));
}

std::optional<std::int32_t> first_differing_tick(const Recording& recording,
                                                 const BeforeStep& before_step,
                                                 const sim::WorldOptions& options) {
  sim::World world = must(sim::World::create(recording.scenario, options));
  if (world.hashes() != recording.first_hashes) return 0;
  for (const replay::TickRecord& tick : recording.ticks) {
    if (before_step) before_step(world, tick.input);
    world.step(tick.input);
    if (world.hashes() != tick.hashes) return raw(world.tick());
  }
  return std::nullopt;
}

}  // namespace phalanx::compatibility
