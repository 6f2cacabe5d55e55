// The functions of `battle` that change it, but for orders and spawns.
#include <algorithm>

#include "sim/script/arguments.h"
#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

// Does something to each of the units that are the first argument.
template <class Action>
int for_units(lua_State* lua, const Action& action) {
  SystemContext& context = Host::of(lua).acting(lua);
  for (const Slot unit : Argument(lua, 1, "units").units()) action(context, unit);
  return 0;
}

int change_health_by(lua_State* lua, std::int32_t change_milli) {
  return for_units(
      lua, [&](SystemContext& context, Slot unit) { context.change_health(unit, change_milli); });
}

int act_damage(lua_State* lua) {
  return change_health_by(lua, -Argument(lua, 2, "health").amount_milli(bounds::kDamageMilli));
}

int act_heal(lua_State* lua) {
  return change_health_by(lua, Argument(lua, 2, "health").amount_milli(bounds::kDamageMilli));
}

int act_kill(lua_State* lua) { return change_health_by(lua, -bounds::kHealthMilli.max); }

int act_push(lua_State* lua) {
  const Vec2 subcm_per_s = Argument(lua, 2, "velocity_cm_s").point_subcm();
  const Vec2 change = limit_length(scale(subcm_per_s, 1, Host::of(lua).scenario.tick_rate_hz),
                                   bounds::kSpeedSubcmPerTick.max);
  return for_units(lua, [&](SystemContext& context, Slot unit) { context.push(unit, change); });
}

StatusId status_argument(lua_State* lua) {
  return Argument(lua, 2, "status").among<StatusId>(Host::of(lua).scenario.statuses);
}

int act_apply_status(lua_State* lua) {
  const StatusId status = status_argument(lua);
  const Argument seconds(lua, 3, "seconds");
  const auto ticks = seconds.is_given() ? std::optional(seconds.ticks()) : std::nullopt;
  return for_units(lua, [&](SystemContext& context, Slot unit) {
    context.control().apply_status(unit, status, ticks);
  });
}

int act_remove_status(lua_State* lua) {
  const StatusId status = status_argument(lua);
  return for_units(lua, [&](SystemContext& context, Slot unit) {
    context.control().remove_status(unit, status);
  });
}

int act_refill_ammunition(lua_State* lua) {
  return for_units(
      lua, [](SystemContext& context, Slot unit) { context.control().refill_ammunition(unit); });
}

int act_change_morale(lua_State* lua) {
  const Host& host = Host::of(lua);
  GameControl& control = host.acting(lua).control();
  const auto row = host.row_of(lua, Argument(lua, 1, "regiment").handle(Handle::kRegiment));
  const std::int32_t change = Argument(lua, 2, "change").amount_milli(bounds::kMoraleChangeMilli);
  if (row) control.change_morale(*row, change);
  return 0;
}

int act_add_resource(lua_State* lua) {
  const Host& host = Host::of(lua);
  const TeamId team = Argument(lua, 1, "team").team();
  const auto resource = Argument(lua, 2, "resource").among<ResourceId>(host.scenario.resources);
  const std::int32_t change =
      Argument(lua, 3, "amount").amount_milli({-bounds::kStockMilli.max, bounds::kStockMilli.max});
  host.acting(lua).control().change_stock(team, resource, change);
  return 0;
}

int act_spend(lua_State* lua) {
  const Host& host = Host::of(lua);
  GameControl& control = host.acting(lua).control();
  const TeamId team = Argument(lua, 1, "team").team();
  const Argument price(lua, 2, "price");
  if (!price.is_given()) price.refuse("a table such as {gold = 50}");
  std::vector<std::string_view> names;
  for (const Resource& resource : host.scenario.resources) names.emplace_back(resource.name);
  price.allow_keys(names);

  Amounts amounts_milli(names.size());
  for (std::int32_t resource = 0; resource < std::ssize(names); ++resource) {
    const Argument amount = price[names[resource]];
    if (amount.is_given()) amounts_milli[resource] = amount.amount_milli(bounds::kIdOrNone);
  }
  for (std::int32_t resource = 0; resource < std::ssize(names); ++resource) {
    if (amounts_milli[resource] <= control.stock_milli(team, ResourceId{resource})) continue;
    lua_pushboolean(lua, 0);
    push_text(lua, std::string("not enough ").append(names[resource]));
    return 2;
  }
  for (std::int32_t resource = 0; resource < std::ssize(names); ++resource)
    control.change_stock(team, ResourceId{resource}, -amounts_milli[resource]);
  lua_pushboolean(lua, 1);
  return 1;
}

int act_set_upgrade_level(lua_State* lua) {
  const Host& host = Host::of(lua);
  SystemContext& context = host.acting(lua);
  const TeamId team = Argument(lua, 1, "team").team();
  const auto upgrade = Argument(lua, 2, "upgrade").among<UpgradeId>(host.scenario.upgrades);
  const Status& status = host.scenario.statuses[raw(host.scenario.upgrades[raw(upgrade)].status)];
  const std::int32_t level = Argument(lua, 3, "level").whole({0, status.max_stacks});
  charge(lua, static_cast<std::int64_t>(context.state().units.size()));
  context.control().set_upgrade_level(team, upgrade, level);
  return 0;
}

