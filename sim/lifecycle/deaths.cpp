#include "sim/lifecycle/deaths.h"

#include "sim/unit_events.h"

namespace phalanx::sim {
namespace {

void leave_corpses(std::span<const Slot> dead, const Scenario& scenario, State& state) {
  const Units& units = state.units;
  Corpses& corpses = state.corpses;
  std::vector<std::int32_t> uids;
  for (const Slot unit : dead) {
    const bool lingers = scenario.type(units.type_of(unit)).corpse_ticks > 0;
    if (lingers && corpses.size() + uids.size() < corpses.max_rows())
      uids.push_back(units.key()[unit]);
  }
  corpses.insert_rows(uids);
  for (const Slot unit : dead) {
    const auto corpse = corpses.find(units.uid(unit));
    if (!corpse) continue;
    corpses.type[*corpse] = units.type[unit];
    corpses.team[*corpse] = units.team[unit];
    corpses.position.set(*corpse, units.position[unit]);
    corpses.facing.set(*corpse, units.facing[unit]);
    corpses.death_tick[*corpse] = raw(state.tick());
  }
}

void remove_empty_regiments(State& state, Workers& workers) {
  std::vector<Slot> empty;
  for (const Slot regiment : state.regiments.slots()) {
    if (state.regiments.members(regiment, state.units).size() == 0) empty.push_back(regiment);
  }
  state.regiments.remove_rows(empty, workers);
}

}  // namespace

std::vector<Slot> list_dying(const Units& units) {
  std::vector<Slot> dying;
  const std::span<const std::int32_t> health = units.health.values();
  for (auto found = std::ranges::find(health, 0); found != health.end();
       found = std::find(found + 1, health.end(), 0)) {
    dying.push_back(slot_at(found - health.begin()));
  }
  return dying;
}

bool remove_dead(const Scenario& scenario, State& state, std::vector<Event>& events,
                 Workers& workers) {
  const std::vector<Slot> dead = list_dying(state.units);
  for (const Slot unit : dead) events.push_back(event_about(EventKind::kDeath, state.units, unit));
  if (dead.empty()) return false;
  leave_corpses(dead, scenario, state);
  state.units.remove_rows(dead, workers);
  remove_empty_regiments(state, workers);
  return true;
}

void remove_old_corpses(const Scenario& scenario, Tick tick, Corpses& corpses, Workers& workers) {
  std::vector<Slot> old;
  for (const Slot corpse : corpses.slots()) {
    const std::int32_t age_ticks = raw(tick) - corpses.death_tick[corpse];
    if (age_ticks >= scenario.type(corpses.type_of(corpse)).corpse_ticks) old.push_back(corpse);
  }
  corpses.remove_rows(old, workers);
}

}  // namespace phalanx::sim
