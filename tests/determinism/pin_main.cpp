// Records the battles of the determinism matrix. Run it from the root of the checkout.

#include <filesystem>
#include <iostream>
#include <stdexcept>

#include "protocol/replay/encoder.h"
#include "protocol/replay/hash_log.h"
#include "sim/bots/all_teams.h"
#include "tests/determinism/flawed_extension.h"
#include "tests/determinism/pins.h"

namespace phalanx::determinism {
namespace {

// With no checkpoints and no build in it, a pin is small and changes only when a hash does.
void record(const Pin& pin) {
  auto world = sim::World::create(pin.scenario, {.extensions = {make_flawed_extension()}});
  if (!world) throw std::runtime_error(world.error());

  replay::Encoder encoder;
  std::string file;
  const auto append = [&](const replay::Bytes& bytes) { file.append(bytes.begin(), bytes.end()); };
  append(encoder.start({.scenario = pin.scenario, .hashes = world->hashes()}));
  while (world->tick() < pin.last_tick && !world->outcome().finished()) {
    const sim::TickInput input = bots::input_of_bots(*world);
    world->step(input);
    append(encoder.tick(input, world->hashes()));
  }
  append(encoder.finish());

  std::filesystem::create_directories(std::filesystem::path(pin.path).parent_path());
  if (const replay::Result<> written = replay::write_text_file(pin.path, file); !written) {
    throw std::runtime_error(written.error().message);
  }
  std::cout << pin.path << ": " << replay::format_hash_line(world->tick(), world->hashes());
}

int record_all() {
  try {
    const std::vector<Pin> pins = wanted_pins();
    std::filesystem::remove_all(kPinnedFolder);  // a scenario may have been dropped
    for (const Pin& pin : pins) record(pin);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}

}  // namespace
}  // namespace phalanx::determinism

int main() { return phalanx::determinism::record_all(); }
