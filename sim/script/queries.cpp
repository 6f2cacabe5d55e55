// The functions of `battle` that only read.
#include <algorithm>
#include <cmath>

#include "sim/script/arguments.h"
#include "sim/script/sandbox/libraries.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

// What units and regiments can both be chosen by.
class TeamsAndTypes {
 public:
  TeamsAndTypes(const Argument& filter, const Scenario& scenario) {
    const auto keep_teams = [&](std::string_view key, const auto& is_kept) {
      const Argument given = filter[key];
      if (!given.is_given()) return;
      const TeamId named = given.team();
      for (std::int32_t team = 0; team < std::ssize(scenario.teams); ++team) {
        const bool is_allied = scenario.alliance_of(TeamId{team}) == scenario.alliance_of(named);
        if (!is_kept(TeamId{team} == named, is_allied)) teams_ &= ~(1U << team);
      }
    };
    keep_teams("team", [](bool is_same, bool /*is_allied*/) { return is_same; });
    keep_teams("ally_of", [](bool /*is_same*/, bool is_allied) { return is_allied; });
    keep_teams("enemy_of", [](bool /*is_same*/, bool is_allied) { return !is_allied; });
    if (const Argument type = filter["type"]; type.is_given())
      type_ = type.among<std::int32_t>(scenario.types);
  }

  bool takes(std::int32_t team, std::int32_t type) const {
    return (teams_ >> team & 1) != 0 && (type_ < 0 || type == type_);
  }

 private:
  static_assert(bounds::kMaxTeams <= 32);
  std::uint32_t teams_ = ~0U;
  std::int32_t type_ = -1;
};

// The filter that is a query's first argument.
class UnitQuery {
 public:
  UnitQuery(lua_State* lua, const Argument& filter)
      : lua_(lua), context_(Host::of(lua).reading(lua)), kinds_(filter, context_.scenario()) {
    if (const Argument given = filter["regiment"]; given.is_given())
      regiment_ = given.handle(Handle::kRegiment);
    if (const Argument given = filter["area"]; given.is_given()) area_ = given.area_subcm();
    if (const Argument given = filter["status"]; given.is_given())
      status_ = given.among<StatusId>(context_.scenario().statuses);
    const Argument near_cm = filter["near_cm"];
    if (near_cm.is_given()) centre_ = near_cm.point_subcm();
    if (const auto centre = handle_at(lua, near_cm.index());
        centre && centre->kind == Handle::kUnit)
      centre_uid_ = centre->key;
    if (const Argument radius = filter["radius_cm"]; radius.is_given()) {
      if (!centre_) near_cm.refuse("the centre of radius_cm");
      radius_ = radius.scaled(kSubcmPerCm, {0, 2 * bounds::kPositionSubcm.max});
    }
  }

  static UnitQuery of_argument(lua_State* lua) {
    lua_settop(lua, 1);
    const Argument filter(lua, 1, "filter");
    filter.allow_keys({"team", "ally_of", "enemy_of", "type", "regiment", "status", "area",
                       "near_cm", "radius_cm"});
    return {lua, filter};
  }

  std::vector<Slot> all() const {
    if (centre_ && !radius_) raise(lua_, "near_cm needs a radius_cm");
    return matching();
  }

  // Not the unit that is itself the centre. Ties go to the lowest UID.
  std::optional<Slot> nearest() const {
    if (!centre_) raise(lua_, "battle.nearest needs near_cm");
    const Units& units = context_.state().units;
    std::optional<Slot> best;
    for (const Slot unit : matching()) {
      if (units.key()[unit] == centre_uid_) continue;
      if (!best || distance_squared(unit) < distance_squared(*best)) best = unit;
    }
    return best;
  }

 private:
  std::int64_t distance_squared(Slot unit) const {
    return length_squared(context_.state().units.position[unit] - centre_.value_or(Vec2{}));
  }

  std::vector<Slot> candidates() const {
    const State& state = context_.state();
    if (regiment_) {
      const std::optional<Slot> row = state.regiments.find_key(regiment_->key);
      return list_slots(row ? state.regiments.members(*row, state.units) : SlotRange{});
    }
    if (!area_ && !radius_) return list_slots(state.units.slots());
    std::vector<Slot> found = radius_ && centre_ ? context_.units_within(*centre_, *radius_)
                                                 : context_.units_in(area_.value_or(Rect{}));
    charge(lua_, 100 + 4 * std::ssize(found));
    return found;
  }

