#include "sim/battle.h"

#include <algorithm>
#include <cassert>

#include "sim/lifecycle/consistency.h"
#include "sim/lifecycle/deaths.h"

namespace phalanx::sim {

Battle::Battle(Scenario scenario, WorldOptions options, SimdLevel simd, const Kernels& kernels)
    : scenario_(std::move(scenario)),
      options_(std::move(options)),
      simd_(simd),
      solver_(scenario_, body_rules_, kernels, grid_,
              [this] { return rules_.make_obstacle_contacts(landscape_.terrain().tiles); }) {
  if (!options_.workers) options_.workers = make_thread_pool(1);
  troops_ = rules_.make_troops({scenario_, state_, landscape_, grid_, workers(), kernels, simd});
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

  const ChunkLists<Attack>& attacks = troops_->choose_attacks(*sight_);
  end_phase(Phase::kTargets);

  combat_.resolve(
      attacks, grid_, *sight_, [&](Slot unit) { return troops_->front_of(unit); }, landscape_,
      state_, events_, workers());
  commit_obstacles();
  end_phase(Phase::kCombat);

  troops_->navigate(events_);
  end_phase(Phase::kNavigation);

  troops_->steer();
  end_phase(Phase::kSteering);

  solver_.find_neighbours(obstacles(), units, troops_->body_kinds(), workers());
  end_phase(Phase::kNeighbours);

  solver_.solve(obstacles(), units, workers());
  end_phase(Phase::kContacts);

  remove_old_corpses(scenario_, state_.tick(), state_.corpses, workers());
  remove_dead(scenario_, state_, events_, workers());
  end_phase(Phase::kLifecycle);

  spawn_queue_.add_due_waves();
  spawn_and_update_grid();
  end_phase(Phase::kGrid);

  run_systems();
  troops_->end_tick();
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
  for (const Regiment& regiment : scenario_.regiments) spawn_queue_.add(PendingSpawn(regiment));
  spawn_and_update_grid();
  troops_->on_started();
  return {};
}

tl::expected<void, std::string> Battle::resume(const Snapshot& snapshot) {
  auto loaded = systems_.install(scenario_, options_.extensions, state_);
  if (loaded) loaded = load_snapshot(snapshot, state_);
  if (loaded) loaded = check_consistency(scenario_, state_);
  if (!loaded) return loaded;
  landscape_.commit(events_, workers());
  renew_sight();
  grid_.update(state_.units, workers());
  return troops_->on_restored();
}

void Battle::commit_obstacles() {
  if (!landscape_.commit(events_, workers())) return;
  renew_sight();
  troops_->on_obstacles_changed();
  unsettle_all(grid_);
}

void Battle::renew_sight() {
  sight_ = std::make_shared<const Sight>(landscape_.shared_terrain(), landscape_.shared_obstacles(),
                                         rules_.bodies_have_height);
}

// Systems and first orders may search the grid, so they come after the update.
void Battle::spawn_and_update_grid() {
  const std::vector<PendingSpawn> spawns = spawn_queue_.take();
  std::vector<SlotRange> newcomers;
  newcomers.reserve(spawns.size());
  for (const PendingSpawn& pending : spawns)
    newcomers.push_back(spawn(pending, scenario_, state_, events_));
  grid_.update(state_.units, workers());

  for (std::size_t index = 0; index < spawns.size(); ++index) {
    for (const auto& system : systems_.all()) system->on_spawn(*this, newcomers[index]);
    troops_->muster(spawns[index].regiment, newcomers[index]);
    give_first_orders(spawns[index].regiment, newcomers[index]);
  }
  troops_->commit_orders();
}

void Battle::run_systems() {
  if (systems_.all().empty()) return;
  for (const auto& system : systems_.all()) system->step(*this);
  troops_->commit_orders();
  if (remove_dead(scenario_, state_, events_, workers())) grid_.update(state_.units, workers());
}

void Battle::end_phase(Phase phase) const {
  if (options_.on_phase_end) options_.on_phase_end(phase);
}

}  // namespace phalanx::sim
