#include "client/capi/simulation/episode.h"

#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/core/handles.h"
#include "client/capi/core/orders.h"
#include "protocol/lockstep/codec.h"
#include "sim/bots/bot.h"

namespace phalanx::capi {

Episode::Episode(std::shared_ptr<const WorldContext> context, Commands commands)
    : context_(std::move(context)), world_(context_->start()), commands_(std::move(commands)) {
  events_->add(world_);
  report_failure();
}

Episode::Episode(std::shared_ptr<const WorldContext> context, const sim::Snapshot& snapshot,
                 Commands commands)
    : context_(std::move(context)),
      world_(context_->resume(snapshot)),
      commands_(std::move(commands)),
      has_reported_failure_(world_.outcome().finished()) {}

const sim::World& Episode::world() const {
  if (is_half_stepped_) {
    throw Failure(PHALANX_ERROR_STATE, "a step failed halfway, so reset or restore this world");
  }
  return world_;
}

void Episode::set_bot(std::int32_t team, bool plays) {
  commands_.bot_teams[checked_index(team, context_->scenario.teams.size(), "team")] = plays;
}

void Episode::order(const phalanx_order& order) {
  sim::Order read = value_or_fail(lockstep::decode_order(encode_order(order)), PHALANX_ERROR_ORDER);
  TickOrders one;
  one.add(sim::TeamOrder{sim::TeamId{order.team}, std::move(read)});
  this->order(one);
}

void Episode::order(const TickOrders& orders) {
  sim::TeamOrder given;
  for (std::size_t index = 0; index < orders.size(); ++index) {
    orders.fill(index, given);
    if (const auto allowed = world().check_order(given); !allowed) {
      throw Failure(PHALANX_ERROR_ORDER, allowed.error());
    }
  }
  check_count(commands_.waiting.size() + orders.size(), sim::bounds::kMaxOrdersPerTick,
              "orders in one tick");
  commands_.waiting.append(orders);
}

void Episode::forget_events() {
  if (events_.use_count() > 1) events_ = std::make_shared<EventLog>();
  unshared(events_).clear();
}

// The bots' orders come first, so that the caller's prevail.
TickOrders Episode::take_orders() {
  TickOrders orders;
  for (std::size_t index = 0; index < context_->scenario.teams.size(); ++index) {
    if (!commands_.bot_teams[index]) continue;
    const auto team = static_cast<sim::TeamId>(index);
    for (sim::Order& order : bots::choose_orders(world_, team)) {
      sim::TeamOrder given{team, std::move(order)};
      if (world_.check_order(given)) orders.add(std::move(given));
    }
  }
  TickOrders waiting = std::exchange(commands_.waiting, {});
  if (orders.empty()) return waiting;
  orders.append(waiting);
  return orders;
}

std::chrono::nanoseconds Episode::step(sim::TickInput& scratch) {
  if (raw(world().tick()) >= sim::bounds::kTick.max) {
    throw Failure(PHALANX_ERROR_STATE, "this world is at the last tick that there can be");
  }
  TickOrders orders = take_orders();
  sim::TickInput no_orders;
  sim::TickInput& input = orders.empty() ? no_orders : scratch;
  orders.fill(world_.tick() + 1, input);

  is_half_stepped_ = true;  // stays so if memory runs out, or an extension throws
  const auto started = std::chrono::steady_clock::now();
  world_.step(input);
  const auto taken = std::chrono::steady_clock::now() - started;
  commands_.history.add(input.tick, std::move(orders));
  unshared(events_).add(world_);
  is_half_stepped_ = false;
  return taken;
}

void Episode::report_failure() {
  if (world_.outcome().ending != sim::Ending::kFailure || has_reported_failure_) return;
  has_reported_failure_ = true;
  throw Failure(PHALANX_ERROR_SCENARIO, world_.game().end_reason() + " (with seed " +
                                            std::to_string(context_->scenario.seed) + ")");
}

}  // namespace phalanx::capi