  std::vector<Slot> matching() const {
    const Units& units = context_.state().units;
    std::vector<Slot> found = candidates();
    charge(lua_, std::ssize(found) / 2);
    std::erase_if(found, [&](Slot unit) {
      return !kinds_.takes(units.team[unit], units.type[unit]) || units.health[unit] == 0 ||
             (area_ && !area_->contains(units.position[unit])) ||
             (radius_ && distance_squared(unit) > square(*radius_)) ||
             (status_ && (context_.game().status_bits(unit) >> raw(*status_) & 1) == 0);
    });
    return found;
  }

  lua_State* lua_;
  const SystemContext& context_;
  TeamsAndTypes kinds_;
  std::optional<Handle> regiment_;
  std::optional<Rect> area_;
  std::optional<StatusId> status_;
  std::optional<Vec2> centre_;
  std::int32_t centre_uid_ = 0;
  std::optional<std::int32_t> radius_;
};

int query_units(lua_State* lua) {
  push_units(lua, UnitQuery::of_argument(lua).all());
  return 1;
}

int query_count(lua_State* lua) {
  lua_pushinteger(lua, std::ssize(UnitQuery::of_argument(lua).all()));
  return 1;
}

int query_nearest(lua_State* lua) {
  const std::optional<Slot> unit = UnitQuery::of_argument(lua).nearest();
  const Column& uids = Host::of(lua).table_of(Handle::kUnit).key();
  push_handle(lua, {Handle::kUnit, unit ? uids[*unit] : 0});
  return 1;
}

int query_regiments(lua_State* lua) {
  const SystemContext& context = Host::of(lua).reading(lua);
  lua_settop(lua, 1);
  const Argument filter(lua, 1, "filter");
  filter.allow_keys({"team", "ally_of", "enemy_of", "type"});
  const TeamsAndTypes kinds(filter, context.scenario());
  const Regiments& regiments = context.state().regiments;
  charge(lua, static_cast<std::int64_t>(regiments.size()));
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const Slot row : regiments.slots()) {
    if (!kinds.takes(regiments.team[row], regiments.type[row])) continue;
    push_handle(lua, {Handle::kRegiment, regiments.key()[row]});
    lua_rawseti(lua, -2, ++count);
  }
  return 1;
}

template <Handle::Kind Wanted>
int query_handle(lua_State* lua) {
  push_handle(lua, Argument(lua, 1, Handle::kKindNames[Wanted]).handle(Wanted));
  return 1;
}

int query_teams(lua_State* lua) {
  lua_newtable(lua);
  lua_Integer count = 0;
  for (const Team& team : Host::of(lua).scenario.teams) {
    push_text(lua, team.name);
    lua_rawseti(lua, -2, ++count);
  }
  return 1;
}

int query_area(lua_State* lua) {
  const Rect area = Argument(lua, 1, "area").area_subcm();
  push_point(lua, scale(area.min + area.max, 1, 2));
  push_point(lua, area.min);
  lua_setfield(lua, -2, "min");
  push_point(lua, area.max);
  lua_setfield(lua, -2, "max");
  return 1;
}

int query_inside(lua_State* lua) {
  lua_settop(lua, 2);
  const Vec2 point = Argument(lua, 1, "point").point_subcm();
  lua_pushboolean(lua, static_cast<int>(Argument(lua, 2, "area").area_subcm().contains(point)));
  return 1;
}

int query_distance(lua_State* lua) {
  const Vec2 from = Argument(lua, 1, "from").point_subcm();
  const Vec2 to = Argument(lua, 2, "to").point_subcm();
  push_scaled(lua, square_root(length_squared(to - from)), kSubcmPerCm);
  return 1;
}

int query_ground(lua_State* lua) {
  const Vec2 point = Argument(lua, 1, "point").point_subcm();
  const std::optional<Map>& map = Host::of(lua).scenario.map;
  lua_pushnil(lua);
  if (!map) return 1;
  const std::int32_t x = floor_divide(point.x - map->origin_subcm.x, bounds::cm(map->tile_cm));
  const std::int32_t y = floor_divide(point.y - map->origin_subcm.y, bounds::cm(map->tile_cm));
  if (x >= 0 && x < map->size_x && y >= 0 && y < map->size_y)
    push_text(lua, map->grounds[map->tiles[y * map->size_x + x]].name);
  return 1;
}

int query_tick(lua_State* lua) {
  lua_pushinteger(lua, raw(Host::of(lua).reading(lua).state().tick()));
  return 1;
}

int query_time(lua_State* lua) {
  const Host& host = Host::of(lua);
  push_scaled(lua, raw(host.reading(lua).state().tick()), host.scenario.tick_rate_hz);
  return 1;
}

