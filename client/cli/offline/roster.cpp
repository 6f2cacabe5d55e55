#include "client/cli/offline/roster.h"

#include <algorithm>
#include <map>
#include <set>

#include "sim/rules/footprint.h"

namespace phalanx::cli {
namespace {

// A regiment that died on the tick of its arrival has left nothing but its units' deaths.
Roster::Regiment vanished_regiment(const sim::World& world, std::int32_t first_uid,
                                   std::int32_t next_id) {
  const sim::State& state = world.state();
  std::int32_t end_uid = state.globals.last_uid[sim::Globals::kRow] + 1;
  const sim::SlotRange later = state.regiments.slots_of({next_id, sim::bounds::kId.max});
  if (later.size() > 0) end_uid = state.regiments.first_uid[*later.begin()];

  std::map<sim::Uid, std::pair<sim::TeamId, sim::TypeId>> dead;
  for (const sim::Event& event : world.events()) {
    const bool is_among = raw(event.unit) >= first_uid && raw(event.unit) < end_uid;
    if (event.kind == sim::EventKind::kDeath && is_among) {
      dead[event.unit] = {event.unit_team, event.unit_type};
    }
  }
  Roster::Regiment regiment{.first_uid = first_uid};
  for (const auto& [uid, force] : dead) {
    if (force != dead.begin()->second) break;
    std::tie(regiment.team, regiment.type) = force;
    ++regiment.units;
  }
  return regiment;
}

}  // namespace

Roster::Roster(const sim::World& world) {
  const sim::Scenario& scenario = world.scenario();
  for (const sim::Regiment& block : scenario.regiments) {
    regiments_.push_back({.origin = Origin::kScenario,
                          .team = block.team,
                          .type = block.type,
                          .first_uid = last_uid() + 1,
                          .units = block.size_x * block.size_y,
                          .size_x = block.size_x});
  }
  add_regiments(world);
  add_obstacles(world);
  for (std::size_t index = 0; index < scenario.obstacles.size(); ++index) {
    obstacles_[index].origin = Origin::kScenario;
  }
}

void Roster::update(const sim::World& world, const sim::TickInput& input) {
  const std::size_t first_regiment = regiments_.size();
  const std::size_t first_obstacle = obstacles_.size();
  add_regiments(world);
  add_obstacles(world);
  if (regiments_.size() > first_regiment) mark_waves(world, first_regiment);

  std::set<std::pair<sim::TeamId, sim::TypeId>> spawned;
  std::set<std::optional<sim::TeamId>> placers;
  for (const auto& [team, order] : input.orders) {
    if (order.kind == sim::OrderKind::kSpawn) spawned.emplace(team, order.type);
    if (order.kind == sim::OrderKind::kPlaceObstacle) placers.emplace(team);
  }
  for (Regiment& regiment : std::span(regiments_).subspan(first_regiment)) {
    if (regiment.origin == Origin::kOther && spawned.contains({regiment.team, regiment.type})) {
      regiment.origin = Origin::kOrder;
    }
  }
  for (Obstacle& obstacle : std::span(obstacles_).subspan(first_obstacle)) {
    if (placers.contains(obstacle.owner)) obstacle.origin = Origin::kOrder;
  }
}

void Roster::add_regiments(const sim::World& world) {
  const sim::Regiments& table = world.state().regiments;
  while (std::ssize(regiments_) < world.state().globals.last_regiment[sim::Globals::kRow]) {
    const auto id = static_cast<std::int32_t>(regiments_.size() + 1);
    const std::optional<sim::Slot> row = table.find_key(id);
    Regiment regiment = row ? Regiment{.team = sim::TeamId{table.team[*row]},
                                       .type = sim::TypeId{table.type[*row]},
                                       .first_uid = table.first_uid[*row],
                                       .units = table.last_uid[*row] - table.first_uid[*row] + 1}
                            : vanished_regiment(world, last_uid() + 1, id);
    regiment.arrival = world.tick();
    regiment.size_x = regiment.units;
    regiments_.push_back(regiment);
  }
}

void Roster::add_obstacles(const sim::World& world) {
  const sim::Obstacles& table = world.state().obstacles;
  while (std::ssize(obstacles_) < world.state().globals.last_obstacle[sim::Globals::kRow]) {
    Obstacle& obstacle = obstacles_.emplace_back(Obstacle{.arrival = world.tick()});
    const auto row = table.find_key(static_cast<std::int32_t>(obstacles_.size()));
    if (!row) continue;
    obstacle.pattern = table.pattern[*row];
    if (table.owner[*row] != 0) obstacle.owner = sim::TeamId{table.owner[*row] - 1};
    obstacle.at_subcm = table.position[*row];
    obstacle.angle_q16 = table.angle[*row];
  }
}

// The state does not say which spawner a regiment is from, so each wave that is due takes the last
// newcomer that looks like it. Waves come after what orders spawn.
void Roster::mark_waves(const sim::World& world, std::size_t first_new) {
  const std::vector<sim::Spawner>& spawners = world.scenario().spawners;
  const std::span newcomers = std::span(regiments_).subspan(first_new);
  for (std::size_t index = spawners.size(); index-- > 0;) {
    const sim::Spawner& spawner = spawners[index];
    const std::int32_t elapsed_ticks = world.tick() - std::max(sim::Tick{1}, spawner.first_tick);
    const std::int32_t wave = elapsed_ticks / spawner.period_ticks;
    if (elapsed_ticks < 0 || elapsed_ticks % spawner.period_ticks != 0 || wave >= spawner.waves) {
      continue;
    }
    const sim::Regiment block = sim::regiment_for_wave(spawner, wave);
    const auto found = std::find_if(newcomers.rbegin(), newcomers.rend(), [&](const Regiment& it) {
      return it.origin == Origin::kOther && it.team == block.team && it.type == block.type &&
             it.units == std::int64_t{block.size_x} * block.size_y;
    });
    if (found == newcomers.rend()) continue;
    found->origin = Origin::kWave;
    found->size_x = block.size_x;
    found->spawner = static_cast<std::int32_t>(index);
    found->wave = wave;
  }
}

std::optional<std::size_t> Roster::regiment_of(sim::Uid uid) const {
  const auto after = std::ranges::upper_bound(regiments_, raw(uid), {}, &Regiment::first_uid);
  if (after == regiments_.begin()) return std::nullopt;
  const std::size_t index = after - regiments_.begin() - 1;
  const bool is_member = raw(uid) - regiments_[index].first_uid < regiments_[index].units;
  return is_member ? std::optional(index) : std::nullopt;
}

std::int32_t Roster::last_uid() const {
  return regiments_.empty() ? 0 : regiments_.back().first_uid - 1 + regiments_.back().units;
}

std::string Roster::name_of(const sim::Scenario& scenario, std::size_t regiment) const {
  const Regiment& entry = regiments_[regiment];
  if (entry.origin == Origin::kScenario) return scenario.regiments[regiment].name;
  if (entry.origin != Origin::kWave) return "";
  const std::string& name = scenario.spawners[entry.spawner].wave.name;
  return (name.empty() ? "" : name + ", ") + "wave " + std::to_string(entry.wave + 1);
}

}  // namespace phalanx::cli
