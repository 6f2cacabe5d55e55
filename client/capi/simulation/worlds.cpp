#include "client/capi/simulation/worlds.h"

#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/include/phalanx_learning.h"
#include "client/capi/simulation/extensions.h"
#include "client/capi/simulation/saved_world.h"
#include "client/capi/simulation/starting_places.h"
#include "config/scenario_loader.h"
#include "protocol/replay/system_file.h"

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
  return config::load_scenario(replay::system_file::path_of(options.path), loading);
}

}  // namespace

OfflineWorld& offline(const Use<AnyWorld>& world) {
  if (auto* found = dynamic_cast<OfflineWorld*>(&*world)) return *found;
  throw Failure(PHALANX_ERROR_STATE, "this world is frozen; a clone of it would not be");
}

phalanx_world* AnyWorld::clone() {
  return open_handle<OfflineWorld>(Episode(scene().context(), scene().snapshot(), commands()));
}

const sim::World& FrozenWorld::simulation() {
  if (!simulation_) simulation_ = scene_->context()->resume(scene_->snapshot());
  return *simulation_;
}

// Freezing does not pay for hashes that nobody may want, so wanting them later costs a world.
sim::TickHashes FrozenWorld::hashes() {
  if (!hashes_) hashes_ = scene_->context()->resume(scene_->snapshot()).hashes();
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
  return open_handle<OfflineWorld>(Episode(context, {}));
}

const Scene& OfflineWorld::scene() {
  if (!scene_) scene_.emplace(episode_.scene());
  return *scene_;
}

sim::TickHashes OfflineWorld::hashes() {
  if (!hashes_) hashes_ = simulation().hashes();
  return *hashes_;
}

std::vector<sim::Slot> OfflineWorld::units_in(const sim::Rect& area_subcm) {
  return simulation().units_in(area_subcm);
}

void OfflineWorld::step(std::uint32_t ticks, std::uint32_t flags) {
  check_flags(flags, PHALANX_STEP_STOP_AT_END | PHALANX_STEP_KEEP_EVENTS, "flags");
  scene_.reset();
  hashes_.reset();
  if ((flags & PHALANX_STEP_KEEP_EVENTS) == 0) episode_.forget_events();
  for (std::uint32_t tick = 0; tick < ticks; ++tick) {
    if ((flags & PHALANX_STEP_STOP_AT_END) != 0 && is_finished(simulation())) break;
    episode_.step(scratch_);
    notices_.collect(simulation());
    if (renderer_) renderer_->publish(render::capture_view(simulation(), {}));
    episode_.report_failure();
  }
}

void OfflineWorld::reset(std::uint64_t seed, std::span<const double> positions_cm) {
  replace(Episode(restarted(context(), seed, positions_cm), {commands().bot_teams}));
}

void OfflineWorld::restore(std::span<const std::uint8_t> bytes) {
  SavedWorld saved = read_saved_world(bytes);
  auto restored = std::make_shared<WorldContext>(context());
  restored->scenario = std::move(saved.scenario);
  restored->unplaced_regiments.reset();
  replace(Episode(restored, saved.snapshot,
                  {.bot_teams = commands().bot_teams,
                   .history = History::lost("it was restored from a snapshot")}));
}

void OfflineWorld::replace(Episode episode) {
  scene_.reset();
  hashes_.reset();
  episode_ = std::move(episode);
  notices_ = WorldNotices();
  notices_.collect(simulation());
  if (viewing_team_ && raw(*viewing_team_) >= std::ssize(context().scenario.teams)) {
    viewing_team_.reset();
  }
  if (renderer_) start_rendering();
}

void OfflineWorld::subscribe(std::int32_t team, const frames::Subscription& subscription) {
  std::optional<sim::TeamId> viewer;
  if (team != PHALANX_NO_TEAM) {
    viewer = static_cast<sim::TeamId>(checked_index(team, context().scenario.teams.size(), "team"));
  }
  // A stream keeps these as its first subscription had them.
  const auto lasting_part_of = [](const frames::Subscription& whole) {
    return std::tuple(whole.map, whole.outlines, whole.game);
  };
  const bool stream_will_do = renderer_ && viewer == viewing_team_ &&
                              lasting_part_of(subscription) == lasting_part_of(subscription_);
  subscription_ = subscription;
  viewing_team_ = viewer;
  if (stream_will_do) {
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
  auto view = render::capture_view(simulation(), {});
  renderer_.emplace(context(), viewing_team_, subscription_).publish(std::move(view));
}

}  // namespace phalanx::capi
