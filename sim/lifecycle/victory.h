#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// Decides when a match is over, and who has won.
class Referee {
 public:
  explicit Referee(const Scenario& scenario);

  void judge(State& state) const;

 private:
  using Alliances = std::bitset<bounds::kMaxTeams>;

  Alliances still_standing(const State& state) const;
  void judge_held_area(State& state) const;
  std::optional<AllianceId> winner_on_time(const State& state) const;

  const Scenario& scenario_;
  Alliances contenders_;
  std::array<std::int64_t, bounds::kMaxTeams> last_arrival_tick_{};  // by team
  std::bitset<bounds::kMaxTeams> starts_with_budget_alone_;          // by team
};

// Has no effect on a match that is over.
void end_match(Globals& globals, Ending ending, std::optional<AllianceId> winner);

}  // namespace phalanx::sim
