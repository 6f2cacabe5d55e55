#pragma once

#include <deque>
#include <optional>

#include "sim/game/game_parts.h"

namespace phalanx::sim {

// Each team's stock of each resource: its income, its bounties and what it pays.
class Treasury {
 public:
  explicit Treasury(const GameParts& parts);

  void open_accounts();
  // Once a second, so that no rounding to ticks changes a rate.
  void pay_income();

  // Says what the team lacks for so many of this price.
  Done can_pay(TeamId team, const Amounts& price_milli, std::int64_t times = 1) const;
  void pay(TeamId team, const Amounts& price_milli, std::int64_t times = 1);
  void receive(TeamId team, const Amounts& amounts_milli, std::int64_t times = 1) {
    pay(team, amounts_milli, -times);
  }
  void change(TeamId team, ResourceId resource, std::int64_t change_milli);

  bool has_bounties() const { return claimant_.has_value(); }
  void note_attacker(Slot unit, TeamId attacker);
  void pay_bounty_for(Slot dead);

  std::int32_t stock_milli(TeamId team, ResourceId resource) const {
    return stocks_[raw(resource)][Teams::slot_of(team)];
  }
  std::int32_t income_milli_per_s(TeamId team, ResourceId resource) const {
    return incomes_[raw(resource)][Teams::slot_of(team)];
  }

 private:
  GameParts parts_;
  std::deque<Column> stocks_;
  std::deque<Column> incomes_;
  std::optional<Column> claimant_;  // the team that last struck a unit, plus 1
};

}  // namespace phalanx::sim
