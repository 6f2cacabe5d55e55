#include "sim/script/lua_system.h"

#include <algorithm>
#include <map>
#include <utility>

#include "sim/script/arguments.h"
#include "sim/script/properties.h"
#include "sim/script/sandbox/values.h"

namespace phalanx::sim {
namespace script {
namespace {

// A larger battle gives scripts more to do.
constexpr Budget kBudgetPerUnit{.steps = 200, .bytes = 512};

LuaError error_of(const Failure& failure) {
  return {failure.place.file, failure.place.line, failure.cause};
}

// Calls a handler with the values on top of the stack, which stay there, below its one result.
void call_with_top(lua_State* lua, int function, int arguments) {
  Sandbox::push_kept(lua, function);
  for (int copied = 0; copied < arguments; ++copied) lua_pushvalue(lua, -arguments - 1);
  lua_call(lua, arguments, 1);
}

// Pops the arguments.
void call_each(lua_State* lua, const std::vector<int>& functions, int arguments) {
  for (const int function : functions) {
    call_with_top(lua, function, arguments);
    lua_pop(lua, 1);
  }
  lua_pop(lua, arguments);
}

// What a handler of an order returned, which is on top of the stack.
std::optional<std::string> refusal_on_top(lua_State* lua) {
  if (lua_type(lua, -1) != LUA_TSTRING) return std::nullopt;
  return printable(string_at(lua, -1));
}

class LuaSystem final : public System {
 public:
  explicit LuaSystem(const Scenario& scenario) : host_(scenario) {}

  Host& host() { return host_; }

  std::vector<std::string> orders() const override {
    std::vector<std::string> names;
    for (const NamedFunction& order : host_.declared.orders) names.push_back(order.name);
    return names;
  }

  std::vector<VisibleField> visible_fields() const override {
    std::vector<VisibleField> visible;
    for (std::size_t kind = 0; kind < host_.declared.fields.size(); ++kind) {
      for (const DeclaredField& field : host_.declared.fields[kind]) {
        if (!field.is_visible) continue;
        visible.push_back({field.name, &host_.table_of(static_cast<Handle::Kind>(kind)),
                           field.column, field.type == DeclaredField::kThousandths ? kMilli : 1,
                           field.is_public});
      }
    }
    return visible;
  }

  bool changes_blows() const override { return has(Hook::kBlow); }

  void on_start(SystemContext& context) override {
    act(context, [&](lua_State* lua) { call_hook(lua, Hook::kStart, 0); });
  }

  void on_spawn(SystemContext& context, SlotRange units) override {
    const State& state = context.state();
    // A handler can reach the regiments that came with this one, and whose turn is still to come.
    if (units.size() > 0 && state.units.key()[*units.begin()] > last_initialised_uid_) {
      initialise(Handle::kUnit, {units.first, state.units.size()});
      initialise(Handle::kRegiment,
                 state.regiments.slots_of({state.units.regiment[*units.begin()], bounds::kId.max}));
      last_initialised_uid_ = state.units.last_key();
    }
    if (!has(Hook::kSpawn)) return;
    act(context, [&](lua_State* lua) {
      report_events(lua, context);
      for (const Slot unit : units) {
        push_handle(lua, {Handle::kUnit, state.units.key()[unit]});
        call_hook(lua, Hook::kSpawn, 1);
      }
    });
  }

  std::optional<std::string> objection_to(const SystemContext& context, const TeamOrder& order,
                                          std::span<const Slot> units) override {
    std::optional<std::string> reason;
    if (!has(Hook::kSeatOrder)) return reason;
    enter(context, nullptr, [&](lua_State* lua) {
      push_order(lua, order, units);
      for (const int function : hooks(Hook::kSeatOrder)) {
        call_with_top(lua, function, 1);
        if ((reason = refusal_on_top(lua))) return;
        lua_pop(lua, 1);
      }
    });
    return reason;
  }

  void on_order(SystemContext& context, const TeamOrder& order,
                std::span<const Slot> units) override {
    const auto handler = find_named<std::size_t>(host_.declared.orders, order.order.custom_name);
    if (!handler) return;
    act(context, [&](lua_State* lua) {
      push_order(lua, order, units);
      call_with_top(lua, host_.declared.orders[*handler].function, 1);
      if (const auto reason = refusal_on_top(lua)) context.control().refuse(*reason);
    });
  }

