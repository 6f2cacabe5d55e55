#include "client/cli/orders/translator.h"

#include <algorithm>
#include <set>

#include "sim/math/fixed.h"

namespace phalanx::cli {
namespace {

using Origin = Roster::Origin;

constexpr std::int32_t kNoIndex = -1;

tl::unexpected<LapseCause> lapse(Lapse kind, std::string detail) {
  return tl::unexpected(LapseCause{kind, std::move(detail)});
}

tl::unexpected<LapseCause> not_in_scenario(const std::string& what, const std::string& name) {
  return lapse(Lapse::kNotInScenario, "no " + what + " " + config::quoted_text(name));
}

template <class Named>
bool has_named(const std::vector<Named>& list, const std::string& name) {
  return sim::find_named<std::size_t>(list, name).has_value();
}

bool keeps_numbers(const Indices& indices) {
  for (std::int32_t index = 0; index < std::ssize(indices); ++index) {
    if (indices[index] != index) return false;
  }
  return true;
}

// An id that the recorded battle had not yet given out stays one that names nothing.
template <class Id>
Id unused_id(Id id, std::int64_t last_used) {
  return static_cast<Id>(std::clamp<std::int64_t>(last_used + 1, raw(id), sim::bounds::kId.max));
}

// The places that one of `before` in a row becomes, when the row has `after`.
sim::Range stretched(std::int32_t place, std::int32_t before, std::int32_t after) {
  const std::int32_t first = sim::scale(place, after, before);
  return {first, std::max(first, sim::scale(place + 1, after, before) - 1)};
}

// In a block of another size, a unit stands for those in the same part of it.
std::vector<sim::Uid> units_in_place_of(std::int32_t index, const Roster::Regiment& before,
                                        const Roster::Regiment& after) {
  const sim::Range across = stretched(index % before.size_x, before.size_x, after.size_x);
  const sim::Range along =
      stretched(index / before.size_x, before.units / before.size_x, after.units / after.size_x);
  std::vector<sim::Uid> uids;
  for (std::int32_t y = along.min; y <= along.max; ++y) {
    for (std::int32_t x = across.min; x <= across.max; ++x) {
      uids.push_back(sim::Uid{after.first_uid + y * after.size_x + x});
    }
  }
  return uids;
}

}  // namespace

void Translator::Pairing::expect(const std::optional<Key>& key) {
  if (key) waiting.emplace(*key, partners.size());
  is_in_scenario.push_back(key.has_value());
  partners.emplace_back();
}

bool Translator::Pairing::arrive(const Key& key) {
  const std::size_t index = arrived++;
  const auto found = waiting.lower_bound(key);
  if (found == waiting.end() || found->first != key) return false;
  const std::size_t recorded = waiting.extract(found).mapped();
  partners[recorded] = static_cast<std::int32_t>(index);
  return recorded == index;
}

Translator::Translator(const RecordedBattle& recorded, const sim::World& world)
    : recorded_(recorded),
      before_(recorded.tally.roster()),
      counterparts_(recorded.scenario, world.scenario()),
      now_(world),
      renumbers_(!keeps_numbers(counterparts_.types) || !keeps_numbers(counterparts_.teams)) {
  for (std::size_t index = 0; index < before_.regiments().size(); ++index) {
    regiments_.expect(expected_key(world.scenario(), index));
  }
  for (std::size_t index = 0; index < before_.obstacles().size(); ++index) {
    obstacles_.expect(expected_obstacle_key(world.scenario(), index));
  }
  pair_newcomers();
}

// What a seat orders is known by its tick, so that one order that lapses does not shift the rest.
std::optional<Translator::Key> Translator::expected_key(const sim::Scenario& scenario,
                                                        std::size_t regiment) const {
  const Roster::Regiment& entry = before_.regiments()[regiment];
  if (entry.origin == Origin::kScenario || entry.origin == Origin::kWave) {
    const auto source = entry.origin == Origin::kWave ? counterparts_.spawners[entry.spawner]
                                                      : counterparts_.regiments[regiment];
    return source ? std::optional(Key{entry.origin, 0, *source, entry.wave}) : std::nullopt;
  }
  const auto team = counterparts_.teams[raw(entry.team)];
  const auto type = counterparts_.types[raw(entry.type)];
  if (!team || !type) return std::nullopt;
  const bool is_ordered = entry.origin == Origin::kOrder;
  return Key{entry.origin, *team, *type,
             is_ordered ? raw(recorded_.tick_in(scenario, entry.arrival)) : 0};
}

std::optional<Translator::Key> Translator::expected_obstacle_key(const sim::Scenario& scenario,
                                                                 std::size_t obstacle) const {
  const Roster::Obstacle& entry = before_.obstacles()[obstacle];
  if (entry.origin == Origin::kScenario) {
    const auto source = counterparts_.obstacles[obstacle];
    return source ? std::optional(Key{entry.origin, 0, *source, 0}) : std::nullopt;
  }
  const auto owner = entry.owner ? counterparts_.teams[raw(*entry.owner)] : kNoIndex;
  const auto pattern = entry.pattern ? counterparts_.obstacles[*entry.pattern] : kNoIndex;
  if (!owner || !pattern) return std::nullopt;
  const bool is_ordered = entry.origin == Origin::kOrder;
  return Key{entry.origin, *owner, *pattern,
             is_ordered ? raw(recorded_.tick_in(scenario, entry.arrival)) : 0};
}

void Translator::update(const sim::World& world, const sim::TickInput& input) {
  now_.update(world, input);
  pair_newcomers();
}

void Translator::pair_newcomers() {
  while (regiments_.arrived < now_.regiments().size()) {
    const std::size_t index = regiments_.arrived;
    const Roster::Regiment& entry = now_.regiments()[index];
    Key key{entry.origin, raw(entry.team), raw(entry.type),
            entry.origin == Origin::kOrder ? raw(entry.arrival) : 0};
    if (entry.origin == Origin::kScenario)
      key = {entry.origin, 0, static_cast<std::int32_t>(index), 0};
    if (entry.origin == Origin::kWave) key = {entry.origin, 0, entry.spawner, entry.wave};
    if (!regiments_.arrive(key) || before_.regiments()[index].units != entry.units)
      renumbers_ = true;
  }
  while (obstacles_.arrived < now_.obstacles().size()) {
    const Roster::Obstacle& entry = now_.obstacles()[obstacles_.arrived];
    Key key{entry.origin, entry.owner ? raw(*entry.owner) : kNoIndex,
            entry.pattern.value_or(kNoIndex),
            entry.origin == Origin::kOrder ? raw(entry.arrival) : 0};
    if (entry.origin == Origin::kScenario) {
      key = {entry.origin, 0, static_cast<std::int32_t>(obstacles_.arrived), 0};
    }
    if (!obstacles_.arrive(key)) renumbers_ = true;
  }
}

Translator::Found<sim::RegimentId> Translator::regiment_for(sim::RegimentId id, sim::Tick tick,
                                                            Lapse if_absent) const {
  const std::size_t index = raw(id) - 1;
  if (index >= before_.regiments().size() || before_.regiments()[index].arrival >= tick) {
    return unused_id(id, std::ssize(now_.regiments()));
  }
  if (const auto partner = regiments_.partners[index]) return sim::RegimentId{*partner + 1};
  const std::string name = before_.name_of(recorded_.scenario, index);
  const std::string label =
      "regiment " + (name.empty() ? std::to_string(raw(id)) : config::quoted_text(name));
  return regiments_.is_in_scenario[index] ? lapse(if_absent, label + " has not arrived")
                                          : lapse(Lapse::kNotInScenario, "nothing like " + label);
}

Translator::Found<sim::ObstacleId> Translator::obstacle_for(sim::ObstacleId id,
                                                            sim::Tick tick) const {
  const std::size_t index = raw(id) - 1;
  if (index >= before_.obstacles().size() || before_.obstacles()[index].arrival >= tick) {
    return unused_id(id, std::ssize(now_.obstacles()));
  }
  if (const auto partner = obstacles_.partners[index]) return sim::ObstacleId{*partner + 1};
  const std::vector<sim::Obstacle>& named = recorded_.scenario.obstacles;
  const bool has_name = index < named.size() && !named[index].name.empty();
  const std::string label =
      "obstacle " + (has_name ? config::quoted_text(named[index].name) : std::to_string(raw(id)));
  return obstacles_.is_in_scenario[index] ? lapse(Lapse::kNoTarget, label + " was not placed")
                                          : lapse(Lapse::kNotInScenario, "nothing like " + label);
}

Translator::Found<std::vector<sim::Uid>> Translator::units_for(sim::Uid uid, sim::Tick tick,
                                                               Lapse if_absent) const {
  const std::optional<std::size_t> index = before_.regiment_of(uid);
  if (!index || before_.regiments()[*index].arrival >= tick) {
    return std::vector{unused_id(uid, now_.last_uid())};
  }
  const Roster::Regiment& before = before_.regiments()[*index];
  const auto id = regiment_for(static_cast<sim::RegimentId>(*index + 1), tick, if_absent);
  if (!id) return tl::unexpected(id.error());
  const Roster::Regiment& after = now_.regiments()[raw(*id) - 1];
  if (after.units == 0) return lapse(if_absent, "");
  return units_in_place_of(raw(uid) - before.first_uid, before, after);
}

Translator::Found<std::vector<sim::Uid>> Translator::selection_for(
    const sim::World& world, const RecordedOrder& order) const {
  std::vector<sim::Uid> uids;
  std::optional<LapseCause> cause;
  for (const sim::Uid uid : order.given.order.units.uids) {
    const auto found = units_for(uid, order.tick, Lapse::kNoUnits);
    if (found) uids.insert(uids.end(), found->begin(), found->end());
    if (!found && !cause) cause = found.error();
  }
  if (uids.empty() && cause) return tl::unexpected(*cause);

  // Those who had died in the recording, and so were not listed, may be alive here.
  const std::set<sim::Uid> listed(uids.begin(), uids.end());
  const sim::State& state = world.state();
  for (const std::size_t regiment : order.whole_regiments) {
    const std::optional<std::int32_t> partner = regiments_.partners[regiment];
    const auto row = partner ? state.regiments.find_key(*partner + 1) : std::nullopt;
    if (!row) continue;
    for (const sim::Slot unit : state.regiments.members(*row, state.units)) {
      if (!listed.contains(state.units.uid(unit))) uids.push_back(state.units.uid(unit));
    }
  }
  return uids;
}

tl::expected<sim::TeamOrder, LapseCause> Translator::translate(const sim::World& world,
                                                               const RecordedOrder& order) const {
  const std::optional<std::int32_t> team = counterparts_.teams[raw(order.given.team)];
  if (!team) return not_in_scenario("team", recorded_.scenario.team(order.given.team).name);
  sim::Order now = order.given.order;
  const sim::OrderTraits traits = traits_of(now.kind);
  if (traits.takes(sim::order_term::kType)) {
    const std::optional<std::int32_t> type = counterparts_.types[raw(now.type)];
    if (!type) return not_in_scenario("type", recorded_.scenario.type(now.type).name);
    now.type = sim::TypeId{*type};
  }

  if (now.kind == sim::OrderKind::kCast && !has_named(world.scenario().abilities, now.custom_name))
    return not_in_scenario("ability", now.custom_name);
  if (now.kind == sim::OrderKind::kResearch &&
      !has_named(world.scenario().upgrades, now.custom_name))
    return not_in_scenario("upgrade", now.custom_name);

  std::optional<LapseCause> cause;
  const auto take = [&cause](auto& member, auto found) {
    if (found) member = std::move(*found);
    if (!found && !cause) cause = found.error();
  };
  if (traits.takes(sim::order_term::kUnits) && now.units.kind == sim::SelectionKind::kRegiment) {
    take(now.units.regiment, regiment_for(now.units.regiment, order.tick, Lapse::kNoUnits));
  }
  if (traits.takes(sim::order_term::kUnits) && now.units.kind == sim::SelectionKind::kUids) {
    take(now.units.uids, selection_for(world, order));
  }
  if (traits.takes(sim::order_term::kTarget) && raw(now.target) > 0) {
    take(now.target, units_for(now.target, order.tick, Lapse::kNoTarget)
                         .map([](const std::vector<sim::Uid>& uids) { return uids.front(); }));
  }
  if (traits.takes(sim::order_term::kTargetRegiment)) {
    take(now.target_regiment, regiment_for(now.target_regiment, order.tick, Lapse::kNoTarget));
  }
  if (traits.takes(sim::order_term::kObstacle) && raw(now.obstacle) > 0) {
    take(now.obstacle, obstacle_for(now.obstacle, order.tick));
  }
  if (cause) return tl::unexpected(*cause);
  return sim::TeamOrder{sim::TeamId{*team}, std::move(now)};
}

}  // namespace phalanx::cli
