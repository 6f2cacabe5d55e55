#include "client/cli/report/tally.h"

namespace phalanx::cli::report {
namespace {

constexpr std::size_t kMostSamples = 256;
constexpr std::size_t kMostPathPoints = 64;
constexpr std::int64_t kLeastPathStepSubcm = sim::bounds::cm(100);

// Keeps the first item, and with an odd count the last.
template <class Item>
void drop_every_other(std::vector<Item>& items) {
  const std::size_t kept = (items.size() + 1) / 2;
  for (std::size_t index = 1; index < kept; ++index) items[index] = std::move(items[2 * index]);
  items.resize(kept);
}

void extend_path(std::vector<sim::Vec2>& path, sim::Vec2 point) {
  if (!path.empty() &&
      length_squared(point - path.back()) < kLeastPathStepSubcm * kLeastPathStepSubcm) {
    return;
  }
  path.push_back(point);
  if (path.size() <= kMostPathPoints) return;
  // The corner that encloses the least area with its neighbours shows the least.
  const auto area_at = [&](std::size_t index) {
    return std::abs(cross(path[index] - path[index - 1], path[index + 1] - path[index]));
  };
  std::size_t least = 1;
  for (std::size_t index = 2; index + 1 < path.size(); ++index) {
    if (area_at(index) < area_at(least)) least = index;
  }
  path.erase(path.begin() + static_cast<std::ptrdiff_t>(least));
}

// Of at least one unit.
sim::Vec2 mean_position(const sim::Units& units, sim::SlotRange members) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (const sim::Slot unit : members) {
    x += units.position.x[unit];
    y += units.position.y[unit];
  }
  const auto count = static_cast<std::int64_t>(members.size());
  return {static_cast<std::int32_t>(x / count), static_cast<std::int32_t>(y / count)};
}

}  // namespace

Deeds& Deeds::operator+=(const Deeds& more) {
  units += more.units;
  dealt += more.dealt;
  taken += more.taken;
  obstacle_damage_milli += more.obstacle_damage_milli;
  healing_milli += more.healing_milli;
  return *this;
}

Tally::Tally(const sim::World& world) : roster_(world) {
  add_newcomers(world);
  for (const sim::Event& event : world.events()) add_event(world, event);
  take_sample(world);
}

void Tally::add_tick(const sim::World& world, const sim::TickInput& input) {
  roster_.update(world, input);
  add_newcomers(world);
  for (const sim::Event& event : world.events()) add_event(world, event);

  if (raw(world.tick()) % sample_period_ticks_ != 0) return;
  take_sample(world);
  if (samples_.size() <= kMostSamples) return;
  drop_every_other(samples_);
  sample_period_ticks_ *= 2;
}

void Tally::finish(const sim::World& world) {
  if (raw(world.tick()) % sample_period_ticks_ != 0) take_sample(world);
}

void Tally::add_newcomers(const sim::World& world) {
  const sim::Units& units = world.state().units;
  while (fates_.size() < roster_.regiments().size()) {
    const Roster::Regiment& regiment = roster_.regiments()[fates_.size()];
    Fate& fate = fates_.emplace_back(Fate{.deeds = {.units = regiment.units}});
    const sim::SlotRange members =
        units.slots_of({regiment.first_uid, regiment.first_uid - 1 + regiment.units});
    if (members.size() == 0) continue;
    fate.path_subcm = {mean_position(units, members)};
    fate.start_subcm = sim::Rect::around(fate.path_subcm.front(), 0);
    for (const sim::Slot unit : members) {
      fate.start_subcm = fate.start_subcm.joined(sim::Rect::around(units.position[unit], 0));
    }
  }
}

std::optional<Tally::Attacker> Tally::attacker_in(const sim::Event& event) {
  if (event.source == sim::Uid{}) return std::nullopt;
  return Attacker{event.source, {event.source_team, event.source_type}};
}

