#include "tests/server/render/support/theatre.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "client/thin/living_units.h"

namespace phalanx::render::test {
namespace {

sim::World create_world(const sim::Scenario& scenario) {
  auto world = sim::World::create(scenario);
  if (!world) throw std::runtime_error(world.error());
  return std::move(*world);
}

void add_if_named(const frames::Picture& picture, const std::string& name, std::uint16_t style,
                  const frames::Transforms& transforms, ShownEffect effect,
                  std::vector<ShownEffect>& found) {
  effect.name = picture.setup.effect_styles[style].name;
  effect.location = transforms.location.at(effect.row);
  effect.scale = transforms.scale.at(effect.row);
  if (name.empty() || effect.name == name) found.push_back(effect);
}

}  // namespace

config::LoadedScenario parse(const std::string& toml) {
  auto loaded = config::parse_scenario(toml);
  if (!loaded) throw std::runtime_error(to_string(loaded.error()));
  return std::move(*loaded);
}

std::string carnival_scenario() {
  const std::ifstream file("tests/fixtures/frames/carnival.toml");
  if (!file) throw std::runtime_error("this runs in the root of the checkout");
  return (std::ostringstream() << file.rdbuf()).str();
}

Theatre::Theatre(const config::LoadedScenario& loaded, StageOptions options)
    : stage(loaded.scenario, loaded.presentation, std::move(options)),
      tick_period(duration_of(1.0 / loaded.scenario.tick_rate_hz)) {}

Watcher& Theatre::add_watcher(const frames::Subscription& subscription,
                              std::optional<sim::TeamId> team) {
  Watcher& watcher = watchers_.emplace_back();
  watcher.id = ViewerId{watchers_.size()};
  stage.add_viewer(watcher.id, team, subscription);
  return watcher;
}

bool Theatre::poll(Watcher& watcher) {
  auto frame = stage.poll_frame(watcher.id, now);
  if (!frame) return false;
  watcher.last_frame = std::move(*frame);
  if (const auto applied = watcher.decoder.apply(watcher.last_frame); !applied) {
    throw std::runtime_error(applied.error());
  }
  return true;
}

void Theatre::show(std::shared_ptr<const RenderView> view) {
  now += tick_period;
  stage.publish(std::move(view), now);
  stage.advance(now);
}

Battle::Battle(const config::LoadedScenario& loaded, StageOptions options)
    : Theatre(loaded, std::move(options)), world(create_world(loaded.scenario)) {
  show(capture_view(world, world.hashes()));
}

void Battle::step(std::vector<sim::TeamOrder> orders) {
  world.step({world.tick() + 1, std::move(orders)});
  show(capture_view(world, world.hashes()));
}

frames::Subscription everything(frames::Encoding encoding) {
  return {.arrays = frames::kAllArrays.without({frames::Array::kDoubleLocation}),
          .encoding = encoding,
          .rate_hz = frames::kMaxRateHz};
}

std::optional<AgentSlot> find_agent(const frames::Picture& picture, std::int32_t uid) {
  for (const auto& [index, batch] : picture.agents) {
    for (std::size_t slot = 0; slot < batch.token.size(); ++slot) {
      if (frames::uid_of_token(batch.token[slot]) == uid) return AgentSlot{&batch, slot};
    }
  }
  return std::nullopt;
}

AgentSlot agent(const frames::Picture& picture, std::int32_t uid) {
  const auto found = find_agent(picture, uid);
  if (!found) throw std::runtime_error("unit " + std::to_string(uid) + " is not shown");
  return *found;
}

std::vector<std::int32_t> shown_uids(const frames::Picture& picture) {
  std::vector<std::int32_t> uids;
  for (const auto& [index, batch] : picture.agents) {
    for (const std::int32_t token : batch.token) {
      if (token != 0) uids.push_back(frames::uid_of_token(token));
    }
  }
  std::ranges::sort(uids);
  return uids;
}

std::vector<ShownEffect> attached_effects(const frames::Picture& picture, const std::string& name) {
  std::vector<ShownEffect> found;
  for (const auto& [index, batch] : picture.effects) {
    for (std::size_t slot = 0; slot < batch.slot_count; ++slot) {
      if (batch.hidden.at(slot) != 0) continue;
      add_if_named(picture, name, batch.style.at(slot), batch.transforms,
                   {.batch = &batch, .row = slot}, found);
    }
  }
  return found;
}

std::vector<ShownEffect> bursts(const frames::Picture& picture, const std::string& name) {
  std::vector<ShownEffect> found;
  for (const auto& [index, batch] : picture.effects) {
    for (std::size_t row = 0; row < batch.burst_style.size(); ++row) {
      add_if_named(picture, name, batch.burst_style[row], batch.burst_transforms,
                   {.batch = &batch, .row = row}, found);
    }
  }
  return found;
}

std::vector<frames::PopupValues> popups(const frames::Picture& picture) {
  std::vector<frames::PopupValues> all;
  for (const auto& [index, batch] : picture.agents) {
    all.insert(all.end(), batch.popup_values.begin(), batch.popup_values.end());
  }
  return all;
}

double worst_error_cm(const frames::Picture& picture, const sim::World& world) {
  const sim::Units& units = world.state().units;
  const std::vector<client::LivingUnit> shown = client::living_units(picture);
  if (shown.size() != units.size()) throw std::runtime_error("another number of units is shown");
  double worst = 0;
  for (const sim::Slot slot : units.slots()) {
    const client::LivingUnit& unit = shown[raw(slot)];
    if (unit.uid != raw(units.uid(slot))) throw std::runtime_error("other units are shown");
    worst = std::max(worst, std::hypot(unit.location.x - units.position.x[slot] / 256.0,
                                       unit.location.y - units.position.y[slot] / 256.0));
  }
  return worst;
}

}  // namespace phalanx::render::test
