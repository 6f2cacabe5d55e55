// The part of Battle that takes commands: from seats, from the script and from a studio's systems.
#include <algorithm>

#include "sim/battle.h"
#include "sim/orders/authority.h"
#include "sim/orders/selection.h"
#include "sim/rules/footprint.h"
#include "sim/rules/rule_checker.h"

namespace phalanx::sim {
namespace {

PendingSpawn pending_spawn_for(const Scenario& scenario, const TeamOrder& order) {
  return {regiment_for_spawn(scenario, order), order.order.count};
}

}  // namespace

tl::expected<void, std::string> Battle::check_order(const TeamOrder& order) const {
  if (auto valid = validate(scenario_, order); !valid)
    return tl::unexpected(valid.error().message());
  if (order.order.kind == OrderKind::kCustom &&
      systems_.handler_of(order.order.custom_name) == nullptr) {
    return tl::unexpected("no extension of this match has the order \"" + order.order.custom_name +
                          "\"");
  }
  if (auto allowed = check_authority(scenario_, state_, order); !allowed) return allowed;
  if (!has_room_for(order)) return tl::make_unexpected("the world has no room for more");
  return {};
}

bool Battle::has_room_for(const TeamOrder& order) const {
  if (order.order.kind == OrderKind::kSpawn)
    return spawn_queue_.has_room_for(pending_spawn_for(scenario_, order));
  return order.order.kind != OrderKind::kPlaceObstacle || landscape_.has_room();
}

void Battle::apply_orders(const TickInput& input) {
  // An order scripted for the very start comes with the first step.
  const auto due_tick = [](const ScriptedOrder* scripted) {
    return std::max(scripted->tick, Tick{1});
  };
  const std::span due(std::ranges::lower_bound(script_, state_.tick(), {}, due_tick),
                      std::ranges::upper_bound(script_, state_.tick(), {}, due_tick));
  for (const ScriptedOrder* scripted : due) {
    const TeamOrder order{scripted->team, scripted->order};
    if (has_room_for(order)) apply_order(order);
  }
  for (const TeamOrder& order : input.orders) {
    if (!check_order(order)) continue;
    state_.teams.spent[Teams::slot_of(order.team)] +=
        static_cast<std::int32_t>(cost_of(scenario_, order.order));
    apply_order(order);
  }
  troops_->commit_orders();
  troops_->close_ranks();
  commit_obstacles();
}

void Battle::apply_order(const TeamOrder& order) {
  switch (order.order.kind) {
    case OrderKind::kSpawn:
      return spawn_queue_.add(pending_spawn_for(scenario_, order));
    case OrderKind::kSurrender:
      return surrender(order.team);
    case OrderKind::kOpenObstacle:
    case OrderKind::kCloseObstacle:
      return landscape_.set_open(order.order.obstacle,
                                 order.order.kind == OrderKind::kOpenObstacle);
    case OrderKind::kPlaceObstacle:
      return landscape_.place(order);
    case OrderKind::kDestroyObstacle:
      return landscape_.destroy(order.order.obstacle);
    case OrderKind::kMove:
    case OrderKind::kAttackMove:
    case OrderKind::kAttackUnit:
    case OrderKind::kAttackObstacle:
    case OrderKind::kStop:
    case OrderKind::kHold:
    case OrderKind::kPatrol:
    case OrderKind::kSetFormation:
    case OrderKind::kCustom:
    case OrderKind::kAttackRegiment:
    case OrderKind::kSetStance:
      return order_units(order, select_units(order.order.units, order.team, grid_, state_));
  }
}

void Battle::order_units(const TeamOrder& order, std::vector<Slot> units) {
  if (order.order.kind == OrderKind::kCustom) {
    if (System* system = systems_.handler_of(order.order.custom_name))
      system->on_order(*this, order, units);
    return;
  }
  for (const auto& system : systems_.all()) {
    std::erase_if(units, [&](Slot unit) { return !system->obeys(unit); });
  }
  troops_->give(order.order, units);
}

void Battle::give_first_orders(const Regiment& regiment, SlotRange units) {
  if (regiment.order) order_units({regiment.team, *regiment.order}, list_slots(units));
}

void Battle::surrender(TeamId team) {
  state_.teams.surrendered[Teams::slot_of(team)] = 1;
  for (const Slot unit : state_.units.slots()) {
    if (state_.units.team_of(unit) == team) state_.units.health[unit] = 0;
  }
}

std::vector<Slot> Battle::units_in(const Rect& area_subcm) const {
  return units_centred_in(area_subcm, grid_, state_.units);
}

void Battle::command(const Order& order, std::span<const Slot> units) {
  if (!run_checks([&](const RuleChecker& check) { check_order_terms(check, scenario_, order); }))
    return;
  std::vector<Slot> rising(units.begin(), units.end());
  std::ranges::sort(rising);
  rising.erase(std::unique(rising.begin(), rising.end()), rising.end());
  troops_->give(order, rising);
}

void Battle::change_health(Slot unit, std::int32_t change_milli) {
  std::int32_t& health = state_.units.health[unit];
  const std::int32_t full = scenario_.type(state_.units.type_of(unit)).health_milli;
  health = static_cast<std::int32_t>(
      std::clamp<std::int64_t>(std::int64_t{health} + change_milli, 0, full));
}

void Battle::push(Slot unit, Vec2 change_subcm_per_tick) {
  knock(unit, change_subcm_per_tick, body_rules_, state_.units);
}

void Battle::end_match(std::optional<AllianceId> winner) {
  const bool known = winner && raw(*winner) >= 0 && raw(*winner) < std::ssize(scenario_.alliances);
  sim::end_match(state_.globals, Ending::kExtension, known ? winner : std::nullopt);
}

}  // namespace phalanx::sim
