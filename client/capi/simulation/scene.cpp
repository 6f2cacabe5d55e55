#include "client/capi/simulation/scene.h"

#include <algorithm>
#include <functional>

#include "client/capi/core/boundary.h"
#include "client/capi/core/orders.h"
#include "client/capi/simulation/extensions.h"
#include "config/cpu_quota.h"

namespace phalanx::capi {
namespace {

static_assert(PHALANX_SUBCM_PER_CM == sim::kSubcmPerCm);
static_assert(PHALANX_DIRECTION_LENGTH == sim::kUnitLength);
static_assert(PHALANX_TASK_PATROL == sim::raw(sim::Task::kPatrol));
static_assert(PHALANX_EVENT_OBSTACLE_DESTROYED == sim::raw(sim::EventKind::kObstacleDestroyed));
static_assert(kWorldEdgeSubcm == sim::bounds::kPositionSubcm.max);
static_assert(kMostUidsInOrder == sim::bounds::kMaxUidsPerOrder);
static_assert(kMostOrderArguments == sim::bounds::kMaxCustomArguments);
static_assert(kMostOrderNameBytes == sim::bounds::kMaxNameBytes);
static_assert(kMostTeams == sim::bounds::kMaxTeams);

constexpr std::size_t kUsualFieldCount = 128;

std::shared_ptr<const EventLog> events_of_last_tick(const sim::World& world) {
  auto log = std::make_shared<EventLog>();
  log->add(world);
  return log;
}

}  // namespace

sim::WorldOptions WorldContext::world_options() const {
  return {.workers = sim::make_thread_pool(threads), .extensions = built_in_extensions()};
}

sim::World WorldContext::start() const {
  return value_or_fail(sim::World::create(scenario, world_options()), PHALANX_ERROR_SCENARIO);
}

sim::World WorldContext::resume(const sim::Snapshot& snapshot) const {
  return value_or_fail(sim::World::restore(scenario, snapshot, world_options()),
                       PHALANX_ERROR_SNAPSHOT);
}

std::size_t read_thread_count(std::int32_t threads) {
  if (threads == PHALANX_ALL_CPUS) return std::min(config::usable_cpus(), sim::kMaxThreads);
  return std::max(1, checked_choice(threads, sim::kMaxThreads, "threads"));
}

bool is_finished(const sim::World& world) {
  return world.outcome().finished() || raw(world.tick()) >= world.scenario().time_limit_ticks;
}

Scene::Scene(std::shared_ptr<const WorldContext> context, const sim::World& world)
    : Scene(std::move(context), world, events_of_last_tick(world)) {}

Scene::Scene(std::shared_ptr<const WorldContext> context, const sim::World& world,
             std::shared_ptr<const EventLog> events)
    : context_(std::move(context)),
      tick_(world.tick()),
      is_finished_(capi::is_finished(world)),
      winner_(world.winner_name().value_or("")),
      events_(std::move(events)) {
  fields_.reserve(kUsualFieldCount);
  for (const sim::Table* table : world.state().tables()) {
    for (const sim::Column* column : table->columns()) {
      fields_.push_back({table->name(), column->name(), column->values()});
    }
  }
}

Scene::~Scene() {
  if (!own_values_.empty()) context_->buffers->give_back(std::move(own_values_));
}

std::shared_ptr<const Scene> Scene::frozen(std::optional<sim::TickHashes> hashes) const {
  Scene copy;
  copy.context_ = context_;
  copy.tick_ = tick_;
  copy.is_finished_ = is_finished_;
  copy.winner_ = winner_;
  copy.hashes_ = hashes;
  copy.events_ = events_;
  copy.fields_ = fields_;
  copy.own_values_ = context_->buffers->take(size_bytes() / sizeof(std::int32_t));
  for (Field& field : copy.fields_) {
    const auto first =
        copy.own_values_.insert(copy.own_values_.end(), field.values.begin(), field.values.end());
    field.values = {first, field.values.size()};
  }
  return std::make_shared<const Scene>(std::move(copy));
}

const Field& Scene::field(std::string_view table, std::string_view name) const {
  for (const Field& field : fields_) {
    if (field.name == name && field.table == table) return field;
  }
  throw Failure(PHALANX_ERROR_NOT_FOUND, "this world has no field '" + std::string(name) +
                                             "' in a table '" + std::string(table) + "'");
}

phalanx_units Scene::units() const {
  const auto column = [this](std::string_view name) { return field("units", name).values.data(); };
  return {.struct_size = sizeof(phalanx_units),
          .count = count_of(field("units", "uid").values),
          .uid = column("uid"),
          .team = column("team"),
          .type = column("type"),
          .regiment = column("regiment"),
          .x_subcm = column("position_x"),
          .y_subcm = column("position_y"),
          .facing_x = column("facing_x"),
          .facing_y = column("facing_y"),
          .velocity_x_subcm_per_tick = column("velocity_x"),
          .velocity_y_subcm_per_tick = column("velocity_y"),
          .health_milli = column("health"),
          .task = column("task"),
          .goal_x_subcm = column("goal_x"),
          .goal_y_subcm = column("goal_y"),
          .quarry = column("quarry"),
          .arrived = column("arrived"),
          .target = column("target")};
}

sim::Snapshot Scene::snapshot() const {
  sim::Snapshot snapshot;
  for (const Field& field : fields_) {
    if (std::ranges::none_of(field.values, std::identity{})) continue;  // no key is 0
    if (snapshot.tables.empty() || snapshot.tables.back().name != field.table) {
      snapshot.tables.push_back({field.table, {}});
    }
    snapshot.tables.back().columns.push_back(
        {field.name, {field.values.begin(), field.values.end()}});
  }
  return snapshot;
}

std::size_t Scene::size_bytes() const {
  std::size_t bytes = 0;
  for (const Field& field : fields_) bytes += field.values.size_bytes();
  return bytes;
}

}  // namespace phalanx::capi
