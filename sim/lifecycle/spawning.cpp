#include "sim/lifecycle/spawning.h"

#include <algorithm>
#include <utility>

#include "sim/lifecycle/free_ground.h"
#include "sim/math/random.h"
#include "sim/rules/footprint.h"
#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

// A wave that is due at the very start comes with the first step.
std::int32_t first_wave_tick(const Spawner& spawner) {
  return std::max(1, raw(spawner.first_tick));
}

Vec2 initial_facing(const Regiment& regiment) {
  if (regiment.facing_q16) return direction_at(*regiment.facing_q16);
  const bool has_goal = regiment.order && (regiment.order->kind == OrderKind::kMove ||
                                           regiment.order->kind == OrderKind::kAttackMove ||
                                           regiment.order->kind == OrderKind::kPatrol);
  const Vec2 heading = has_goal ? regiment.order->to_subcm - regiment.at_subcm : Vec2{};
  return heading == Vec2{} ? direction_at(0) : direction_of(heading);
}

}  // namespace

Vec2 place_in_regiment(const Regiment& regiment, std::int32_t index) {
  if (index < std::ssize(regiment.places_subcm))
    return regiment.at_subcm + regiment.places_subcm[index];
  const auto offset = [&](std::int32_t place, std::int32_t side) {
    return scale(regiment.spacing_subcm, 2 * place + 1 - side, 2);
  };
  return regiment.at_subcm + Vec2{offset(index % regiment.size_x, regiment.size_x),
                                  offset(index / regiment.size_x, regiment.size_y)};
}

std::int64_t cells_of_units(const Scenario& scenario, const Units& units) {
  std::vector<std::int64_t> cells_by_type;
  cells_by_type.reserve(scenario.types.size());
  for (const UnitType& type : scenario.types)
    cells_by_type.push_back(cells_per_body(type, scenario.grid));
  std::int64_t cells = 0;
  for (const std::int32_t type : units.type.values()) cells += cells_by_type[type];
  return cells;
}

std::int64_t last_wave_tick(const Spawner& spawner) {
  return first_wave_tick(spawner) + std::int64_t{spawner.period_ticks} * (spawner.waves - 1);
}

std::int64_t SpawnQueue::cells_of(TypeId type, std::int64_t units) const {
  return units * cells_per_body(scenario_.type(type), scenario_.grid);
}

bool SpawnQueue::has_room_for(const PendingSpawn& pending) const {
  const Globals& globals = state_.globals;
  if (!state_.units.has_room(waiting_units_ + pending.count, globals.last_uid[Globals::kRow]) ||
      !state_.regiments.has_room(waiting_.size() + 1, globals.last_regiment[Globals::kRow])) {
    return false;
  }
  const std::int64_t free_cells = bounds::kMaxCellsOfAllBodies - waiting_cells_ -
                                  cells_of(pending.regiment.type, pending.count);
  std::int64_t most_cells = 0;
  for (const UnitType& type : scenario_.types) {
    most_cells = std::max(most_cells, cells_per_body(type, scenario_.grid));
  }
  // Counting takes a pass over the units, which the first test nearly always spares.
  return most_cells * static_cast<std::int64_t>(state_.units.size()) <= free_cells ||
         cells_of_units(scenario_, state_.units) <= free_cells;
}

void SpawnQueue::add(PendingSpawn pending) {
  waiting_units_ += pending.count;
  waiting_cells_ += cells_of(pending.regiment.type, pending.count);
  waiting_.push_back(std::move(pending));
}

void SpawnQueue::add_due_waves() {
  for (const Spawner& spawner : scenario_.spawners) {
    const std::int32_t elapsed = raw(state_.tick()) - first_wave_tick(spawner);
    if (elapsed < 0 || elapsed % spawner.period_ticks != 0) continue;
    if (elapsed / spawner.period_ticks >= spawner.waves) continue;
    PendingSpawn wave(regiment_for_wave(spawner, elapsed / spawner.period_ticks));
    if (has_room_for(wave)) add(std::move(wave));
  }
}

RegimentId SpawnQueue::last_regiment_to_come() const {
  const auto count = std::ranges::count_if(waiting_, [&](const PendingSpawn& pending) {
    return state_.teams.surrendered[Teams::slot_of(pending.regiment.team)] == 0;
  });
  return static_cast<RegimentId>(state_.globals.last_regiment[Globals::kRow] + count);
}

std::vector<PendingSpawn> SpawnQueue::take() {
  std::erase_if(waiting_, [&](const PendingSpawn& pending) {
    return state_.teams.surrendered[Teams::slot_of(pending.regiment.team)] != 0;
  });
  waiting_units_ = 0;
  waiting_cells_ = 0;
  return std::exchange(waiting_, {});
}

SlotRange spawn(const PendingSpawn& pending, const Scenario& scenario, State& state,
                FreeGround* ground, std::vector<Event>& events) {
  const Regiment& regiment = pending.regiment;
  std::int32_t& last_uid = state.globals.last_uid[Globals::kRow];
  const std::int32_t id = ++state.globals.last_regiment[Globals::kRow];
  const Slot row = state.regiments.append_row(id);
  state.regiments.team[row] = raw(regiment.team);
  state.regiments.type[row] = raw(regiment.type);
  state.regiments.first_uid[row] = last_uid + 1;
  state.regiments.last_uid[row] = last_uid + pending.count;

  Units& units = state.units;
  const SlotRange slots = units.append_rows(last_uid + 1, pending.count);
  last_uid += pending.count;
  const Random random(scenario.seed, state.tick());
  constexpr Purpose kJitter("spawn jitter");
  const Vec2 facing = initial_facing(regiment);
  std::int32_t index = 0;
  for (const Slot unit : slots) {
    units.type[unit] = raw(regiment.type);
    units.team[unit] = raw(regiment.team);
    units.regiment[unit] = id;
    units.position.set(unit,
                       place_in_regiment(regiment, index++) +
                           random.offset_within(regiment.jitter_subcm, units.uid(unit), kJitter));
    units.facing.set(unit, facing);
    units.health[unit] = scenario.type(regiment.type).health_milli;
  }
  if (ground != nullptr) ground->make_room(slots, regiment.at_subcm);
  // The first units are there before any step, and so before any event.
  if (state.tick() == Tick{}) return slots;
  for (const Slot unit : slots) events.push_back(event_about(EventKind::kSpawn, units, unit));
  return slots;
}

}  // namespace phalanx::sim
