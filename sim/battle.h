#pragma once

#include <vector>

#include "sim/combat/combat.h"
#include "sim/extension/systems.h"
#include "sim/game/game.h"
#include "sim/lifecycle/spawning.h"
#include "sim/lifecycle/victory.h"
#include "sim/physics/solver.h"
#include "sim/rule_set.h"
#include "sim/world.h"

namespace phalanx::sim {

// What lies behind World: the state, the passes over it, and their order in a tick.
class Battle final : public SystemContext {
 public:
  Battle(Scenario scenario, WorldOptions options, SimdLevel simd, const Kernels& kernels);

  tl::expected<void, std::string> start();
  tl::expected<void, std::string> resume(const Snapshot& snapshot);
  void step(const TickInput& input);

  tl::expected<void, std::string> check_order(const TeamOrder& order) const;

  const Scenario& scenario() const override { return scenario_; }
  const State& state() const override { return state_; }
  std::span<const Event> events() const override { return events_; }
  const ObstacleMap& obstacles() const override { return landscape_.obstacles(); }
  std::vector<Slot> units_in(const Rect& area_subcm) const override;
  Workers& workers() override { return *options_.workers; }
  void command(const Order& order, std::span<const Slot> units) override;
  void change_health(Slot unit, std::int32_t change_milli) override;
  void push(Slot unit, Vec2 change_subcm_per_tick) override;
  void end_match(std::optional<AllianceId> winner) override;
  const GameView& game() const override { return game_; }
  GameControl& control() override { return game_; }

  const Landscape& landscape() const { return landscape_; }
  const std::shared_ptr<const Sight>& sight() const { return sight_; }
  const Behaviour& troops() const { return *troops_; }
  const Combat& combat() const { return combat_; }
  SimdLevel simd_level() const { return simd_; }
  std::uint64_t state_hash();
  Grid& grid() { return grid_; }
  State& state_to_break() { return state_; }

 private:
  enum class Giver : std::uint8_t { kSeat, kRules };

  Done install_systems();
  Done check_projectiles() const;
  bool has_room_for(const TeamOrder& order) const;
  void apply_orders(const TickInput& input);
  void apply_scripted_orders();
  Done apply_seat_order(const TeamOrder& order);
  Done give_for_a_system(const TeamOrder& order);
  Done apply_order(const TeamOrder& order, Giver giver);
  Done order_units(const TeamOrder& order, std::vector<Slot> units);
  Done check_subject(const Order& order) const;
  void surrender(TeamId team);
  bool bury_the_dead();
  void carry_out_what_systems_did();
  void commit_obstacles();
  void renew_sight();
  void spawn_and_update_grid();
  void give_first_orders(const Regiment& regiment, SlotRange units);
  void run_systems();
  void end_phase(Phase phase) const;

  const Scenario scenario_;
  const RuleSet rules_{rule_set_of(scenario_)};
  WorldOptions options_;
  SimdLevel simd_;
  const Kernels& kernels_;
  std::vector<const ScriptedOrder*> script_;  // by tick

  State state_;
  std::vector<Event> events_;
  Grid grid_{scenario_};
  Landscape landscape_{scenario_, state_};
  BodyRules body_rules_{scenario_, rules_.substeps};

  std::shared_ptr<const Sight> sight_;  // of the present obstacles

  UnitStats stats_{scenario_, state_};
  std::optional<Column> has_given_orders_;  // by team, if a scripted order yields to that
  Combat combat_{scenario_, body_rules_, state_};
  std::unique_ptr<Behaviour> troops_;
  std::unique_ptr<Solver> solver_;
  SpawnQueue spawn_queue_{scenario_, state_};
  Referee referee_{scenario_};
  Systems systems_;
  Game game_;
};

}  // namespace phalanx::sim