std::optional<TeamId> team_or_everyone(const Argument& team) {
  return team.is_given() ? std::optional(team.team()) : std::nullopt;
}

// What is not given stays as it was.
int act_objective(lua_State* lua) {
  GameControl& control = Host::of(lua).acting(lua).control();
  lua_settop(lua, 2);
  const Argument given(lua, 2, "objective");
  given.allow_keys({"team", "text", "state", "progress", "total"});
  Objective objective{printable(Argument(lua, 1, "name").text()), team_or_everyone(given["team"])};
  objective.text = objective.name;
  for (const Objective& old : control.objectives()) {
    charge(lua, 40 + std::ssize(old.text));
    if (old.name == objective.name && old.team == objective.team) objective = old;
  }
  if (const Argument text = given["text"]; text.is_given()) objective.text = printable(text.text());
  if (const Argument state = given["state"]; state.is_given())
    objective.state =
        static_cast<ObjectiveState>(state.one_of(std::array{"open", "done", "failed"}));
  if (const Argument progress = given["progress"]; progress.is_given())
    objective.progress = progress.whole(bounds::kIdOrNone);
  if (const Argument total = given["total"]; total.is_given())
    objective.total = total.whole(bounds::kIdOrNone);
  if (const auto done = control.set_objective(objective); !done) raise(lua, done.error());
  return 0;
}

int act_remove_objective(lua_State* lua) {
  GameControl& control = Host::of(lua).acting(lua).control();
  charge(lua, 10 * bounds::kMaxObjectives);
  const std::string name = printable(Argument(lua, 1, "name").text());
  control.remove_objective(name, team_or_everyone(Argument(lua, 2, "team")));
  return 0;
}

// Too many messages are no reason to end a match.
int act_message(lua_State* lua) {
  GameControl& control = Host::of(lua).acting(lua).control();
  lua_settop(lua, 2);
  const Argument options(lua, 2, "options");
  options.allow_keys({"team", "at_cm"});
  Message message{team_or_everyone(options["team"]), printable(check_string(lua, 1))};
  if (const Argument at = options["at_cm"]; at.is_given()) message.at_subcm = at.point_subcm();
  charge(lua, 40 + std::ssize(message.text));
  lua_pushboolean(lua, static_cast<int>(control.send_message(std::move(message)).has_value()));
  return 1;
}

int act_print(lua_State* lua) {
  std::string text;
  for (int index = 1; index <= lua_gettop(lua) && std::ssize(text) < bounds::kMaxTextBytes; ++index)
    text.append(index > 1 ? " " : "").append(text_of(lua, index));
  charge(lua, 40 + std::ssize(text));
  Host::of(lua).printed.push_back(printable(text));
  return 0;
}

int act_finish(lua_State* lua) {
  const Host& host = Host::of(lua);
  GameControl& control = host.acting(lua).control();
  const Argument winner(lua, 1, "winner");
  const Argument reason(lua, 2, "reason");
  std::optional<AllianceId> alliance;
  if (winner.is_given()) {
    const std::vector<std::string>& alliances = host.scenario.alliances;
    const auto named = lua_type(lua, 1) == LUA_TSTRING
                           ? std::find(alliances.begin(), alliances.end(), winner.text())
                           : alliances.end();
    alliance = named != alliances.end() ? static_cast<AllianceId>(named - alliances.begin())
                                        : host.scenario.alliance_of(winner.team());
  }
  charge(lua, bounds::kMaxTextBytes);
  control.finish(alliance, reason.is_given() ? printable(reason.text()) : "");
  return 0;
}

int act_after(lua_State* lua) {
  Host& host = Host::of(lua);
  const Tick now = host.reading(lua).state().tick();
  const Tick due = now + std::max(1, Argument(lua, 1, "seconds").ticks());
  const Argument timer(lua, 2, "timer");
  if (lua_isfunction(lua, 2) || !host.timers)
    timer.refuse("a name that battle.on_timer declares, since a snapshot cannot hold a function");
  lua_pushinteger(lua,
                  host.timers->start(lua, timer.among<std::size_t>(host.declared.timers), due, 3));
  return 1;
}

int act_cancel(lua_State* lua) {
  Host& host = Host::of(lua);
  host.reading(lua);
  const std::int32_t id = Argument(lua, 1, "timer").whole();
  lua_pushboolean(lua, static_cast<int>(host.timers && host.timers->cancel(id)));
  return 1;
}

}  // namespace

void add_action_functions(lua_State* lua) {
  add_functions(lua, {{"damage", act_damage},
                      {"heal", act_heal},
                      {"kill", act_kill},
                      {"push", act_push},
                      {"apply_status", act_apply_status},
                      {"remove_status", act_remove_status},
                      {"refill_ammunition", act_refill_ammunition},
                      {"change_morale", act_change_morale},
                      {"add_resource", act_add_resource},
                      {"spend", act_spend},
                      {"set_upgrade_level", act_set_upgrade_level},
                      {"objective", act_objective},
                      {"remove_objective", act_remove_objective},
                      {"message", act_message},
                      {"finish", act_finish},
                      {"after", act_after},
                      {"cancel", act_cancel}});
  lua_register(lua, "print", act_print);
}

}  // namespace phalanx::sim::script
