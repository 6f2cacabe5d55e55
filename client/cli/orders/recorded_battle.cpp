#include "client/cli/orders/recorded_battle.h"

#include <algorithm>
#include <cmath>

#include "client/cli/output/text.h"
#include "protocol/replay/playback.h"

namespace phalanx::cli {
namespace {

bool finds_units(const sim::World& world, const sim::TeamOrder& order) {
  const sim::State& state = world.state();
  const sim::Selection& selection = order.order.units;
  switch (selection.kind) {
    case sim::SelectionKind::kRegiment:
      return state.regiments.find_key(raw(selection.regiment)).has_value();
    case sim::SelectionKind::kUids:
      return std::ranges::any_of(selection.uids,
                                 [&](sim::Uid uid) { return state.units.find(uid).has_value(); });
    case sim::SelectionKind::kRectangle:
      return std::ranges::any_of(world.units_in(selection.rectangle_subcm), [&](sim::Slot unit) {
        return state.units.team_of(unit) == order.team;
      });
    case sim::SelectionKind::kNone:
      break;
  }
  return true;
}

bool finds_target(const sim::State& state, const sim::Order& order) {
  const sim::OrderTraits traits = traits_of(order.kind);
  const auto finds = [&](std::uint32_t term, const sim::Table& table, std::int32_t id) {
    return !traits.takes(term) || id <= 0 || table.find_key(id).has_value();
  };
  const bool names_a_pattern = order.kind == sim::OrderKind::kPlaceObstacle;
  return finds(sim::order_term::kTarget, state.units, raw(order.target)) &&
         finds(sim::order_term::kTargetRegiment, state.regiments, raw(order.target_regiment)) &&
         (names_a_pattern ||
          finds(sim::order_term::kObstacle, state.obstacles, raw(order.obstacle)));
}

std::vector<std::size_t> whole_regiments_in(const sim::State& state,
                                            const sim::Selection& selection) {
  if (selection.kind != sim::SelectionKind::kUids) return {};
  std::vector<sim::Uid> uids = selection.uids;
  std::ranges::sort(uids);
  uids.erase(std::unique(uids.begin(), uids.end()), uids.end());
  std::map<std::int32_t, std::size_t> listed;
  for (const sim::Uid uid : uids) {
    if (const auto unit = state.units.find(uid)) ++listed[state.units.regiment[*unit]];
  }
  std::vector<std::size_t> whole;
  for (const auto& [id, count] : listed) {
    const auto row = state.regiments.find_key(id);
    if (row && state.regiments.members(*row, state.units).size() == count) whole.push_back(id - 1);
  }
  return whole;
}

void step_noting_orders(sim::World& world, const sim::TickInput& input,
                        std::vector<RecordedOrder>& orders) {
  const std::size_t first = orders.size();
  for (const sim::TeamOrder& order : input.orders) {
    orders.push_back({.tick = input.tick,
                      .given = order,
                      .absence = absence_in(world, order),
                      .whole_regiments = whole_regiments_in(world.state(), order.order.units)});
  }
  world.step(input);
  for (const sim::Refusal& refusal : world.game().refusals()) {
    if (refusal.order_index) orders[first + *refusal.order_index].was_refused = true;
  }
}

}  // namespace

Absence absence_in(const sim::World& world, const sim::TeamOrder& order) {
  const bool takes_units = traits_of(order.order.kind).takes(sim::order_term::kUnits);
  if (takes_units && !finds_units(world, order)) return Absence::kUnits;
  return finds_target(world.state(), order.order) ? Absence::kNone : Absence::kTarget;
}

OrFailure<RecordedBattle> RecordedBattle::play(const Context& context, const std::string& path,
                                               const sim::WorldOptions& options,
                                               std::optional<double> most_s) {
  replay::Result<replay::Reader> reader = replay::Reader::open(path);
  if (!reader) return fail(reader.error());
  if (const auto warning = reader->warning()) context.warn(*warning);
  const sim::Scenario& scenario = reader->header().scenario;
  auto world = sim::World::create(scenario, options);
  if (!world) return fail(ExitStatus::kBadInput, path + ": " + world.error());

  const std::int64_t last_tick =
      most_s ? std::llround(*most_s * scenario.tick_rate_hz) : sim::bounds::kTick.max;
  report::Tally tally(*world);
  std::vector<RecordedOrder> orders;
  std::vector<sim::TickHashes> hashes{reader->header().hashes};
  while (world->hashes() == hashes.back()) {
    const bool is_over = world->outcome().finished() || raw(world->tick()) >= last_tick;
    const auto record = is_over ? std::optional<replay::TickRecord>() : reader->next_tick();
    if (!record) return fail(record.error());
    const std::optional<replay::TickRecord>& next = *record;
    if (!next) {
      tally.finish(*world);
      return RecordedBattle{scenario, std::move(orders), std::move(hashes), std::move(tally),
                            BattleResult(*world)};
    }
    step_noting_orders(*world, next->input, orders);
    tally.add_tick(*world, next->input);
    hashes.push_back(next->hashes);
  }
  return fail(ExitStatus::kMismatch, path + ": this build does not reproduce the hashes of " +
                                         describe(world->tick()) +
                                         "; `phalanx verify` finds the cause");
}

sim::Tick RecordedBattle::tick_in(const sim::Scenario& other, sim::Tick tick) const {
  // Rounded up, so that the first tick's orders still come with the first.
  const std::int64_t scaled =
      (std::int64_t{raw(tick)} * other.tick_rate_hz + scenario.tick_rate_hz - 1) /
      scenario.tick_rate_hz;
  return sim::Tick{
      static_cast<std::int32_t>(std::min<std::int64_t>(scaled, sim::bounds::kTick.max))};
}

sim::Tick RecordedBattle::last_tick_in(const sim::Scenario& other) const {
  return result.is_finished() ? sim::Tick{sim::bounds::kTick.max} : tick_in(other, result.tick);
}

}  // namespace phalanx::cli
