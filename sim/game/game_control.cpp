// The part of Game that players and a studio's systems call.
#include "sim/game/game.h"
#include "sim/lifecycle/victory.h"
#include "sim/rules/rule_checker.h"

namespace phalanx::sim {

std::int32_t Game::stock_milli(TeamId team, ResourceId resource) const {
  return treasury_.stock_milli(team, resource);
}

std::int32_t Game::income_milli_per_s(TeamId team, ResourceId resource) const {
  return treasury_.income_milli_per_s(team, resource);
}

std::int32_t Game::upgrade_level(TeamId team, UpgradeId upgrade) const {
  return parts_.stats.statuses().level(team, upgrade);
}

std::optional<Vec2> Game::rally_point(Slot building) const {
  return production_.rally_point(building);
}

Tick Game::finish_tick(Slot unit) const {
  const std::span<const std::int32_t> ticks = parts_.stats.finish_ticks();
  return Tick{ticks.empty() ? 0 : ticks[raw(unit)]};
}

Tick Game::obstacle_finish_tick(Slot obstacle) const {
  return Tick{construction_.obstacle_finish_tick(obstacle)};
}

StatusState Game::status(Slot unit, StatusId status) const {
  return parts_.stats.statuses().state_of(unit, status);
}

std::optional<std::int32_t> Game::ammunition(Slot unit, std::int32_t weapon) const {
  return parts_.stats.arms().ammunition(unit, weapon);
}

std::int32_t Game::projectile_weapon(Slot projectile) const {
  return parts_.ballistics.source_of(projectile).weapon_index;
}

Tick Game::ready_tick(Slot unit, AbilityId ability) const {
  return casting_.ready_tick(unit, ability);
}

std::optional<RegimentMorale> Game::morale(Slot regiment) const { return morale_.of(regiment); }

std::vector<VisibleField> Game::visible_fields() const {
  std::vector<VisibleField> all;
  for (const auto& system : systems_.all()) {
    for (VisibleField& field : system->visible_fields()) all.push_back(std::move(field));
  }
  return all;
}

tl::expected<RegimentId, std::string> Game::spawn(const Regiment& regiment,
                                                  std::optional<std::int32_t> count) {
  const auto valid = run_checks([&](const RuleChecker& check) {
    check_regiment(check, parts_.scenario, regiment);
    if (check.passed() && count)
      check.within(*count, {1, regiment.size_x * regiment.size_y}, "count");
  });
  if (!valid) return tl::unexpected(valid.error().message());
  if (parts_.state.teams.surrendered[Teams::slot_of(regiment.team)] != 0)
    return tl::make_unexpected("this team has surrendered");
  PendingSpawn pending(regiment, count.value_or(regiment.size_x * regiment.size_y));
  if (!parts_.spawns.has_room_for(pending))
    return tl::make_unexpected("the world has no room for more");
  parts_.spawns.add(std::move(pending));
  return parts_.spawns.last_regiment_to_come();
}

void Game::apply_status(Slot unit, StatusId status, std::optional<std::int32_t> ticks) {
  parts_.stats.apply_status(unit, status, ticks);
}

void Game::remove_status(Slot unit, StatusId status) { parts_.stats.remove_status(unit, status); }

void Game::change_morale(Slot regiment, std::int32_t change_milli) {
  morale_.add_shock(regiment, -std::int64_t{change_milli});
}

void Game::change_stock(TeamId team, ResourceId resource, std::int32_t change_milli) {
  treasury_.change(team, resource, change_milli);
}

void Game::set_upgrade_level(TeamId team, UpgradeId upgrade, std::int32_t level) {
  parts_.stats.set_upgrade_level(team, upgrade, level);
}

Done Game::set_objective(const Objective& objective) { return briefing_.set_objective(objective); }

void Game::remove_objective(std::string_view name, std::optional<TeamId> team) {
  briefing_.remove_objective(name, team);
}

Done Game::send_message(Message message) {
  const auto valid = run_checks([&](const RuleChecker& check) {
    if (message.team) check.indexes(raw(*message.team), parts_.scenario.teams, "team");
    if (message.at_subcm) check.in_world(*message.at_subcm, "at_cm");
    check.at_most(std::ssize(message.text), bounds::kMaxTextBytes, "text", "bytes");
    check.at_most(std::ssize(messages_) + 1, bounds::kMaxMessagesPerTick, "", "messages in a tick");
  });
  if (!valid) return tl::unexpected(valid.error().message());
  messages_.push_back(std::move(message));
  return {};
}

void Game::refuse(std::string reason) {
  if (!present_order_) return;
  present_order_->reason = std::move(reason);
  present_order_->reason.resize(
      std::min<std::size_t>(present_order_->reason.size(), bounds::kMaxTextBytes));
  refusals_.push_back(*std::exchange(present_order_, std::nullopt));
}

void Game::finish(std::optional<AllianceId> winner, std::string_view reason) {
  Globals& globals = parts_.state.globals;
  if (globals.ending[Globals::kRow] != raw(Ending::kNone)) return;
  const bool is_known =
      winner && bounds::index_below(parts_.scenario.alliances.size()).contains(raw(*winner));
  end_match(globals, Ending::kExtension, is_known ? winner : std::nullopt);
  briefing_.set_end_reason(reason);
}

void Game::fail(std::string_view reason) {
  Globals& globals = parts_.state.globals;
  if (was_over_ || globals.ending[Globals::kRow] == raw(Ending::kFailure)) return;
  globals.ending[Globals::kRow] = raw(Ending::kNone);
  end_match(globals, Ending::kFailure, std::nullopt);
  briefing_.set_failure(reason);
}

}  // namespace phalanx::sim
