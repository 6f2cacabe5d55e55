#include "tests/compatibility/generator/version_1.h"

namespace phalanx::generator {
namespace {

sim::OrderKind draw_order_kind(Dice& dice) {
  using enum sim::OrderKind;
  constexpr std::int32_t kOrdersPerSurrender = 250;
  if (dice.one_in(kOrdersPerSurrender)) return kSurrender;
  return dice.one_of({kMove, kMove, kAttackMove, kAttackMove, kAttackMove, kAttackUnit, kAttackUnit,
                      kAttackObstacle, kStop, kHold, kPatrol, kSetFormation, kSetFormation, kSpawn,
                      kOpenObstacle, kCloseObstacle, kPlaceObstacle, kDestroyObstacle});
}

}  // namespace

sim::Formation draw_formation(Dice& dice) {
  using enum sim::Formation;
  return dice.one_of({kNone, kLine, kColumn, kWedge, kBox});
}

std::optional<std::int32_t> draw_facing_q16(Dice& dice) {
  if (dice.one_in(2)) return std::nullopt;
  return dice.usually(sim::bounds::kAngleQ16, sim::bounds::kAngleQ16);
}

sim::Order draw_version_1_order(Dice& dice, const sim::Scenario& scenario, LastIds ids) {
  sim::Order order;
  order.kind = draw_order_kind(dice);
  order.queued = dice.one_in(3);
  order.pathfind = !dice.one_in(4);
  order.to_subcm = Field::of_seed(scenario.seed).point(dice);
  if (order.kind == sim::OrderKind::kMove && dice.one_in(20)) {
    order.to_subcm = dice.one_of({sim::bounds::kWorld.min, sim::bounds::kWorld.max});
  }
  order.facing_q16 = draw_facing_q16(dice);
  order.target = sim::Uid{dice.between(1, ids.unit)};
  order.obstacle = sim::ObstacleId{order.kind == sim::OrderKind::kPlaceObstacle
                                       ? dice.index_into(scenario.obstacles) + 1
                                       : dice.between(1, ids.obstacle)};
  order.formation = draw_formation(dice);
  if (order.kind == sim::OrderKind::kSetFormation && dice.one_in(2)) {
    order.spacing_subcm = dice.usually({sim::bounds::cm(60), sim::bounds::cm(300)},
                                       {1, sim::bounds::kSpacingSubcm.max});
  }
  order.type = sim::TypeId{dice.index_into(scenario.types)};
  order.count = dice.between(1, 6);
  return order;
}

sim::Selection draw_selection(Dice& dice, const sim::World& world, sim::TeamId team) {
  const sim::Units& units = world.state().units;
  std::vector<sim::Slot> own;
  for (const sim::Slot unit : units.slots()) {
    if (units.team_of(unit) == team) own.push_back(unit);
  }
  sim::Selection selection;
  if (own.empty() || dice.one_in(4)) {
    selection.kind = sim::SelectionKind::kRectangle;
    selection.rectangle_subcm = Field::of_seed(world.scenario().seed).area(dice);
  } else if (dice.one_in(3)) {
    selection.kind = sim::SelectionKind::kUids;
    for (std::int32_t left = dice.between(1, 8); left > 0; --left) {
      selection.uids.push_back(units.uid(own[dice.index_into(own)]));
    }
  } else {
    selection.kind = sim::SelectionKind::kRegiment;
    selection.regiment = sim::RegimentId{units.regiment[own[dice.index_into(own)]]};
  }
  return selection;
}

}  // namespace phalanx::generator
