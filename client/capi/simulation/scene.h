#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/capi/include/phalanx.h"
#include "client/capi/simulation/buffer_pool.h"
#include "client/capi/simulation/event_log.h"
#include "protocol/frames/presentation.h"
#include "sim/world.h"

namespace phalanx::capi {

// What a world keeps from tick to tick, and shares with its copies.
struct WorldContext {
  sim::Scenario scenario;
  frames::Presentation presentation;
  std::string warnings;
  std::size_t threads = 1;
  std::shared_ptr<BufferPool> buffers = std::make_shared<BufferPool>();
  // The scenario's regiments as they were, if a reset has placed their units.
  std::shared_ptr<const std::vector<sim::Regiment>> unplaced_regiments;

  sim::WorldOptions world_options() const;
  sim::World start() const;
  sim::World resume(const sim::Snapshot& snapshot) const;
};

std::size_t read_thread_count(std::int32_t threads);
// By victory or by the time limit.
bool is_finished(const sim::World& world);

struct Field {
  std::string table;
  std::string name;
  std::span<const std::int32_t> values;
};

// One tick of a world, in the form that the C API hands out.
class Scene {
 public:
  // Its fields are the world's own columns, until that changes.
  Scene(std::shared_ptr<const WorldContext> context, const sim::World& world);
  Scene(std::shared_ptr<const WorldContext> context, const sim::World& world,
        std::shared_ptr<const EventLog> events);
  Scene(Scene&&) = default;
  ~Scene();

  // A copy that owns its fields.
  std::shared_ptr<const Scene> frozen(std::optional<sim::TickHashes> hashes) const;

  const std::shared_ptr<const WorldContext>& context() const { return context_; }
  const sim::Scenario& scenario() const { return context_->scenario; }
  sim::Tick tick() const { return tick_; }
  bool is_finished() const { return is_finished_; }
  const std::string& winner() const { return winner_; }
  const std::optional<sim::TickHashes>& known_hashes() const { return hashes_; }
  std::span<const phalanx_event> events() const { return events_->events(); }
  std::span<const Field> fields() const { return fields_; }
  const Field& field(std::string_view table, std::string_view name) const;
  phalanx_units units() const;
  sim::Snapshot snapshot() const;
  std::size_t size_bytes() const;

 private:
  Scene() = default;

  std::shared_ptr<const WorldContext> context_;
  sim::Tick tick_{};
  bool is_finished_ = false;
  std::string winner_;
  std::optional<sim::TickHashes> hashes_;
  std::shared_ptr<const EventLog> events_;
  std::vector<Field> fields_;  // table by table, each one's key first
  BufferPool::Buffer own_values_;
};

}  // namespace phalanx::capi
