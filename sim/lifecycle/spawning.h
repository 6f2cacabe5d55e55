#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/events.h"
#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

// A regiment that is about to enter the world.
struct PendingSpawn {
  explicit PendingSpawn(Regiment block)
      : regiment(std::move(block)), count(regiment.size_x * regiment.size_y) {}
  PendingSpawn(Regiment block, std::int32_t units) : regiment(std::move(block)), count(units) {}

  Regiment regiment;
  std::int32_t count;
  bool takes_its_build_time = false;
};

// Gathers a tick's arrivals, and admits only what stays within the limits of units and cells.
class SpawnQueue {
 public:
  SpawnQueue(const Scenario& scenario, const State& state) : scenario_(scenario), state_(state) {}

  bool has_room_for(const PendingSpawn& pending) const;
  void add(PendingSpawn pending);
  // Adds the spawners' waves of this tick. One that finds no room is skipped.
  void add_due_waves();
  std::span<const PendingSpawn> waiting() const { return waiting_; }
  // The id that the latest of those will get.
  RegimentId last_regiment_to_come() const;
  std::vector<PendingSpawn> take();

 private:
  std::int64_t cells_of(TypeId type, std::int64_t units) const;

  const Scenario& scenario_;
  const State& state_;
  std::vector<PendingSpawn> waiting_;
  std::size_t waiting_units_ = 0;
  std::int64_t waiting_cells_ = 0;
};

// Where a unit starts, before its jitter.
Vec2 place_in_regiment(const Regiment& regiment, std::int32_t index);

// The most grid cells that the living units can be registered in.
std::int64_t cells_of_units(const Scenario& scenario, const Units& units);

// The tick of a spawner's last wave.
std::int64_t last_wave_tick(const Spawner& spawner);

class FreeGround;

// Adds the regiment and its units, without orders. Without `ground` they stand in their block,
// whatever is there.
SlotRange spawn(const PendingSpawn& pending, const Scenario& scenario, State& state,
                FreeGround* ground, std::vector<Event>& events);

}  // namespace phalanx::sim