int query_random(lua_State* lua) {
  const Random random = Host::of(lua).reading(lua).random();
  const std::string_view name = Argument(lua, 1, "purpose").text();
  charge(lua, 8 + std::ssize(name));
  const Argument key(lua, 2, "key");
  const Handle keyed =
      handle_at(lua, 2).value_or(Handle{Handle::kVariables, 0});  // no handle has this key
  const Purpose purpose = Purpose(name).numbered(keyed.kind);
  const Uid uid{keyed.key != 0 || !key.is_given() ? keyed.key : key.whole()};
  if (lua_gettop(lua) <= 2) {
    lua_pushnumber(lua, std::ldexp(random.bits(uid, purpose), -32));
    return 1;
  }
  const std::int32_t low = Argument(lua, 3, "low").whole();
  const std::int32_t high = Argument(lua, 4, "high").whole({low, bounds::kAny.max});
  lua_pushinteger(lua, random.between(low, high, uid, purpose));
  return 1;
}

int query_resource(lua_State* lua) {
  const Host& host = Host::of(lua);
  const TeamId team = Argument(lua, 1, "team").team();
  const auto resource = Argument(lua, 2, "resource").among<ResourceId>(host.scenario.resources);
  push_scaled(lua, host.reading(lua).game().stock_milli(team, resource), kMilli);
  return 1;
}

int query_upgrade_level(lua_State* lua) {
  const Host& host = Host::of(lua);
  const TeamId team = Argument(lua, 1, "team").team();
  const auto upgrade = Argument(lua, 2, "upgrade").among<UpgradeId>(host.scenario.upgrades);
  lua_pushinteger(lua, host.reading(lua).game().upgrade_level(team, upgrade));
  return 1;
}

std::optional<Slot> unit_argument(lua_State* lua) {
  return Host::of(lua).row_of(lua, Argument(lua, 1, "unit").handle(Handle::kUnit));
}

int query_stacks(lua_State* lua) {
  const Host& host = Host::of(lua);
  const std::optional<Slot> unit = unit_argument(lua);
  const auto status = Argument(lua, 2, "status").among<StatusId>(host.scenario.statuses);
  lua_pushinteger(lua, unit ? host.reading(lua).game().status(*unit, status).stacks : 0);
  return 1;
}

int query_ammunition(lua_State* lua) {
  const Host& host = Host::of(lua);
  const std::optional<Slot> unit = unit_argument(lua);
  const Argument given(lua, 2, "weapon");
  const std::int32_t weapon = given.is_given() ? given.whole({1, bounds::kMaxWeapons}) - 1 : 0;
  const SystemContext& context = host.reading(lua);
  const bool has_it =
      unit && weapon < host.scenario.type(context.state().units.type_of(*unit)).weapon_count();
  const auto left = has_it ? context.game().ammunition(*unit, weapon) : std::nullopt;
  left ? lua_pushinteger(lua, *left) : lua_pushnil(lua);
  return 1;
}

int query_cooldown(lua_State* lua) {
  const Host& host = Host::of(lua);
  const std::optional<Slot> unit = unit_argument(lua);
  const auto ability = Argument(lua, 2, "ability").among<AbilityId>(host.scenario.abilities);
  const SystemContext& context = host.reading(lua);
  const std::int32_t ticks =
      unit ? context.game().ready_tick(*unit, ability) - context.state().tick() : 0;
  push_scaled(lua, std::max(ticks, 0), host.scenario.tick_rate_hz);
  return 1;
}

}  // namespace

void add_query_functions(lua_State* lua) {
  add_functions(lua, {{"units", query_units},
                      {"count", query_count},
                      {"nearest", query_nearest},
                      {"regiments", query_regiments},
                      {"unit", query_handle<Handle::kUnit>},
                      {"regiment", query_handle<Handle::kRegiment>},
                      {"obstacle", query_handle<Handle::kObstacle>},
                      {"team", query_handle<Handle::kTeam>},
                      {"teams", query_teams},
                      {"area", query_area},
                      {"inside", query_inside},
                      {"distance_cm", query_distance},
                      {"ground", query_ground},
                      {"tick", query_tick},
                      {"time_s", query_time},
                      {"random", query_random},
                      {"resource", query_resource},
                      {"upgrade_level", query_upgrade_level},
                      {"stacks", query_stacks},
                      {"ammunition", query_ammunition},
                      {"cooldown_s", query_cooldown}});
  lua_pushinteger(lua, Host::of(lua).scenario.tick_rate_hz);
  lua_setfield(lua, -2, "tick_rate_hz");
}

}  // namespace phalanx::sim::script
