// The part of Battle that takes commands: from seats, from the script and from a studio's systems.
#include <algorithm>
#include <tuple>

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

bool places_something(const Order& order) {
  return order.kind == OrderKind::kSpawn || order.kind == OrderKind::kPlaceObstacle;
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
  return rules_.has_game_rules && places_something(order.order) ? game_.check_placement(order)
                                                                : Done{};
}

bool Battle::has_room_for(const TeamOrder& order) const {
  if (order.order.kind == OrderKind::kSpawn)
    return spawn_queue_.has_room_for(pending_spawn_for(scenario_, order));
  return order.order.kind != OrderKind::kPlaceObstacle || landscape_.has_room();
}

void Battle::apply_orders(const TickInput& input) {
  apply_scripted_orders();
  for (std::size_t index = 0; index < input.orders.size(); ++index) {
    const TeamOrder& order = input.orders[index];
    game_.set_present_order(Refusal{order.team, order.order.kind, index});
    if (const Done applied = apply_seat_order(order); !applied) game_.refuse(applied.error());
  }
  game_.set_present_order(std::nullopt);
  game_.step(*sight_);
  troops_->commit_orders();
  troops_->close_ranks();
  commit_obstacles();
}

void Battle::apply_scripted_orders() {
  // An order scripted for the very start comes with the first step.
  const auto due_tick = [](const ScriptedOrder* scripted) {
    return std::max(scripted->tick, Tick{1});
  };
  const std::span due(std::ranges::lower_bound(script_, state_.tick(), {}, due_tick),
                      std::ranges::upper_bound(script_, state_.tick(), {}, due_tick));
  for (const ScriptedOrder* scripted : due) {
    const TeamOrder order{scripted->team, scripted->order};
    if (scripted->yields && has_given_orders_.value()[Teams::slot_of(order.team)] != 0) continue;
    if (!has_room_for(order)) continue;
    const Done applied = apply_order(order, Giver::kRules);
    // A march of the dead is nobody's fault, but a designer wants to know why nothing was bought.
    const OrderKind kind = order.order.kind;
    if (!applied &&
        (kind == OrderKind::kCast || kind == OrderKind::kTrain || kind == OrderKind::kResearch)) {
      game_.set_present_order(Refusal{order.team, kind});
      game_.refuse(applied.error());
    }
  }
}

Done Battle::apply_seat_order(const TeamOrder& order) {
  if (Done allowed = check_order(order); !allowed) return allowed;
  const Slot team = Teams::slot_of(order.team);
  if (has_given_orders_) (*has_given_orders_)[team] = 1;
  if (!systems_.all().empty()) {
    const std::vector<Slot> units = select_units(order.order.units, order.team, grid_, state_);
    for (const auto& system : systems_.all()) {
      if (auto reason = system->objection_to(*this, order, units))
        return tl::unexpected(*std::move(reason));
    }
  }
  state_.teams.spent[team] += static_cast<std::int32_t>(cost_of(scenario_, order.order));
  if (places_something(order.order)) game_.pay_for_placement(order);
  return apply_order(order, Giver::kSeat);
}

Done Battle::give_for_a_system(const TeamOrder& order) {
  if (auto valid = validate(scenario_, order); !valid)
    return tl::unexpected(valid.error().message());
  if (order.order.kind == OrderKind::kCustom)
    return tl::make_unexpected("a custom order comes only from a seat or from the scenario");
  if (!has_room_for(order)) return tl::make_unexpected("the world has no room for more");
  return apply_order(order, Giver::kRules);
}

Done Battle::apply_order(const TeamOrder& order, Giver giver) {
  const OrderKind kind = order.order.kind;
  if (kind == OrderKind::kSpawn) {
    PendingSpawn pending = pending_spawn_for(scenario_, order);
    pending.takes_its_build_time = giver == Giver::kSeat;
    spawn_queue_.add(std::move(pending));
  } else if (kind == OrderKind::kSurrender) {
    surrender(order.team);
  } else if (kind == OrderKind::kOpenObstacle || kind == OrderKind::kCloseObstacle) {
    landscape_.set_open(order.order.obstacle, kind == OrderKind::kOpenObstacle);
  } else if (kind == OrderKind::kPlaceObstacle) {
    const Slot obstacle = landscape_.place(order);
    if (giver == Giver::kSeat) game_.begin_obstacle(obstacle);
  } else if (kind == OrderKind::kDestroyObstacle) {
    landscape_.destroy(order.order.obstacle);
  } else {
    return order_units(order, select_units(order.order.units, order.team, grid_, state_));
  }
  return {};
}

Done Battle::order_units(const TeamOrder& order, std::vector<Slot> units) {
  if (order.order.kind == OrderKind::kCustom) {
    if (System* system = systems_.handler_of(order.order.custom_name))
      system->on_order(*this, order, units);
    return {};
  }
  const char* hindrance = "it addresses no living unit";
  if (std::erase_if(units, [&](Slot unit) { return game_.is_routing(unit); }) > 0)
    hindrance = "its units are routing";
  for (const auto& system : systems_.all()) {
    if (std::erase_if(units, [&](Slot unit) { return !system->obeys(unit); }) > 0)
      hindrance = "its units do not obey just now";
  }
  if (units.empty()) return tl::make_unexpected(hindrance);
  return game_.order_units(order, units).and_then([&] { return check_subject(order.order); });
}

// An attack on what is gone leaves the units as they were.
Done Battle::check_subject(const Order& order) const {
  const bool is_gone =
      (order.kind == OrderKind::kAttackUnit && !state_.units.find(order.target)) ||
      (order.kind == OrderKind::kAttackRegiment &&
       !state_.regiments.find_key(raw(order.target_regiment))) ||
      (order.kind == OrderKind::kAttackObstacle && !state_.obstacles.find_key(raw(order.obstacle)));
  return is_gone ? tl::make_unexpected("its target is gone") : Done{};
}

void Battle::give_first_orders(const Regiment& regiment, SlotRange units) {
  if (regiment.order)
    std::ignore = order_units({regiment.team, *regiment.order}, list_slots(units));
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
  if (rising.empty()) return;
  const TeamOrder given{state_.units.team_of(rising.front()), order};
  if (traits_of(order.kind).takes(order_term::kUnits)) {
    std::ignore = game_.order_units(given, rising);
  } else if (rules_.has_game_rules) {
    std::ignore = give_for_a_system(given);
  }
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

void Battle::end_match(std::optional<AllianceId> winner) { game_.finish(winner, ""); }

}  // namespace phalanx::sim
