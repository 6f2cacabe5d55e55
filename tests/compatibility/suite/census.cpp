#include "tests/compatibility/suite/census.h"

#include <algorithm>

#include "sim/physics/body_kind.h"
#include "sim/state/troop_state.h"

namespace phalanx::compatibility {

using sim::raw;

void Census::observe(const sim::World& world, const sim::TickInput& input) {
  for (const sim::Event& event : world.events()) observe_event(world.scenario(), event);
  observe_units(world);
  for (const sim::TeamOrder& order : input.orders) observe_order(world, order);
  observe_match(world);
  if (world.troop_state() != nullptr) observe_conduct(world);
  note("hits", std::ranges::count(world.events(), sim::EventKind::kHit, &sim::Event::kind) > 0);
  note("orders", !input.orders.empty());
}

std::set<std::string> Census::missing() const {
  std::set<std::string> missing = wanted_;
  std::erase_if(missing, [&](const std::string& mechanic) { return shown_.contains(mechanic); });
  return missing;
}

void Census::note(const std::string& mechanic, bool shown) {
  (shown ? shown_ : wanted_).insert(mechanic);
}

template <class Enum>
void Census::note_one_of(const std::string& what, Enum shown, Enum last) {
  for (int value = 0; value <= raw(last); ++value) {
    note(what + " " + std::to_string(value), value == raw(shown));
  }
}

void Census::observe_event(const sim::Scenario& scenario, const sim::Event& event) {
  note_one_of(
      "event kind", event.kind,
      scenario.rules_version == 1 ? sim::EventKind::kObstacleDestroyed : sim::EventKind::kUpgrade);
  if (event.kind != sim::EventKind::kHit || event.source == sim::Uid{}) return;
  const sim::Weapon weapon = scenario.type(event.source_type).weapon.value_or(sim::Weapon{});
  const sim::UnitType& victim = scenario.type(event.unit_type);
  note_one_of("hit by delivery", weapon.delivery, sim::Delivery::kHoming);
  note_one_of("hit by area", weapon.area, sim::DamageArea::kBeam);
  note("melee",
       weapon.delivery == sim::Delivery::kInstant && weapon.range_subcm < victim.bound_subcm());
  note("critical hit", event.critical);
  note("knockback", weapon.knockback_subcm_per_tick > 0);
  note("armour", std::ssize(victim.armour_milli) > weapon.damage_type);
  note("friendly fire", event.unit_team == event.source_team);
  note("hit on a capsule", victim.half_length_subcm > 0);
  note("hit on a giant", victim.radius_subcm >= sim::bounds::cm(200));
  note("hit on a flyer", victim.layers == sim::kAirLayer);
  note("hit on an immovable unit", victim.immovable);
  for (const std::int32_t rate_hz : {1, 10, 20, 30, 60, 240}) {
    note("hit at " + std::to_string(rate_hz) + " Hz", scenario.tick_rate_hz == rate_hz);
  }
}

void Census::observe_units(const sim::World& world) {
  const sim::Units& units = world.state().units;
  if (units.size() == 0) return;
  // One unit a tick is sample enough, and keeps this quick.
  const sim::Slot unit = sim::slot_at(raw(world.tick()) % units.size());
  const bool moves = units.velocity[unit] != sim::Vec2{};
  note("burning", units.burn_end_tick[unit] > raw(world.tick()));
  note("slowed", moves && units.slow_end_tick[unit] > raw(world.tick()));
  note("avoidance", moves && world.scenario().type(units.type_of(unit)).avoidance);
  note("way round an obstacle", units.leg_of(unit) == sim::Leg::kVia);
  note_one_of("task", units.order.task_of(unit), sim::Task::kPatrol);
  note("crossing terrain",
       moves && std::ranges::any_of(world.scenario().terrain, [&](const sim::TerrainPatch& patch) {
         return patch.shape.kind == sim::ShapeKind::kCircle &&
                length_squared(units.position[unit] - patch.shape.at_subcm) <
                    sim::square(patch.shape.radius_subcm);
       }));
  if (const auto regiment = world.state().regiments.find_key(units.regiment[unit]);
      regiment && moves) {
    note_one_of("march in formation",
                static_cast<sim::Formation>(world.state().regiments.formation[*regiment]),
                sim::Formation::kBox);
  }
}

void Census::observe_conduct(const sim::World& world) {
  const sim::TroopState& troops = *world.troop_state();
  const sim::UnitConduct& conduct = troops.conduct;
  const sim::Units& units = world.state().units;
  if (units.size() == 0) return;
  const sim::Slot unit = sim::slot_at(raw(world.tick()) % units.size());
  note_one_of("stance", conduct.stance_of(unit), sim::Stance::kHoldFire);
  note_one_of("pursuit", conduct.pursuit_of(unit), sim::Pursuit::kFlee);
  note_one_of("course", conduct.course_of(unit), sim::Course::kPlace);
  note_one_of("footing", static_cast<sim::Footing>(conduct.footing[unit]), sim::Footing::kSlipping);
  note_one_of("throng", static_cast<sim::Throng>(conduct.throng[unit]), sim::Throng::kDense);
  for (const sim::Slot regiment : world.state().regiments.slots())
    note_one_of("march", troops.anchors.march_of(regiment), sim::March::kLoose);
  for (const sim::Column* column :
       {&conduct.veer, &conduct.barred, &conduct.breach, &conduct.lost, &conduct.shot_blocked,
        &conduct.charge_speed, &conduct.extra_blows, &conduct.ground_drag_milli}) {
    note(column->name(), std::ranges::count(column->values(), 0) < std::ssize(column->values()));
  }
}

void Census::observe_order(const sim::World& world, const sim::TeamOrder& order) {
  const bool accepted = world.check_order(order).has_value();
  note("refused order", !accepted);
  if (!accepted) return;
  note_one_of("order kind", order.order.kind, sim::OrderKind::kDestroyObstacle);
  note("queued order", order.order.queued);
  note("order without pathfinding", !order.order.pathfind);
  note("order by regiment", order.order.units.kind == sim::SelectionKind::kRegiment);
  note("order by UIDs", order.order.units.kind == sim::SelectionKind::kUids);
  note("order by area", order.order.units.kind == sim::SelectionKind::kRectangle);
}

void Census::observe_match(const sim::World& world) {
  const sim::Scenario& scenario = world.scenario();
  const sim::State& state = world.state();
  note("orders waiting in a queue", state.queued_orders.size() > 0);
  note("corpses", state.corpses.size() > 0);
  note("open gate", std::ranges::count(state.obstacles.open.values(), 1) > 0);
  note("placed obstacle", state.obstacles.last_key() > std::ssize(scenario.obstacles));
  note("spawner's wave",
       std::ranges::count(world.events(), sim::EventKind::kSpawn, &sim::Event::kind) > 0 &&
           !scenario.spawners.empty() && scenario.spawners.front().first_tick == world.tick());
  note_one_of("ending", world.outcome().ending, sim::Ending::kTimeLimit);
  if (world.outcome().ending == sim::Ending::kTimeLimit) {
    note_one_of("rule at the time limit", scenario.victory.at_time_limit,
                sim::TimeLimitRule::kDefender);
  }
}

}  // namespace phalanx::compatibility
