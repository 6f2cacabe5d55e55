#include "sim/battle.h"

#include <algorithm>
#include <cassert>

#include "sim/lifecycle/deaths.h"
#include "sim/state/consistency.h"

namespace phalanx::sim {

Battle::Battle(Scenario scenario, WorldOptions options, SimdLevel simd, const Kernels& kernels)
    : scenario_(std::move(scenario)),
      options_(std::move(options)),
      simd_(simd),
      progress_(scenario_, kernels, state_),
      steering_(scenario_, landscape_, kernels),
      solver_(scenario_, body_rules_, kernels, grid_) {
  if (!options_.workers) options_.workers = make_thread_pool(1);
  for (const ScriptedOrder& scripted : scenario_.script) script_.push_back(&scripted);
  std::ranges::stable_sort(script_, {}, &ScriptedOrder::tick);
}

void Battle::step(const TickInput& input) {
  assert(input.tick == state_.tick() + 1);
  ++state_.globals.tick[Globals::kRow];
  events_.clear();
  Units& units = state_.units;

  apply_orders(input);
  end_phase(Phase::kOrders);

  targeting_.update(state_.tick(), obstacles(), units, workers());
  end_phase(Phase::kTargets);

  combat_.resolve(targeting_.attacks(), grid_, landscape_, state_, events_, workers());
  commit_obstacles();
  end_phase(Phase::kCombat);

  progress_.update(targeting_.engagements(), grid_, obstacles(), workers());
  order_queue_.advance(workers());
  navigator_.plan(targeting_.engagements(), workers());
  end_phase(Phase::kNavigation);

  steering_.steer(targeting_.engagements(), grid_, units, workers());
  steering_.for_each_turned_capsule([&](Vec2 position) { unsettle_at(position, grid_); });
  end_phase(Phase::kSteering);

  solver_.find_neighbours(obstacles(), units, workers());
  end_phase(Phase::kNeighbours);

  solver_.solve(obstacles(), units, workers());
  end_phase(Phase::kContacts);

  remove_old_corpses(scenario_, state_.tick(), state_.corpses, workers());
  remove_dead(scenario_, state_, events_, workers());
  end_phase(Phase::kLifecycle);

  arrivals_.add_due_waves();
  spawn_and_update_grid();
  end_phase(Phase::kGrid);

  run_systems();
  referee_.judge(state_);
  end_phase(Phase::kExtensions);
}

tl::expected<void, std::string> Battle::start() {
  if (auto installed = systems_.install(scenario_, options_.extensions, state_); !installed)
    return installed;
  state_.globals.append_row(1);
  state_.teams.append_rows(1, scenario_.teams.size());
  landscape_.raise_initial_obstacles();
  commit_obstacles();
  for (const Regiment& regiment : scenario_.regiments) arrivals_.add(Arrival(regiment));
  spawn_and_update_grid();
  return {};
}

tl::expected<void, std::string> Battle::resume(const Snapshot& snapshot) {
  auto loaded = systems_.install(scenario_, options_.extensions, state_);
  if (loaded) loaded = load_snapshot(snapshot, state_);
  if (loaded) loaded = check_consistency(scenario_, state_);
  if (!loaded) return loaded;
  landscape_.commit(events_, workers());
  navigator_.survey();
  grid_.update(state_.units, workers());
  return {};
}

void Battle::commit_obstacles() {
  if (!landscape_.commit(events_, workers())) return;
  navigator_.on_obstacles_changed(workers());
  unsettle_all(grid_);
}

// Systems and first orders may search the grid, so they come after the update.
void Battle::spawn_and_update_grid() {
  const std::vector<Arrival> arrivals = arrivals_.take();
  std::vector<SlotRange> newcomers;
  newcomers.reserve(arrivals.size());
  for (const Arrival& arrival : arrivals)
    newcomers.push_back(spawn(arrival, scenario_, state_, events_));
  grid_.update(state_.units, workers());

  for (std::size_t index = 0; index < arrivals.size(); ++index) {
    for (const auto& system : systems_.all()) system->on_spawn(*this, newcomers[index]);
    give_first_orders(arrivals[index].regiment, newcomers[index]);
  }
  order_queue_.commit(workers());
}

void Battle::run_systems() {
  if (systems_.all().empty()) return;
  for (const auto& system : systems_.all()) system->step(*this);
  order_queue_.commit(workers());
  if (remove_dead(scenario_, state_, events_, workers())) grid_.update(state_.units, workers());
}

void Battle::end_phase(Phase phase) const {
  if (options_.on_phase_end) options_.on_phase_end(phase);
}

}  // namespace phalanx::sim
