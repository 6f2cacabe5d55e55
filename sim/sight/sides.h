#pragma once

#include <span>
#include <vector>

#include "sim/rules/scenario.h"
#include "sim/sight/census.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// The living units by alliance, layers and size, for those who look for a target or a way past.
class Sides {
 public:
  explicit Sides(const Scenario& scenario);

  // A census serves one tick, and is taken only if somebody needs it.
  void forget_census() { has_census_ = false; }
  void take_census(const Units& units, Workers& workers);
  const Census& census() const { return census_; }

  // The sides that a unit of this team and type can hit.
  std::span<const std::uint16_t> enemies_of(TeamId team, TypeId type) const {
    return enemies_[raw(team) * type_count_ + raw(type)];
  }
  // The sides whose bodies it can touch.
  std::span<const std::uint16_t> on_layers_of(TypeId type) const { return on_layers_[raw(type)]; }
  std::int32_t largest_bound_subcm(std::uint16_t side) const { return largest_bounds_[side]; }

 private:
  std::size_t type_count_;
  std::vector<std::uint16_t> side_by_team_and_type_;
  std::vector<std::vector<std::uint16_t>> enemies_;    // by team and type
  std::vector<std::vector<std::uint16_t>> on_layers_;  // by type
  std::vector<std::int32_t> largest_bounds_;
  std::vector<std::uint16_t> side_by_slot_;
  Census census_;
  bool has_census_ = false;
};

}  // namespace phalanx::sim
