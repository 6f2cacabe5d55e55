#include "sim/battle.h"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "sim/lifecycle/consistency.h"
#include "sim/lifecycle/deaths.h"
#include "sim/lifecycle/free_ground.h"
#include "sim/physics/sleep.h"
#include "sim/script/lua_system.h"
#include "sim/state/state_digests.h"

namespace phalanx::sim {
namespace {

// Deaths and spawns that systems cause may cause more, this many times over in a tick.
constexpr int kMostConsequences = 64;

WorldOptions with_workers(WorldOptions options) {
  if (!options.workers) options.workers = make_thread_pool(1);
  return options;
}

}  // namespace

Battle::Battle(Scenario scenario, WorldOptions options, SimdLevel simd, const Kernels& kernels)
    : scenario_(std::move(scenario)),
      options_(with_workers(std::move(options))),
      simd_(simd),
      kernels_(kernels),
      troops_(rules_.make_troops({scenario_, state_, stats_, landscape_, combat_.ballistics(),
                                  grid_, *options_.workers, kernels, simd})),
      solver_(
          rules_.make_solver({scenario_, body_rules_, kernels, landscape_.terrain().tiles, grid_})),
      game_({scenario_, state_, stats_, *troops_, landscape_, combat_.ballistics(), grid_,
             spawn_queue_, events_, *options_.workers},
            systems_, *this, [this](const TeamOrder& order) { return give_for_a_system(order); }) {
  if (std::ranges::any_of(scenario_.script, &ScriptedOrder::yields))
    has_given_orders_.emplace(state_.teams, "has_given_orders", bounds::kFlag);
  for (const ScriptedOrder& scripted : scenario_.script) script_.push_back(&scripted);
  std::ranges::stable_sort(script_, {}, &ScriptedOrder::tick);
}

void Battle::step(const TickInput& input) {
  assert(input.tick == state_.tick() + 1);
  ++state_.globals.tick[Globals::kRow];
  events_.clear();
  Units& units = state_.units;

  game_.begin_tick();
  apply_orders(input);
  end_phase(Phase::kOrders);

  const ChunkLists<Attack>& attacks = troops_->choose_attacks(*sight_);
  end_phase(Phase::kTargets);

  combat_.resolve(
      attacks, game_.casts(), grid_, *sight_, [&](Slot unit) { return troops_->front_of(unit); },
      game_.hit_rules(), landscape_, state_, events_, workers());
  commit_obstacles();
  end_phase(Phase::kCombat);

  troops_->navigate(events_);
  end_phase(Phase::kNavigation);

  troops_->steer();
  end_phase(Phase::kSteering);

  solver_->find_neighbours(obstacles(), units, troops_->body_kinds(), workers());
  end_phase(Phase::kNeighbours);

  solver_->solve(obstacles(), units, workers());
  end_phase(Phase::kContacts);

  remove_old_corpses(scenario_, state_.tick(), state_.corpses, workers());
  bury_the_dead();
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
  if (auto installed = install_systems(); !installed) return installed;
  state_.globals.append_row(1);
  state_.teams.append_rows(1, scenario_.teams.size());
  game_.start();
  landscape_.raise_initial_obstacles();
  commit_obstacles();
  for (const Regiment& regiment : scenario_.regiments) spawn_queue_.add(PendingSpawn(regiment));
  spawn_and_update_grid();
  for (const auto& system : systems_.all()) system->on_start(*this);
  if (rules_.has_game_rules || !spawn_queue_.waiting().empty()) carry_out_what_systems_did();
  troops_->on_started();
  return {};
}

tl::expected<void, std::string> Battle::resume(const Snapshot& snapshot) {
  auto loaded = install_systems();
  if (loaded) loaded = load_snapshot(snapshot, state_);
  if (loaded) loaded = check_consistency(scenario_, state_);
  if (loaded) loaded = check_projectiles();
  if (!loaded) return loaded;
  stats_.renew(state_.units.slots());
  landscape_.commit(events_, workers());
  renew_sight();
  grid_.update(state_.units, workers());
  return troops_->on_restored();
}

std::uint64_t Battle::state_hash() { return hash_state(state_, workers(), kernels_.digest); }

Done Battle::install_systems() {
  Done installed = systems_.install(scenario_, options_.extensions, state_);
  if (!installed || scenario_.lua.empty()) return installed;
  auto scripts = make_lua_system(scenario_, state_);
  if (!scripts) return tl::unexpected(scripts.error().message());
  return systems_.add(std::move(*scripts), {}, "a script ", state_);
}

Done Battle::check_projectiles() const {
  for (const Slot projectile : state_.projectiles.slots()) {
    const Source source = combat_.ballistics().source_of(projectile);
    if (source.weapon_index < bounds::kMaxWeapons &&
        source.weapon_index >= scenario_.type(source.type).weapon_count()) {
      return tl::make_unexpected(
          "the snapshot does not fit the scenario: projectiles.type: has no weapon");
    }
  }
  return {};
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
  // The armies of the start stand where the scenario puts them.
  const bool finds_ground =
      rules_.spawns_find_free_ground && !spawns.empty() && state_.tick() != Tick{};
  if (finds_ground) grid_.update(state_.units, workers());
  FreeGround ground(scenario_, grid_, obstacles(), landscape_.terrain().tiles, state_.units);
  for (const PendingSpawn& pending : spawns) {
    newcomers.push_back(
        spawn(pending, scenario_, state_, finds_ground ? &ground : nullptr, events_));
    game_.muster(pending, newcomers.back());
  }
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
  carry_out_what_systems_did();
}

// Neither the spawn queue nor a change to the obstacles is state, so none may outlast the tick.
void Battle::carry_out_what_systems_did() {
  if (systems_.all().empty()) return;
  for (int round = 0; round < kMostConsequences; ++round) {
    troops_->commit_orders();
    if (bury_the_dead()) grid_.update(state_.units, workers());
    commit_obstacles();
    if (spawn_queue_.waiting().empty()) return;
    spawn_and_update_grid();
  }
  spawn_queue_.take();
  troops_->commit_orders();
  commit_obstacles();
  game_.fail("spawns caused more spawns " + std::to_string(kMostConsequences) +
             " times over in tick " + std::to_string(raw(state_.tick())));
}

// Returns whether there were any.
bool Battle::bury_the_dead() {
  std::vector<Slot> announced;
  while (!systems_.all().empty()) {
    std::vector<Slot> news;
    std::ranges::set_difference(list_dying(state_.units), announced, std::back_inserter(news));
    if (news.empty()) break;
    if (announced.empty() && rules_.death_handlers_get_a_fresh_grid)
      grid_.update(state_.units, workers());
    for (const auto& system : systems_.all()) system->on_deaths(*this, news);
    troops_->commit_orders();
    announced.insert(announced.end(), news.begin(), news.end());
    std::ranges::inplace_merge(announced, announced.end() - std::ssize(news));
  }
  if (game_.has_bounties()) {
    for (const Slot unit : list_dying(state_.units)) game_.pay_bounty_for(unit);
  }
  return remove_dead(scenario_, state_, events_, workers());
}

void Battle::end_phase(Phase phase) const {
  if (options_.on_phase_end) options_.on_phase_end(phase);
}

}  // namespace phalanx::sim
