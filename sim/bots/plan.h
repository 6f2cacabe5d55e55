#pragma once

#include <optional>
#include <vector>

#include "sim/bots/survey.h"

namespace phalanx::bots {

// What a squad should be doing. Whatever is left out stays as it is.
struct Plan {
  std::optional<sim::Order> order;  // with no selection yet
  std::optional<sim::Stance> stance;
  bool breaks_ranks = false;
};

sim::Order order_to_hold();
sim::Order order_to_go(sim::OrderKind kind, sim::Vec2 goal);
// An attack-move that ends in a line, with the middle of its front rank at `front`.
sim::Order order_to_line(sim::Vec2 front, sim::Vec2 facing, std::int32_t frontage_subcm);
sim::Order order_to_attack(const Squad& enemy);

// The plan's order, unless the squad already follows it.
std::optional<sim::Order> new_order_in(const Plan& plan, const Squad& squad, const Survey& survey);
// The orders that change its stance and formation to the plan's.
void add_adjustments(const Plan& plan, const Squad& squad, const Survey& survey,
                     std::vector<sim::Order>& orders);

}  // namespace phalanx::bots
