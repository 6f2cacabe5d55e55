#include "sim/script/arguments.h"

#include <algorithm>
#include <cmath>

#include "sim/script/sandbox/values.h"

namespace phalanx::sim::script {
namespace {

constexpr std::size_t kMaxListedNames = 24;
constexpr std::size_t kMaxQuotedBytes = 64;

std::string described(lua_State* lua, int index) {
  if (lua_isnone(lua, index)) return "nothing";
  if (lua_type(lua, index) == LUA_TSTRING)
    return '"' + std::string(string_at(lua, index).substr(0, kMaxQuotedBytes)) + '"';
  if (lua_islightuserdata(lua, index)) return text_of(lua, index);
  return (lua_istable(lua, index) || lua_isfunction(lua, index) ? "a " : "") +
         plain_text_of(lua, index);
}

std::string number_text(lua_State* lua, double number) {
  lua_pushnumber(lua, number);
  std::string text = plain_text_of(lua, -1);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text;
}

}  // namespace

void Argument::refuse(const std::string& expected) const {
  raise(lua_,
        std::string(name_) + ": expected " + expected + ", but got " + described(lua_, index_));
}

bool Argument::flag() const {
  if (!lua_isboolean(lua_, index_)) refuse("true or false");
  return lua_toboolean(lua_, index_) != 0;
}

std::string_view Argument::text() const {
  if (lua_type(lua_, index_) != LUA_TSTRING) refuse("a string");
  return string_at(lua_, index_);
}

double Argument::number() const {
  if (lua_type(lua_, index_) != LUA_TNUMBER || std::isnan(lua_tonumber(lua_, index_)))
    refuse("a number");
  return lua_tonumber(lua_, index_);
}

std::int32_t Argument::whole(Range range) const {
  if (std::floor(number()) != number()) refuse("a whole number");
  return scaled(1, range);
}

std::int32_t Argument::scaled(double factor, Range range) const {
  const double nearest = std::round(number() * factor);
  if (nearest < range.min || nearest > range.max) {
    const std::string least = number_text(lua_, range.min / factor);
    refuse("a number from " + least + " to " + number_text(lua_, range.max / factor));
  }
  return static_cast<std::int32_t>(nearest);
}

std::int32_t Argument::amount_milli(Range range) const {
  return static_cast<std::int32_t>(
      std::clamp<double>(std::round(number() * kMilli), range.min, range.max));
}

std::int32_t Argument::ticks() const {
  const std::int32_t nearest = scaled(Host::of(lua_).scenario.tick_rate_hz, bounds::kDurationTicks);
  return number() > 0 ? std::max(nearest, 1) : 0;
}

std::int32_t Argument::heading_q16() const {
  return scaled(kFullTurnQ16 / 360.0) & (kFullTurnQ16 - 1);
}

Vec2 Argument::point_subcm() const {
  if (lua_type(lua_, index_) == LUA_TSTRING) {
    const Rect area = area_subcm();
    return scale(area.min + area.max, 1, 2);
  }
  const bool is_table = lua_istable(lua_, index_);
  if (!is_table && !lua_islightuserdata(lua_, index_))
    refuse("a point: {x, y}, a unit, a regiment or an area's name");
  const int top = lua_gettop(lua_);
  const bool is_pair = is_table && item(1).is_given();
  const auto coordinate = [&](int place, const char* key) {
    is_pair ? lua_geti(lua_, index_, place) : lua_getfield(lua_, index_, key);
    return Argument(lua_, -1, name_).scaled(kSubcmPerCm, bounds::kPositionSubcm);
  };
  const Vec2 point{coordinate(1, "x"), coordinate(2, "y")};
  lua_settop(lua_, top);
  return point;
}

Rect Argument::area_subcm() const {
  const std::vector<NamedArea>& areas = Host::of(lua_).scenario.areas;
  if (lua_type(lua_, index_) == LUA_TSTRING) return areas[among<std::size_t>(areas)].area_subcm;
  if (!lua_istable(lua_, index_) || length() != 4) refuse("an area's name, or {x0, y0, x1, y1}");
  const auto corner = [&](int place) {
    return Vec2{item(place).scaled(kSubcmPerCm, bounds::kPositionSubcm),
                item(place + 1).scaled(kSubcmPerCm, bounds::kPositionSubcm)};
  };
  const Vec2 first = corner(1);
  return Rect::spanning(first, corner(3));
}

Handle Argument::handle(Handle::Kind kind) const {
  const std::optional<Handle> given = handle_at(lua_, index_);
  if (given && given->kind == kind) return *given;
  const Scenario& scenario = Host::of(lua_).scenario;
  if (lua_type(lua_, index_) == LUA_TSTRING) {
    if (kind == Handle::kTeam) return {kind, among<std::int32_t>(scenario.teams) + 1};
    if (kind == Handle::kRegiment) return {kind, among<std::int32_t>(scenario.regiments) + 1};
    if (kind == Handle::kObstacle) return {kind, among<std::int32_t>(scenario.obstacles) + 1};
  }
  if (lua_type(lua_, index_) == LUA_TNUMBER && kind != Handle::kTeam)
    return {kind, whole(bounds::kId)};
  refuse((kind == Handle::kObstacle ? "an " : "a ") + std::string(Handle::kKindNames[kind]));
}

std::vector<Slot> Argument::units() const {
  const Host& host = Host::of(lua_);
  const State& state = host.reading(lua_).state();
  std::vector<Slot> slots;
  const auto add = [&](const Argument& one) {
    const std::optional<Handle> given = handle_at(lua_, one.index_);
    const bool is_regiment =
        given ? given->kind == Handle::kRegiment : lua_type(lua_, one.index_) == LUA_TSTRING;
    if (!is_regiment && (!given || given->kind != Handle::kUnit))
      one.refuse("a unit, a regiment or a list of them");
    const auto row = host.row_of(lua_, is_regiment ? one.handle(Handle::kRegiment) : *given);
    const SlotRange rows = !row          ? SlotRange{}
                           : is_regiment ? state.regiments.members(*row, state.units)
                                         : SlotRange{raw(*row), raw(*row) + 1};
    charge(lua_, 4 + 4 * static_cast<std::int64_t>(rows.size()));
    for (const Slot unit : rows) {
      if (state.units.health[unit] > 0) slots.push_back(unit);
    }
  };
  if (!lua_istable(lua_, index_)) add(*this);
  for (lua_Integer place = lua_istable(lua_, index_) ? length() : 0; place > 0; --place) {
    add(item(place));
    lua_pop(lua_, 1);
  }
  std::sort(slots.begin(), slots.end());
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  return slots;
}

std::size_t Argument::choice(std::size_t count,
                             const std::function<std::string_view(std::size_t)>& name_at) const {
  charge(lua_, static_cast<std::int64_t>(count));
  const std::string_view wanted = lua_type(lua_, index_) == LUA_TSTRING ? text() : "";
  for (std::size_t at = 0; at < count && !wanted.empty(); ++at) {
    if (name_at(at) == wanted) return at;
  }
  std::string names;
  for (std::size_t at = 0, listed = 0; at < count && listed <= kMaxListedNames; ++at) {
    if (name_at(at).empty()) continue;
    names.append(listed > 0 ? ", " : "").append(listed < kMaxListedNames ? name_at(at) : "...");
    ++listed;
  }
  refuse(names.empty() ? "a name, of which the scenario has none" : "one of " + names);
}

void Argument::allow_keys(const std::vector<std::string_view>& keys) const {
  if (!is_given()) return;
  if (!lua_istable(lua_, index_)) refuse("a table");
  const lua_Integer count = push_keys_in_order(lua_, index_, Unordered::kRefuse);
  const std::string name = "a key of " + std::string(name_);
  for (lua_Integer place = 1; place <= count; ++place) {
    lua_rawgeti(lua_, -1, place);
    Argument(lua_, -1, name).one_of(keys);
    lua_pop(lua_, 1);
  }
  lua_pop(lua_, 1);
}

Argument Argument::operator[](std::string_view key) const {
  luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
  charge(lua_, 4);
  if (is_given()) {
    lua_pushlstring(lua_, key.data(), key.size());
    lua_gettable(lua_, index_);
  } else {
    lua_pushnil(lua_);
  }
  return {lua_, -1, key};
}

Argument Argument::item(lua_Integer place) const {
  luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
  lua_geti(lua_, index_, place);
  return {lua_, -1, name_};
}

lua_Integer Argument::length() const {
  if (!lua_istable(lua_, index_)) refuse("a list");
  return length_of(lua_, index_);
}

void push_scaled(lua_State* lua, std::int64_t value, std::int64_t divisor) {
  if (value % divisor == 0) return lua_pushinteger(lua, value / divisor);
  lua_pushnumber(lua, static_cast<double>(value) / static_cast<double>(divisor));
}

void push_point(lua_State* lua, Vec2 point_subcm) {
  lua_createtable(lua, 0, 2);
  push_scaled(lua, point_subcm.x, kSubcmPerCm);
  lua_setfield(lua, -2, "x");
  push_scaled(lua, point_subcm.y, kSubcmPerCm);
  lua_setfield(lua, -2, "y");
}

void push_heading(lua_State* lua, std::int32_t angle_q16) {
  push_scaled(lua, std::int64_t{angle_q16} * 360, kFullTurnQ16);
}

void push_units(lua_State* lua, std::span<const Slot> units) {
  const Column& uids = Host::of(lua).table_of(Handle::kUnit).key();
  charge(lua, std::ssize(units));
  lua_createtable(lua, static_cast<int>(units.size()), 0);
  for (lua_Integer place = 1; place <= std::ssize(units); ++place) {
    push_handle(lua, {Handle::kUnit, uids[units[place - 1]]});
    lua_rawseti(lua, -2, place);
  }
}

void push_if_known(lua_State* lua, Handle handle) {
  Host::of(lua).row_of(lua, handle) ? push_handle(lua, handle) : lua_pushnil(lua);
}

}  // namespace phalanx::sim::script