  std::int32_t damage_milli_of(const SystemContext& context, const Event& hit) override {
    Event changed = hit;
    enter(context, nullptr, [&](lua_State* lua) {
      for (const int function : hooks(Hook::kBlow)) {
        call_with_top(lua, function, push_hit(lua, changed));
        const Argument damage(lua, -1, "what on_blow returns");
        if (damage.is_given()) changed.amount_milli = damage.amount_milli(bounds::kDamageMilli);
        lua_settop(lua, 0);
      }
    });
    return changed.amount_milli;
  }

  void on_deaths(SystemContext& context, std::span<const Slot> dying) override {
    if (!follows_events() && !has(Hook::kDeath)) return;
    act(context, [&](lua_State* lua) {
      report_events(lua, context);  // while all whom they speak of still have their rows
      if (has(Hook::kDeath)) report_deaths(lua, context, dying);
    });
  }

  void step(SystemContext& context) override {
    act(context, [&](lua_State* lua) {
      const Tick tick = context.state().tick();
      report_events(lua, context);
      for (const WatchedArea& watched : host_.declared.areas) watch_area(lua, context, watched);
      run_schedules(lua, tick);
      if (host_.timers && host_.timers->has_any_due(tick))
        host_.timers->fire(lua, tick, context.workers());
      lua_pushinteger(lua, raw(tick));
      call_hook(lua, Hook::kTick, 1);
      report_events(lua, context);
    });
  }

 private:
  using Body = std::function<void(lua_State*)>;

  const std::vector<int>& hooks(Hook hook) const { return host_.declared.hooks[raw(hook)]; }
  bool has(Hook hook) const { return !hooks(hook).empty(); }
  void call_hook(lua_State* lua, Hook hook, int arguments) const {
    call_each(lua, hooks(hook), arguments);
  }

  void initialise(Handle::Kind kind, SlotRange rows) {
    for (const DeclaredField& field : host_.declared.fields[kind]) {
      for (const Slot row : rows) (*field.column)[row] = field.initial;
    }
  }

  // Does nothing if this tick has begun. False if the match ended in an earlier one.
  bool begin_tick(const SystemContext& context) {
    const State& state = context.state();
    if (tick_ == state.tick()) return is_playing_;
    // What loading printed belongs to tick 0, which a restored world does not play.
    if (!tick_ && state.tick() != Tick{}) host_.printed.clear();
    tick_ = state.tick();
    is_playing_ = state.globals.ending[Globals::kRow] == raw(Ending::kNone);
    if (state.tick() == Tick{}) {
      initialise(Handle::kVariables, state.globals.slots());
      initialise(Handle::kTeam, state.teams.slots());
    }
    reported_events_ = 0;

    Budget budget;
    budget.steps += kBudgetPerUnit.steps * static_cast<std::int64_t>(state.units.size());
    budget.bytes += kBudgetPerUnit.bytes * static_cast<std::int64_t>(state.units.size());
    host_.begin_tick(budget, context.random());
    return is_playing_;
  }

  void enter(const SystemContext& context, SystemContext* actor, const Body& body) {
    if (!begin_tick(context)) return;
    host_.reader = &context;
    host_.actor = actor;
    host_.run([&](lua_State* lua) {
      body(lua);
      if (actor != nullptr) host_.check_locals(lua);  // every tick ends with a hook that may act
    });
  }

  void act(SystemContext& context, const Body& body) {
    enter(context, &context, body);
    for (std::string& text : std::exchange(host_.printed, {}))
      static_cast<void>(context.control().send_message({std::nullopt, std::move(text)}));
    if (!is_playing_ || !host_.failure()) return;
    LuaError error = error_of(*host_.failure());
    error.cause.insert(0, "tick " + std::to_string(raw(context.state().tick())) + ": ");
    context.control().fail(error.message());
  }

  static int push_hit(lua_State* lua, const Event& hit) {
    push_handle(lua, {Handle::kUnit, raw(hit.unit)});
    push_if_known(lua, {Handle::kUnit, raw(hit.source)});
    push_scaled(lua, hit.amount_milli, kMilli);
    return 3;
  }

  // The killer is whoever struck last in this tick.
  void report_deaths(lua_State* lua, const SystemContext& context,
                     std::span<const Slot> dying) const {
    const Units& units = context.state().units;
    charge(lua, static_cast<std::int64_t>((units.size() + context.events().size()) / 8));
    std::map<Uid, Event> last_blows;
    for (const Slot unit : dying) last_blows[units.uid(unit)];
    for (const Event& event : context.events()) {
      if (event.kind == EventKind::kHit && last_blows.contains(event.unit))
        last_blows[event.unit] = event;
    }
    for (const auto& [uid, blow] : last_blows) {
      push_handle(lua, {Handle::kUnit, raw(uid)});
      push_if_known(lua, {Handle::kUnit, raw(blow.source)});
      blow.source == Uid{} ? lua_pushnil(lua)
                           : push_text(lua, host_.scenario.team(blow.source_team).name);
      call_hook(lua, Hook::kDeath, 3);
    }
  }

