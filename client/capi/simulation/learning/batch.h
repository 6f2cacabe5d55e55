#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "client/capi/core/handles.h"
#include "client/capi/simulation/learning/observer.h"
#include "client/capi/simulation/learning/scores.h"

namespace phalanx::capi {

// Many worlds of one scenario. Each is stepped whole by one thread, and writes only its own part of
// the arrays.
class Batch final : public Object {
 public:
  using Handle = phalanx_batch;
  static constexpr const char* kKind = "batch";

  Batch(const WorldContext& context, TeamSet bot_teams, const phalanx_batch_options& options);

  phalanx_batch_arrays arrays() const;
  void step(const phalanx_batch_input& input);
  void reset(const phalanx_batch_start& given);
  Episode& episode(std::uint32_t number);

 private:
  // An array with the same number of values for each world.
  template <class T>
  struct ByWorld {
    std::size_t width;
    std::vector<T> values;

    ByWorld(std::size_t worlds, std::size_t each) : width(each), values(worlds * each) {}
    std::span<T> operator[](std::size_t world) {
      return std::span(values).subspan(world * width, width);
    }
  };
  struct Arena {
    Episode episode;
    Roster roster;
  };
  // Each thread's own, a cache line apart from the next one's.
  struct alignas(64) Scratch {
    Observer observer;
    sim::TickInput input;
  };

  template <class Job>
  void in_parallel(std::size_t tasks, const Job& job);
  void check_input(const phalanx_batch_input& input) const;
  void start(std::size_t world, std::shared_ptr<const WorldContext> context, Scratch& scratch);
  void step(std::size_t world, const phalanx_batch_input& input, Scratch& scratch);
  void give_orders(std::size_t world, const phalanx_batch_input& input);
  void publish(std::size_t world, Scratch& scratch);
  Scores scores(std::size_t world);
  std::span<const std::int32_t> enemies_of(std::size_t world, std::size_t agent);

  WorldContext context_;
  Episode::Commands first_commands_;
  bool resets_itself_;
  std::uint32_t ticks_per_step_;
  ObservationShape shape_;
  std::vector<std::int32_t> agent_teams_;
  std::size_t agents_ = agent_teams_.size();
  std::size_t actions_ = PHALANX_ACTION_ATTACK + shape_.enemies;
  std::size_t worlds_;

  std::shared_ptr<sim::Workers> workers_;
  std::vector<Scratch> scratches_;
  std::vector<std::unique_ptr<Arena>> arenas_;

  std::vector<std::uint64_t> seed_ = std::vector<std::uint64_t>(worlds_);
  std::vector<std::int32_t> tick_ = std::vector<std::int32_t>(worlds_);
  std::vector<std::uint8_t> terminated_ = std::vector<std::uint8_t>(worlds_);
  std::vector<std::uint8_t> truncated_ = std::vector<std::uint8_t>(worlds_);
  std::vector<std::int32_t> winner_ = std::vector<std::int32_t>(worlds_);
  std::vector<double> simulation_s_ = std::vector<double>(worlds_);
  ByWorld<std::int32_t> uid_{worlds_, agents_};
  ByWorld<std::uint8_t> alive_{worlds_, agents_};
  ByWorld<std::int32_t> observed_uid_{worlds_, agents_* shape_.rows()};
  ByWorld<float> observation_{worlds_, observed_uid_.width* PHALANX_FEATURE_COUNT};
  ByWorld<std::uint8_t> action_mask_{worlds_, agents_* actions_};
  ByWorld<float> damage_dealt_{worlds_, agents_};
  ByWorld<float> health_lost_{worlds_, agents_};
  ByWorld<std::int32_t> kills_{worlds_, agents_};
  ByWorld<float> reward_{worlds_, agents_};
};

}  // namespace phalanx::capi
