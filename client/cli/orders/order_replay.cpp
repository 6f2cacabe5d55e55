#include "client/cli/orders/order_replay.h"

#include "sim/rules/choices.h"
#include "sim/rules/validate.h"

namespace phalanx::cli {

std::int64_t OrderCounts::lapsed() const {
  std::int64_t sum = 0;
  for (const auto& [kind, of_kind] : lapses) sum += of_kind.count;
  return sum;
}

OrderReplay::OrderReplay(const RecordedBattle& recorded, const sim::World& world)
    : recorded_(recorded), translator_(recorded, world) {}

sim::TickInput OrderReplay::next_input(const sim::World& world) {
  sim::TickInput input{.tick = world.tick() + 1};
  given_.clear();
  for (; next_ < recorded_.orders.size(); ++next_) {
    const RecordedOrder& order = recorded_.orders[next_];
    if (recorded_.tick_in(world.scenario(), order.tick) > input.tick ||
        std::ssize(input.orders) == sim::bounds::kMaxOrdersPerTick) {
      break;
    }
    auto adapted = adapt(world, order);
    if (!adapted) {
      count_lapse(order, adapted.error());
      continue;
    }
    if (!adapted->order.custom_arguments.empty() && translator_.renumbers()) ++opaque_orders_;
    input.orders.push_back(std::move(*adapted));
    given_.push_back(&order);
  }
  return input;
}

// An order at a dead target would still end the units' present one. So it is held back, unless the
// player gave it in just that way.
tl::expected<sim::TeamOrder, LapseCause> OrderReplay::adapt(const sim::World& world,
                                                            const RecordedOrder& order) const {
  auto adapted = translator_.translate(world, order);
  if (!adapted) return adapted;
  if (const auto valid = sim::validate(world.scenario(), *adapted); !valid) {
    return tl::unexpected(LapseCause{Lapse::kRefused, valid.error().message()});
  }
  const Absence absence = absence_in(world, *adapted);
  if (absence == Absence::kNone || order.absence != Absence::kNone) return adapted;
  return tl::unexpected(
      LapseCause{absence == Absence::kUnits ? Lapse::kNoUnits : Lapse::kNoTarget});
}

void OrderReplay::note_step(const sim::World& world, const sim::TickInput& input) {
  translator_.update(world, input);
  for (const sim::Refusal& refusal : world.game().refusals()) {
    if (!refusal.order_index) continue;
    if (const RecordedOrder* order = std::exchange(given_[*refusal.order_index], nullptr)) {
      count_lapse(*order, {Lapse::kRefused, refusal.reason});
    }
  }
  for (const RecordedOrder* order : given_) {
    if (order != nullptr && order->had_effect()) ++counts_.applied;
  }
}

OrderCounts OrderReplay::finish(const sim::World& world) {
  for (; next_ < recorded_.orders.size() && world.outcome().finished(); ++next_) {
    count_lapse(recorded_.orders[next_], {Lapse::kBattleOver});
  }
  OrderCounts counts = counts_;
  if (opaque_orders_ > 0) {
    counts.doubts.push_back(
        "the scenario numbers its types, regiments or units differently, and the arguments of " +
        std::to_string(opaque_orders_) +
        " custom orders are given as recorded, since only their handler knows what they mean");
  }
  return counts;
}

void OrderReplay::count_lapse(const RecordedOrder& order, const LapseCause& cause) {
  if (!order.had_effect()) return;
  OrderCounts::Lapses& lapses = counts_.lapses[cause.kind];
  if (lapses.count++ > 0) return;
  lapses.first_tick = order.tick;
  lapses.first_order = recorded_.scenario.team(order.given.team).name + " " +
                       std::string(name_of(order.given.order.kind)) +
                       (cause.detail.empty() ? "" : ": " + cause.detail);
}

}  // namespace phalanx::cli
