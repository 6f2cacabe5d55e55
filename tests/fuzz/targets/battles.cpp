#include "tests/fuzz/targets/battles.h"

#include <algorithm>

#include "protocol/frames/frame_decoder.h"
#include "server/render/stage.h"
#include "sim/rules/footprint.h"
#include "tests/fuzz/targets/inputs.h"

namespace phalanx::fuzz {
namespace {

constexpr std::int64_t kSmallUnits = 200;
constexpr std::int64_t kSmallCellsPerBody = 400;
constexpr std::int32_t kSmallNavigationCells = 1'024;

std::int64_t head_count(const sim::Regiment& regiment) {
  return std::int64_t{regiment.size_x} * regiment.size_y;
}

// A spectator and a team's viewer, between them with both encodings.
class Audience {
 public:
  Audience(const sim::Scenario& scenario, const frames::Presentation& presentation)
      : stage_(scenario, presentation) {
    stage_.add_viewer(render::ViewerId{0}, std::nullopt, {.overview_cells = 8});
    if (scenario.teams.empty()) return;
    stage_.add_viewer(render::ViewerId{1}, sim::TeamId{0},
                      {.arrays = frames::kAllArrays, .encoding = frames::Encoding::kPlain});
    decoders_.emplace_back();
  }

  void show(const sim::World& world) {
    now_ += std::chrono::seconds(1);
    stage_.publish(render::capture_view(world, {}), now_);
    stage_.advance(now_);
    for (std::size_t viewer = 0; viewer < decoders_.size(); ++viewer) {
      const auto frame = stage_.poll_frame(render::ViewerId{viewer}, now_);
      if (!frame) continue;
      require(decoders_[viewer].apply(*frame), "our own frames decode");
    }
  }

 private:
  render::Stage stage_;
  render::Time now_{};
  std::vector<frames::FrameDecoder> decoders_{1};
};

void require_faithful_restore(sim::World& world) {
  auto twin = sim::World::restore(world.scenario(), world.snapshot());
  require(twin, "our own snapshots restore");
  world.step();
  twin->step();
  require(world.hashes() == twin->hashes(), "a restored world goes on as the original does");
}

}  // namespace

const std::vector<config::LoadedScenario>& fixture_battles() {
  static const std::vector<config::LoadedScenario> battles = [] {
    std::vector<config::LoadedScenario> loaded;
    for (const char* path :
         {"tests/fixtures/frames/carnival.toml", "tests/fixtures/scenarios/every_key.toml"}) {
      loaded.push_back(config::load_scenario(path).value());
      coarsen_navigation(loaded.back().scenario);
    }
    return loaded;
  }();
  return battles;
}

void coarsen_navigation(sim::Scenario& scenario) {
  scenario.navigation.max_cells = kSmallNavigationCells;
}

bool is_small(const sim::Order& order) {
  return order.kind != sim::OrderKind::kSpawn || order.count <= kSmallUnits;
}

bool is_small(const sim::Scenario& scenario) {
  std::int64_t units = 0;
  for (const sim::Regiment& regiment : scenario.regiments) units += head_count(regiment);
  for (const sim::Spawner& spawner : scenario.spawners) {
    units += head_count(sim::regiment_for_wave(spawner, std::min(spawner.waves - 1, 3)));
  }
  const auto has_small_body = [&](const sim::UnitType& type) {
    return sim::cells_per_body(type, scenario.grid) <= kSmallCellsPerBody;
  };
  return units <= kSmallUnits && scenario.navigation.max_cells <= 2 * kSmallNavigationCells &&
         std::ranges::all_of(scenario.types, has_small_body) &&
         std::ranges::all_of(scenario.script,
                             [](const auto& line) { return is_small(line.order); });
}

bool is_small(const sim::World& world) { return world.state().units.size() <= 2 * kSmallUnits; }

void exercise(sim::World& world, const frames::Presentation& presentation, int ticks) {
  Audience audience(world.scenario(), presentation);
  audience.show(world);
  for (int tick = 0; tick < ticks && is_small(world); ++tick) world.step();
  if (!is_small(world)) return;
  audience.show(world);
  // An edited snapshot may start on the last tick that the rules admit, over a year into a match.
  if (sim::bounds::kTick.contains(raw(world.tick()))) require_faithful_restore(world);
}

}  // namespace phalanx::fuzz
