#pragma once

#include <atomic>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/cli/orders/recorded_battle.h"
#include "client/cli/shared_flags.h"
#include "client/cli/sweep/grid.h"
#include "client/cli/sweep/results.h"
#include "sim/world.h"

namespace phalanx::cli::sweep {

struct Request {
  ScenarioFlags scenario;
  std::vector<Axis> axes;
  Seeds seeds;
  std::optional<sim::Tick> last_tick;
  bool bots = false;
  bots::Options bot_options;
  std::string orders_path;
};

// Every battle of a sweep. They are numbered through all the settings for the first seed, then for
// the next, so that a shard or an interrupted sweep covers the grid evenly.
class Plan {
 public:
  // Loads the scenario at every setting, so that no mistake waits for its battle's turn.
  static OrFailure<Plan> make(const Context& context, Request request,
                              const sim::WorldOptions& options);

  const Identity& identity() const { return identity_; }
  // All that it was read from.
  const std::set<std::string>& files() const { return files_; }
  // With --orders.
  const BattleResult* recorded_result() const { return recorded_ ? &recorded_->result : nullptr; }
  // Safe from many threads at once. Gives nothing if `stop` is set before the battle ends.
  OrFailure<std::optional<Row>> play(std::int64_t battle, const sim::WorldOptions& options,
                                     const std::atomic<bool>& stop) const;

 private:
  explicit Plan(Request request) : request_(std::move(request)) {}

  void add_setting(sim::Scenario scenario);
  sim::Scenario scenario_at(std::int64_t setting) const;
  std::vector<std::string> values_at(std::int64_t setting) const;
  std::vector<std::string> overrides_at(std::int64_t setting) const;
  std::string rerun_command(const Row& row) const;
  void record_outcome(const sim::World& world, Row& row) const;
  void identify();

  Request request_;
  std::vector<sim::Scenario> scenarios_;  // by setting, without their maps
  // A map may have many megabytes, so settings share equal ones.
  std::vector<std::optional<sim::Map>> maps_;
  std::vector<std::size_t> map_of_setting_;
  std::optional<RecordedBattle> recorded_;
  Identity identity_;
  std::set<std::string> files_;
};

}  // namespace phalanx::cli::sweep
