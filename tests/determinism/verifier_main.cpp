// The least that checks recordings on another toolchain: it does not link the loader.
//
//   verifier levels                               prints the SIMD levels that it can run
//   verifier THREADS SIMD BLOCK_CELLS FILE...     prints a word for each: ok, @TICK or error

#include <iostream>
#include <string>
#include <vector>

#include "protocol/replay/reader.h"
#include "sim/world.h"
#include "tests/determinism/flawed_extension.h"

namespace phalanx::determinism {
namespace {

std::string unusable(const std::string& cause) {
  std::cerr << cause << '\n';
  return "error";
}

std::string verify(const std::string& path, const sim::WorldOptions& options,
                   std::int32_t block_cells) {
  replay::Result<replay::Reader> reader = replay::Reader::open(path);
  if (!reader) return unusable(reader.error().message);
  if (const auto warning = reader->warning()) return unusable(*warning);
  sim::Scenario scenario = reader->header().scenario;
  scenario.grid.block_cells = block_cells;
  auto world = sim::World::create(std::move(scenario), options);
  if (!world) return unusable(world.error());

  bool agrees = world->hashes() == reader->header().hashes;
  const replay::Result<> read = reader->for_each_tick([&](const replay::TickRecord& record) {
    if (!agrees) return;
    world->step(record.input);
    agrees = world->hashes() == record.hashes;
  });
  if (!read) return unusable(read.error().message);
  return agrees ? "ok" : "@" + std::to_string(raw(world->tick()));
}

int run_verifier(const std::vector<std::string>& arguments) {
  if (arguments == std::vector<std::string>{"levels"}) {
    for (const sim::SimdLevel level : sim::available_simd_levels())
      std::cout << name_of(level) << ' ';
    return 0;
  }
  if (arguments.size() < 4 || !sim::simd_level_named(arguments[1])) {
    std::cerr << "usage: verifier levels | verifier THREADS SIMD BLOCK_CELLS FILE...\n";
    return 2;
  }
  const sim::WorldOptions options{.workers = sim::make_thread_pool(std::stoul(arguments[0])),
                                  .simd = sim::simd_level_named(arguments[1]),
                                  .extensions = {make_flawed_extension()}};
  int status = 0;
  for (const std::string& path : std::span(arguments).subspan(3)) {
    const std::string outcome = verify(path, options, std::stoi(arguments[2]));
    std::cout << outcome << ' ' << std::flush;
    if (outcome != "ok") status = 1;
  }
  return status;
}

}  // namespace
}  // namespace phalanx::determinism

int main(int argc, char** argv) {
  return phalanx::determinism::run_verifier({argv + 1, argv + argc});
}
