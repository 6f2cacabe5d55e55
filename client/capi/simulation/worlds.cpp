#include "client/capi/simulation/worlds.h"

#include <limits>
#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/core/orders.h"
#include "client/capi/simulation/extensions.h"
#include "client/capi/simulation/saved_world.h"
#include "config/scenario_loader.h"
#include "protocol/lockstep/codec.h"
#include "sim/bots/all_teams.h"

namespace phalanx::capi {
namespace {

constexpr std::size_t kMaxOverrides = 4'096;

config::LoadResult load_source(const phalanx_world_options& options) {
  const config::LoadOptions loading{
      .overrides =
          read_texts(options.overrides, options.override_count, kMaxOverrides, "overrides"),
      .extensions = built_in_extensions()};
  if (options.path != nullptr && options.toml != nullptr) {
    throw Failure(PHALANX_ERROR_ARGUMENT, "give a path or a scenario's text, and not both");
  }
  if (options.toml != nullptr) return config::parse_scenario(options.toml, loading);
  if (options.path == nullptr) return config::load_embedded_scenario(loading);
  // Windows would take plain chars to be in its local code page.
  const std::string_view path = options.path;
  return config::load_scenario(std::u8string(path.begin(), path.end()), loading);
}

sim::World start_of(const WorldContext& context) {
  return value_or_fail(sim::World::create(context.scenario, context.world_options()),
                       PHALANX_ERROR_SCENARIO);
}

sim::World resumed(const WorldContext& context, const sim::Snapshot& snapshot) {
  return value_or_fail(sim::World::restore(context.scenario, snapshot, context.world_options()),
                       PHALANX_ERROR_SNAPSHOT);
}

}  // namespace

std::span<const std::uint8_t> AnyWorld::save() {
  return saved_ = write_saved_world(scene().scenario(), scene().snapshot());
}

// Freezing does not pay for hashes that nobody may want, so wanting them later costs a world.
sim::TickHashes FrozenWorld::hashes() {
  if (!hashes_) hashes_ = resumed(*scene_->context(), scene_->snapshot()).hashes();
  return *hashes_;
}

std::vector<sim::Slot> FrozenWorld::units_in(const sim::Rect& area_subcm) {
  const phalanx_units units = scene_->units();
  std::vector<sim::Slot> rows;
  for (std::size_t row = 0; row < units.count; ++row) {
    if (area_subcm.contains({units.x_subcm[row], units.y_subcm[row]})) {
      rows.push_back(sim::slot_at(row));
    }
  }
  return rows;
}

phalanx_world* FrozenWorld::clone() {
  return open_handle<OfflineWorld>(
      scene_->context(), resumed(*scene_->context(), scene_->snapshot()), OfflineWorld::Commands{});
}

phalanx_world* OfflineWorld::load(const phalanx_world_options& options) {
  check_flags(options.reserved, 0, "the options' reserved member");
  auto context = std::make_shared<WorldContext>();
  context->threads = read_thread_count(options.threads);
  config::LoadResult loaded = load_source(options);
  if (!loaded) {
    throw Failure(loaded.error().io_failure ? PHALANX_ERROR_IO : PHALANX_ERROR_SCENARIO,
                  to_string(loaded.error()));
  }
  context->scenario = std::move(loaded->scenario);
  context->presentation = std::move(loaded->presentation);
  for (const config::Diagnostic& warning : loaded->warnings) {
    context->warnings += to_string(warning) + '\n';
  }
  return open_handle<OfflineWorld>(context, start_of(*context), Commands{});
}

sim::World& OfflineWorld::world() {
  if (is_half_stepped_) {
    throw Failure(PHALANX_ERROR_STATE, "a step failed halfway, so reset or restore this world");
  }
  return world_;
}

const Scene& OfflineWorld::scene() {
  if (!scene_) scene_.emplace(context_, world());
  return *scene_;
}

sim::TickHashes OfflineWorld::hashes() {
  if (!hashes_) hashes_ = world().hashes();
  return *hashes_;
}

std::vector<sim::Slot> OfflineWorld::units_in(const sim::Rect& area_subcm) {
  return world().units_in(area_subcm);
}

phalanx_world* OfflineWorld::clone() {
  return open_handle<OfflineWorld>(context_, resumed(*context_, world().snapshot()), commands_);
}

void OfflineWorld::order(const phalanx_order& order) {
  sim::TeamOrder given{
      sim::TeamId{order.team},
      value_or_fail(lockstep::decode_order(encode_order(order)), PHALANX_ERROR_ORDER)};
  if (const auto allowed = world().check_order(given); !allowed) {
    throw Failure(PHALANX_ERROR_ORDER, allowed.error());
  }
  check_count(commands_.waiting.size() + 1, sim::bounds::kMaxOrdersPerTick, "orders in one tick");
  commands_.waiting.push_back(std::move(given));
}

void OfflineWorld::set_bot(std::int32_t team, bool plays) {
  commands_.bot_teams[checked_index(team, context_->scenario.teams.size(), "team")] = plays;
}

// The bots' orders come first, so that the caller's prevail.
sim::TickInput OfflineWorld::take_input() {
  sim::TickInput input{.tick = world_.tick() + 1};
  if (commands_.bot_teams.any()) input = bots::input_of_bots(world_);
  std::erase_if(input.orders, [this](const sim::TeamOrder& order) {
    return !commands_.bot_teams[raw(order.team)];
  });
  for (sim::TeamOrder& order : commands_.waiting) input.orders.push_back(std::move(order));
  commands_.waiting.clear();
  return input;
}

void OfflineWorld::step() {
  if (raw(world().tick()) >= sim::bounds::kTick.max) {
    throw Failure(PHALANX_ERROR_STATE, "this world is at the last tick that there can be");
  }
  const sim::TickInput input = take_input();
  scene_.reset();
  hashes_.reset();
  is_half_stepped_ = true;  // stays so if memory runs out, or an extension throws
  world_.step(input);
  is_half_stepped_ = false;
  if (renderer_) renderer_->publish(render::capture_view(world_, {}));
}

void OfflineWorld::reset(std::uint64_t seed) {
  if (seed > std::uint64_t{std::numeric_limits<std::int64_t>::max()}) {
    throw Failure(PHALANX_ERROR_ARGUMENT, "a seed must be below 2^63, as in a scenario file");
  }
  auto context = std::make_shared<WorldContext>(*context_);
  context->scenario.seed = seed;
  replace(context, start_of(*context));
}

void OfflineWorld::restore(std::span<const std::uint8_t> bytes) {
  SavedWorld saved = read_saved_world(bytes);
  auto context = std::make_shared<WorldContext>(*context_);
  context->scenario = std::move(saved.scenario);
  replace(context, resumed(*context, saved.snapshot));
}

void OfflineWorld::replace(std::shared_ptr<const WorldContext> context, sim::World world) {
  context_ = std::move(context);
  world_ = std::move(world);
  commands_.waiting.clear();
  is_half_stepped_ = false;
  scene_.reset();
  hashes_.reset();
  if (viewing_team_ && raw(*viewing_team_) >= std::ssize(context_->scenario.teams)) {
    viewing_team_.reset();
  }
  if (renderer_) start_rendering();
}

void OfflineWorld::subscribe(std::int32_t team, const frames::Subscription& subscription) {
  std::optional<sim::TeamId> viewer;
  if (team != PHALANX_NO_TEAM) {
    viewer = static_cast<sim::TeamId>(checked_index(team, context_->scenario.teams.size(), "team"));
  }
  subscription_ = subscription;
  if (std::exchange(viewing_team_, viewer) == viewer && renderer_) {
    renderer_->subscribe(subscription);
  } else {
    start_rendering();
  }
}

std::shared_ptr<const frames::Picture> OfflineWorld::picture() {
  if (!renderer_) start_rendering();
  return renderer_->picture();
}

void OfflineWorld::start_rendering() {
  auto view = render::capture_view(world(), {});
  renderer_.emplace(*context_, viewing_team_, subscription_).publish(std::move(view));
}

}  // namespace phalanx::capi
