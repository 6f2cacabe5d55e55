// Records the drills and the random battles under one rules version, when that version is released.
//
//   freeze_rules VERSION FOLDER     it never replaces a file

#include <filesystem>
#include <functional>
#include <iostream>
#include <stdexcept>

#include "protocol/replay/encoder.h"
#include "tests/compatibility/generator/random_battle.h"
#include "tests/compatibility/recorder/drills.h"

namespace phalanx::compatibility {
namespace {

constexpr std::uint64_t kRandomBattles = 40;

using Players = std::function<sim::TickInput(const sim::World&)>;

// With one checkpoint, in the thick of the battle.
void record(const std::filesystem::path& path, const sim::Scenario& scenario, sim::Tick last_tick,
            const Players& players) {
  if (exists(path)) return;
  auto world = sim::World::create(scenario);
  if (!world) throw std::runtime_error(path.string() + ": " + world.error());

  replay::Encoder encoder;
  std::string file;
  const auto append = [&](const replay::Bytes& bytes) { file.append(bytes.begin(), bytes.end()); };
  append(encoder.start({.scenario = scenario, .hashes = world->hashes()}));
  while (world->tick() < last_tick) {
    const sim::TickInput input = players(*world);
    world->step(input);
    append(encoder.tick(input, world->hashes()));
    if (raw(world->tick()) == raw(last_tick) / 3) {
      append(encoder.checkpoint(world->snapshot(), world->hashes()));
    }
  }
  append(encoder.finish());

  create_directories(path.parent_path());
  if (const replay::Result<> written = replay::write_text_file(path, file); !written) {
    throw std::runtime_error(written.error().message);
  }
  std::cout << path.string() << '\n';
}

void freeze(std::int32_t rules_version, const std::filesystem::path& folder) {
  for (Drill& drill : all_drills()) {
    drill.scenario.rules_version = rules_version;
    record(folder / "drills" / (drill.scenario.name + ".phx"), drill.scenario, kDrillTicks,
           [&](const sim::World& world) {
             sim::TickInput input{.tick = world.tick() + 1};
             for (const sim::ScriptedOrder& given : drill.orders) {
               if (given.tick == input.tick) input.orders.push_back({given.team, given.order});
             }
             return input;
           });
  }
  for (std::uint64_t seed = 1; seed <= kRandomBattles; ++seed) {
    record(folder / "random" / ("seed_" + std::to_string(seed) + ".phx"),
           generator::random_scenario(seed, rules_version), generator::kBattleTicks,
           generator::random_input);
  }
}

}  // namespace
}  // namespace phalanx::compatibility

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("usage: freeze_rules VERSION FOLDER");
    phalanx::compatibility::freeze(std::stoi(argv[1]), argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
