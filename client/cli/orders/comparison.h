#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/orders/order_replay.h"
#include "client/cli/output/text.h"

namespace phalanx::cli {

// A recorded battle, beside what its orders did under other rules.
struct Comparison {
  // With a row of headings.
  TextTable table() const;
  std::vector<std::string> order_lines() const;
  JsonObject json() const;

  const RecordedBattle& recorded;
  BattleResult now;
  OrderCounts orders;
  std::optional<sim::Tick> first_different_tick;  // of those that both have
};

}  // namespace phalanx::cli
