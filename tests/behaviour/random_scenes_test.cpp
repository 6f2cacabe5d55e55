#include "tests/behaviour/random_scenes.h"

#include <cmath>
#include <fstream>

#include "tests/behaviour/stage.h"

namespace phalanx::behaviour {
namespace {

constexpr int kScenes = 1'000;
constexpr int kParts = 4;
constexpr int kLastTick = 150 * 30;

// What is wrong at the end of a scene, or nothing.
std::string fault_of(std::uint32_t seed) {
  Stage stage(scenario_in(random_scene(seed)));
  const sim::World& world = stage.world();
  const sim::Units& units = stage.units();
  // Past the last gate's opening, and then two whole seconds at rest.
  for (int resting = 0; stage.tick() < 13 * 30 || resting < 60;) {
    if (stage.tick() == kLastTick) return "not all are at rest";
    stage.run_to(stage.tick() + 1);
    resting = stage.all_rest() && world.state().queued_orders.size() == 0 ? resting + 1 : 0;
  }
  for (const sim::Slot unit : units.slots()) {
    const sim::Regiment& regiment = world.scenario().regiments[units.regiment[unit] - 1];
    if (!regiment.order || regiment.order->kind != sim::OrderKind::kMove) continue;
    sim::Vec2 goal = regiment.order->to_subcm;
    for (const sim::ScriptedOrder& later : world.scenario().script) {
      if (raw(later.order.units.regiment) == units.regiment[unit]) goal = later.order.to_subcm;
    }
    // In the block that its regiment fills around the goal, or within 2 m of it.
    const double block_subcm =
        std::hypot(regiment.size_x, regiment.size_y) * regiment.spacing_subcm / 2;
    const double off_cm = (length(units.position[unit] - goal) - block_subcm) / sim::kSubcmPerCm;
    if (off_cm > 200)
      return "unit " + std::to_string(units.key()[unit]) + " rests " + std::to_string(off_cm) +
             " cm from its block";
  }
  return "";
}

class RandomScenes : public testing::TestWithParam<int> {};

TEST_P(RandomScenes, EveryUnitArrivesAndComesToRest) {
  for (std::uint32_t seed = 1 + GetParam(); seed <= kScenes; seed += kParts) {
    const std::string fault = fault_of(seed);
    if (fault.empty()) continue;
    const std::string file = testing::TempDir() + "scene_" + std::to_string(seed) + ".toml";
    std::ofstream(file) << "rules_version = 2\n" << random_scene(seed);
    ADD_FAILURE() << "seed " << seed << ", saved as " << file << ": " << fault;
  }
}

INSTANTIATE_TEST_SUITE_P(Quarter, RandomScenes, testing::Range(0, kParts));

}  // namespace
}  // namespace phalanx::behaviour