  void report_event(lua_State* lua, const Event& event) const {
    const Handle unit{Handle::kUnit, raw(event.unit)};
    switch (event.kind) {
      case EventKind::kHit:
        if (has(Hook::kHit)) call_hook(lua, Hook::kHit, push_hit(lua, event));
        return;
      case EventKind::kCast:
        push_handle(lua, {Handle::kUnit, raw(event.source)});
        push_text(lua, host_.scenario.abilities[event.object].name);
        push_if_known(lua, unit);
        push_point(lua, event.at_subcm);
        return call_hook(lua, Hook::kCast, 4);
      case EventKind::kRout:
      case EventKind::kRally:
        push_handle(lua, {Handle::kRegiment, event.object});
        return call_hook(lua, event.kind == EventKind::kRout ? Hook::kRout : Hook::kRally, 1);
      case EventKind::kBuilt:
        push_handle(lua, unit);
        push_handle(lua, {Handle::kObstacle, event.unit == Uid{} ? event.object : 0});
        return call_hook(lua, Hook::kBuilt, 2);
      case EventKind::kUpgrade:
        push_text(lua, host_.scenario.team(event.unit_team).name);
        push_text(lua, host_.scenario.upgrades[event.object].name);
        return call_hook(lua, Hook::kUpgrade, 2);
      case EventKind::kObstacleDestroyed:
        push_handle(lua, {Handle::kObstacle, event.object});
        push_point(lua, event.at_subcm);
        return call_hook(lua, Hook::kDestroyed, 2);
      default:
        return;
    }
  }

  bool follows_events() const {
    constexpr std::array kOfEvents{Hook::kHit,   Hook::kCast,    Hook::kRout,     Hook::kRally,
                                   Hook::kBuilt, Hook::kUpgrade, Hook::kDestroyed};
    return std::ranges::any_of(kOfEvents, [&](Hook hook) { return has(hook); });
  }

  // A handler may add events, and so move them.
  void report_events(lua_State* lua, const SystemContext& context) {
    if (!follows_events()) return;
    while (reported_events_ < context.events().size())
      report_event(lua, Event(context.events()[reported_events_++]));
  }

  void watch_area(lua_State* lua, const SystemContext& context, const WatchedArea& watched) const {
    const Units& units = context.state().units;
    const Rect& area = host_.scenario.areas[watched.area].area_subcm;
    Column& inside = *watched.inside;
    const auto cross = [&](Slot unit, const std::vector<int>& handlers) {
      inside[unit] ^= 1;
      push_handle(lua, {Handle::kUnit, units.key()[unit]});
      call_each(lua, handlers, 1);
    };
    for (const Slot unit : units.slots()) {
      if (inside[unit] != 0 && !area.contains(units.position[unit])) cross(unit, watched.on_leave);
    }
    for (const Slot unit : context.units_in(area)) {
      if (inside[unit] == 0 && units.health[unit] > 0) cross(unit, watched.on_enter);
    }
  }

  void run_schedules(lua_State* lua, Tick tick) const {
    for (const Schedule& schedule : host_.declared.schedules) {
      if (schedule.repeats ? raw(tick) % schedule.ticks != 0 : raw(tick) != schedule.ticks)
        continue;
      Sandbox::push_kept(lua, schedule.function);
      lua_call(lua, 0, 0);
    }
  }

  Host host_;
  std::int32_t last_initialised_uid_ =
      0;  // new units come later, so a restored world may forget it
  // The rest is of the present tick alone.
  std::optional<Tick> tick_;
  bool is_playing_ = true;
  std::size_t reported_events_ = 0;
};

}  // namespace
}  // namespace script

std::string LuaError::message() const {
  return script::printable(file) + (line > 0 ? std::string(":").append(std::to_string(line)) : "") +
         ": " + cause;
}

tl::expected<std::unique_ptr<System>, LuaError> make_lua_system(const Scenario& scenario,
                                                                State& state) {
  auto system = std::make_unique<script::LuaSystem>(scenario);
  if (const auto& failure = system->host().failure())
    return tl::unexpected(script::error_of(*failure));
  system->host().add_columns(state);
  return system;
}

tl::expected<std::vector<std::string>, LuaError> orders_of_lua(const Scenario& scenario) {
  script::LuaSystem system(scenario);
  if (const auto& failure = system.host().failure())
    return tl::unexpected(script::error_of(*failure));
  return system.orders();
}

}  // namespace phalanx::sim