void Tally::add_event(const sim::World& world, const sim::Event& event) {
  using enum sim::EventKind;
  if (event.kind == kHit) {
    const std::optional<Attacker> attacker = attacker_in(event);
    add_harm(attacker, event, {.damage_milli = event.amount_milli});
    if (attacker) last_attackers_[event.unit] = *attacker;
    note_fighting(event.unit, world.tick());
    note_fighting(event.source, world.tick());
  } else if (event.kind == kDeath) {
    add_death(world, event);
  } else if (event.kind == kObstacleHit || event.kind == kHeal) {
    Fate* const doer = fate_of(event.source);
    if (doer == nullptr) return;
    Deeds& deeds = doer->deeds;
    (event.kind == kHeal ? deeds.healing_milli : deeds.obstacle_damage_milli) += event.amount_milli;
  } else if (event.kind == kRout || event.kind == kRally) {
    Fate& fate = fates_[event.object - 1];
    fate.is_routing = event.kind == kRout;
    if (fate.is_routing) fate.last_routed = world.tick();
  }
}

// The last unit to hit the victim has the kill, which also covers a death by fire or poison.
void Tally::add_death(const sim::World& world, const sim::Event& event) {
  const auto last = last_attackers_.extract(event.unit);
  const bool surrendered =
      world.state().teams.surrendered[sim::Teams::slot_of(event.unit_team)] != 0;
  add_harm(last && !surrendered ? std::optional(last.mapped()) : std::nullopt, event, {.kills = 1});
  falls_.push_back({event.unit_team, event.at_subcm});

  Fate* const fate = fate_of(event.unit);
  if (fate != nullptr && fate->deeds.alive() == 0) fate->destroyed = world.tick();
}

void Tally::add_harm(const std::optional<Attacker>& attacker, const sim::Event& event, Harm harm) {
  const std::optional<Force> force = attacker ? std::optional(attacker->force) : std::nullopt;
  harm_[force][{event.unit_team, event.unit_type}] += harm;
  if (Fate* const victim = fate_of(event.unit)) victim->deeds.taken += harm;
  if (Fate* const doer = attacker ? fate_of(attacker->uid) : nullptr) doer->deeds.dealt += harm;
}

void Tally::note_fighting(sim::Uid uid, sim::Tick tick) {
  Fate* const fate = fate_of(uid);
  if (fate != nullptr && !fate->first_fought) fate->first_fought = tick;
}

Fate* Tally::fate_of(sim::Uid uid) {
  const std::optional<std::size_t> regiment = roster_.regiment_of(uid);
  return regiment ? &fates_[*regiment] : nullptr;
}

void Tally::take_sample(const sim::World& world) {
  const sim::Scenario& scenario = world.scenario();
  const sim::State& state = world.state();
  Sample& sample = samples_.emplace_back();
  sample.time_s = static_cast<double>(raw(world.tick())) / scenario.tick_rate_hz;
  for (std::int32_t team = 0; team < std::ssize(scenario.teams); ++team) {
    std::vector<std::int32_t>& stocks_milli = sample.teams.emplace_back().stocks_milli;
    for (std::int32_t resource = 0; resource < std::ssize(scenario.resources); ++resource) {
      stocks_milli.push_back(
          world.game().stock_milli(sim::TeamId{team}, sim::ResourceId{resource}));
    }
  }
  for (const sim::Slot regiment : state.regiments.slots()) {
    const sim::SlotRange members = state.regiments.members(regiment, state.units);
    if (members.size() == 0) continue;
    TeamSample& team = sample.teams[state.regiments.team[regiment]];
    Fate& fate = fates_[state.regiments.key()[regiment] - 1];
    team.units += static_cast<std::int64_t>(members.size());
    if (fate.is_routing) team.routing_units += static_cast<std::int64_t>(members.size());
    // One mine or keep can have the health of a whole army.
    if (scenario.type(sim::TypeId{state.regiments.type[regiment]}).immovable) continue;
    for (const sim::Slot unit : members) team.health_milli += state.units.health[unit];
    extend_path(fate.path_subcm, mean_position(state.units, members));
  }
}

std::map<Force, Deeds> Tally::deeds_by_force() const {
  std::map<Force, Deeds> sums;
  for (std::size_t index = 0; index < fates_.size(); ++index) {
    const Roster::Regiment& regiment = roster_.regiments()[index];
    if (regiment.units > 0) sums[{regiment.team, regiment.type}] += fates_[index].deeds;
  }
  return sums;
}

std::map<sim::TeamId, Deeds> Tally::deeds_by_team() const {
  std::map<sim::TeamId, Deeds> sums;
  for (const auto& [force, deeds] : deeds_by_force()) sums[force.team] += deeds;
  return sums;
}

}  // namespace phalanx::cli::report
