#pragma once

#include <bitset>
#include <chrono>
#include <memory>

#include "client/capi/simulation/history.h"
#include "client/capi/simulation/scene.h"

namespace phalanx::capi {

using TeamSet = std::bitset<sim::bounds::kMaxTeams>;

// A battle that its owner steps, on its own or in a batch.
class Episode {
 public:
  // What a world needs to go on, beside its scenario and its state.
  struct Commands {
    TeamSet bot_teams;
    TickOrders waiting;
    History history;
  };

  // At tick 0.
  Episode(std::shared_ptr<const WorldContext> context, Commands commands);
  Episode(std::shared_ptr<const WorldContext> context, const sim::Snapshot& snapshot,
          Commands commands);

  const std::shared_ptr<const WorldContext>& context() const { return context_; }
  const sim::World& world() const;
  const Commands& commands() const { return commands_; }
  // Of every tick since forget_events, or else since the start, when a script may cause some.
  std::span<const phalanx_event> events() const { return events_->events(); }
  Scene scene() const { return {context_, world(), events_}; }

  void set_bot(std::int32_t team, bool plays);
  // Both check what they are given, and take all of it or nothing.
  void order(const phalanx_order& order);
  void order(const TickOrders& orders);
  // For orders that are valid by construction.
  TickOrders& waiting() { return commands_.waiting; }

  void forget_events();
  // One tick. `scratch` only saves allocations. Gives the time that the simulation itself took.
  std::chrono::nanoseconds step(sim::TickInput& scratch);
  // Fails, once, if a script or an extension has failed. That must not pass for a draw.
  void report_failure();

 private:
  TickOrders take_orders();

  std::shared_ptr<const WorldContext> context_;
  sim::World world_;
  Commands commands_;
  std::shared_ptr<EventLog> events_ = std::make_shared<EventLog>();
  bool is_half_stepped_ = false;
  bool has_reported_failure_ = false;
};

}  // namespace phalanx::capi
