#pragma once

#include <gtest/gtest.h>

#include <stdexcept>

#include "protocol/replay/writer.h"
#include "sim/world.h"
#include "tests/end_to_end/harness/process.h"
#include "tests/protocol/small_scenario.h"

namespace phalanx::replay {

// A failure throws, which fails the test with its message.
template <class Value, class Cause>
Value must(tl::expected<Value, Cause> result) {
  if (!result) {
    if constexpr (std::is_same_v<Cause, Error>) {
      throw std::runtime_error(result.error().message);
    } else {
      throw std::runtime_error(result.error());
    }
  }
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

template <class Value>
std::string message_of(const Result<Value>& result) {
  return result ? "no error" : result.error().message;
}

inline sim::TickInput scripted_input(sim::Tick tick) {
  if (raw(tick) % 7 != 0) return {tick, {}};
  return {tick, {testing_support::red_moves_to(raw(tick) * 10)}};
}

inline sim::World world_at(std::int32_t tick) {
  sim::World world = must(sim::World::create(testing_support::small_scenario()));
  while (raw(world.tick()) < tick) world.step(scripted_input(world.tick() + 1));
  return world;
}

inline Header header_of(const sim::World& world) {
  return {world.scenario(), world.hashes(), {1, 2, 3}, "a build"};
}

// With a checkpoint on every tenth tick.
inline void record_until(std::int32_t last_tick, sim::World& world, Writer& writer) {
  while (raw(world.tick()) < last_tick) {
    const sim::TickInput input = scripted_input(world.tick() + 1);
    world.step(input);
    must(writer.write_tick(input, world.hashes()));
    if (raw(input.tick) % 10 == 0) must(writer.write_checkpoint(world.snapshot(), world.hashes()));
  }
}

class RecordedMatch : public testing::Test {
 protected:
  static constexpr std::int32_t kTicks = 25;

  RecordedMatch() {
    sim::World world = world_at(0);
    Writer writer = must(Writer::create(path, false, header_of(world)));
    record_until(kTicks, world, writer);
    must(writer.finish());
    bytes = harness::read_file(path);
  }

  harness::Scratch scratch;
  std::string path = scratch.path("match.phx");
  std::string bytes;
};

}  // namespace phalanx::replay
