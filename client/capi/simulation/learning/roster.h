#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/capi/simulation/episode.h"

namespace phalanx::capi {

// The team of each agent, rising. With `agents_per_team` at 0, the scenario says how many.
std::vector<std::int32_t> list_agent_teams(const sim::Scenario& scenario, TeamSet teams,
                                           std::size_t agents_per_team);

// Which unit each agent of one episode is. A team's units take its agents in the order of their
// UIDs, and none takes over from the dead.
class Roster {
 public:
  struct Agent {
    sim::Uid uid{};  // 0 while it waits for a unit
    sim::TypeId type{};
    std::int32_t health_milli = 0;
    std::int32_t health_before_milli = 0;  // at the update before the last
  };

  explicit Roster(std::span<const std::int32_t> agent_teams);

  // Finds each agent's unit again, and takes in newcomers.
  void update(const sim::World& world);

  std::span<const Agent> agents() const { return agents_; }
  // By agent, with kNobody for one that is not alive.
  std::span<const sim::Slot> units() const { return units_; }
  std::optional<std::size_t> agent_of(std::int32_t uid) const;

 private:
  struct Member {
    std::int32_t uid = 0;
    std::size_t agent = 0;
  };

  void take_in(const sim::Units& units, sim::Slot unit);

  std::span<const std::int32_t> agent_teams_;
  std::vector<Agent> agents_;
  std::vector<sim::Slot> units_;
  std::vector<Member> members_;                                    // by UID
  std::array<std::size_t, sim::bounds::kMaxTeams> next_agents_{};  // by team
  std::int32_t last_uid_ = 0;
};

}  // namespace phalanx::capi
