// The part of Game that a tick runs.
#include "sim/game/game.h"

#include <algorithm>

#include "sim/game/placement.h"

namespace phalanx::sim {

Game::Game(const GameParts& parts, const Systems& systems, const SystemContext& context,
           OrderGiver give)
    : parts_(parts),
      systems_(systems),
      context_(context),
      give_(std::move(give)),
      statuses_change_health_(std::ranges::any_of(
          parts.scenario.statuses,
          [](const Status& status) { return status.health_milli_per_tick != 0; })) {}

void Game::begin_tick() {
  refusals_.clear();
  messages_.clear();
  was_over_ = parts_.state.globals.ending[Globals::kRow] != raw(Ending::kNone);
  parts_.stats.trim();
  change_health_by_statuses();
  parts_.stats.expire_statuses();
  construction_.update();
  treasury_.pay_income();
}

void Game::step(const Sight& sight) {
  status_sources_.update();
  morale_.update();
  production_.update();
  casting_.update(refusals_);
  automatic_casts_.update(sight);
}

void Game::change_health_by_statuses() const {
  if (!statuses_change_health_) return;
  Units& units = parts_.state.units;
  for_each_chunk(parts_.workers, units.size(), [&](SlotRange slots, std::size_t /*worker*/) {
    for (const Slot unit : slots) {
      const Profile& profile = parts_.stats.of(unit);
      if (profile.health_milli_per_tick == 0) continue;
      units.health[unit] = std::clamp(units.health[unit] + profile.health_milli_per_tick, 0,
                                      profile.type.health_milli);
    }
  });
}

void Game::muster(const PendingSpawn& spawned, SlotRange units) {
  parts_.stats.renew(units);
  morale_.muster(units);
  if (!spawned.takes_its_build_time) return;
  for (const Slot unit : units) construction_.begin_building(unit);
}

HitRules* Game::hit_rules() {
  const bool are_needed = !parts_.scenario.statuses.empty() || morale_.is_used() ||
                          treasury_.has_bounties() || !systems_.changing_blows().empty();
  return are_needed ? this : nullptr;
}

std::int32_t Game::damage_milli_of(const Event& hit, Slot unit) {
  Event changed = hit;
  changed.amount_milli = bounds::kDamageMilli.nearest_to(
      std::int64_t{hit.amount_milli} * parts_.stats.of(unit).damage_taken_milli / kMilli);
  for (System* system : systems_.changing_blows())
    changed.amount_milli =
        bounds::kDamageMilli.nearest_to(system->damage_milli_of(context_, changed));
  if (parts_.alliance_of(unit) != parts_.scenario.alliance_of(hit.source_team) &&
      parts_.state.units.health[unit] > 0) {
    treasury_.note_attacker(unit, hit.source_team);
  }
  return changed.amount_milli;
}

void Game::after_hit(const Hit& hit, Vec2 front) {
  const Weapon& weapon = hit.source.weapon(parts_.scenario);
  for (const StatusId status : weapon.statuses) parts_.stats.apply_status(hit.unit, status);
  const Vec2 toward_blow = hit.dealt_from - parts_.state.units.position[hit.unit];
  if (morale_.is_used() && weapon.damage_milli > 0 && toward_blow != Vec2{} &&
      parts_.alliance_of(hit.unit) != parts_.scenario.alliance_of(hit.source.team)) {
    morale_.note_blow(hit.unit, extent_along(direction_of(toward_blow), front));
  }
}

std::pair<const Amounts&, std::int32_t> Game::price_of_placement(const Order& order) const {
  if (order.kind == OrderKind::kSpawn)
    return {parts_.scenario.type(order.type).price_milli, order.count};
  return {parts_.scenario.obstacles[raw(order.obstacle) - 1].price_milli, 1};
}

Done Game::check_placement(const TeamOrder& order) const {
  const auto [price_milli, count] = price_of_placement(order.order);
  if (Done paid = treasury_.can_pay(order.team, price_milli, count); !paid) return paid;
  return check_footprint(parts_, order);
}

void Game::pay_for_placement(const TeamOrder& order) {
  const auto [price_milli, count] = price_of_placement(order.order);
  treasury_.pay(order.team, price_milli, count);
}

Done Game::order_units(const TeamOrder& order, std::span<const Slot> units) {
  const OrderKind kind = order.order.kind;
  if (kind == OrderKind::kCast) return casting_.order(order, units);
  if (kind == OrderKind::kTrain || kind == OrderKind::kResearch || kind == OrderKind::kCancel ||
      kind == OrderKind::kSetRally) {
    return production_.order(order, units);
  }
  if (kind != OrderKind::kSetStance) casting_.call_off(units);
  parts_.troops.give(order.order, units);
  return {};
}

}  // namespace phalanx::sim
