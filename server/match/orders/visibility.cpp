#include "server/match/orders/visibility.h"

#include "sim/sight/lookouts.h"

namespace phalanx::match {

namespace {

// They are all of one team and type.
bool sees_any(const sim::World& world, sim::TeamId team, sim::SlotRange wanted,
              std::size_t& units_examined) {
  if (wanted.size() == 0) return false;
  const sim::Scenario& scenario = world.scenario();
  const sim::Units& units = world.state().units;
  const sim::Slot first = *wanted.begin();
  const sim::AllianceId alliance = scenario.alliance_of(team);
  if (scenario.alliance_of(units.team_of(first)) == alliance) return true;

  sim::Rect extent = sim::Rect::around(units.position[first], 0);
  for (const sim::Slot unit : wanted)
    extent = extent.joined(sim::Rect::around(units.position[unit], 0));
  const auto sight = world.sight();
  const std::int32_t furthest_subcm = sim::Lookouts::furthest_subcm(
      scenario, *sight, scenario.type(units.type_of(first)).bound_subcm());
  // A target is most often close to a friend, so the near ground is searched first.
  for (const std::int32_t divisor : {16, 4, 1}) {
    std::vector<std::int32_t> type, teams, x, y, targets;
    const sim::Rect area = sim::Census::whole_cells_over(extent.grown(furthest_subcm / divisor));
    for (const sim::Slot unit : world.units_in(area)) {
      type.push_back(units.type[unit]);
      teams.push_back(units.team[unit]);
      x.push_back(units.position.x[unit]);
      y.push_back(units.position.y[unit]);
      targets.push_back(units.target[unit]);
    }
    units_examined += type.size();
    sim::Lookouts lookouts(scenario, *sight, alliance, {type, teams, x, y, targets});
    for (const sim::Slot unit : wanted) {
      if (lookouts.see_unit(units.uid(unit), units.type_of(unit), units.position[unit]))
        return true;
    }
  }
  return false;
}

}  // namespace

bool needs_sight(const sim::Order& order) {
  return order.kind == sim::OrderKind::kAttackUnit ||
         order.kind == sim::OrderKind::kAttackRegiment ||
         (order.kind == sim::OrderKind::kCast && order.target != sim::Uid{});
}

bool sees_target(const sim::World& world, const sim::TeamOrder& order,
                 std::size_t& units_examined) {
  const sim::State& state = world.state();
  sim::SlotRange wanted = state.units.slots_of({raw(order.order.target), raw(order.order.target)});
  if (order.order.kind == sim::OrderKind::kAttackRegiment) {
    const auto regiment = state.regiments.find_key(raw(order.order.target_regiment));
    wanted = regiment ? state.regiments.members(*regiment, state.units) : sim::SlotRange{};
  }
  return sees_any(world, order.team, wanted, units_examined);
}

}  // namespace phalanx::match
