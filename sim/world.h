#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "sim/events.h"
#include "sim/extension/extension.h"
#include "sim/extension/game.h"
#include "sim/grid/cell_members.h"
#include "sim/kernels/simd.h"
#include "sim/parallel/workers.h"
#include "sim/rules/scenario.h"
#include "sim/state/hashes.h"
#include "sim/state/snapshot.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

class Battle;
class ObstacleMap;
class Sight;
struct Terrain;
struct TroopState;

// The parts of a step, in order.
enum class Phase : std::uint8_t {
  kOrders,
  kTargets,
  kCombat,
  kNavigation,
  kSteering,
  kNeighbours,
  kContacts,
  kLifecycle,
  kGrid,
  kExtensions,
};

inline constexpr std::array<std::string_view, 10> kPhaseNames{
    "orders",     "targets",  "combat",    "navigation", "steering",
    "neighbours", "contacts", "lifecycle", "grid",       "extensions"};

// Nothing here but the extensions that a scenario names can change a result.
struct WorldOptions {
  std::shared_ptr<Workers> workers;  // none: the calling thread alone
  std::optional<SimdLevel> simd;     // none: the best available
  Extensions extensions;
  std::function<void(Phase)> on_phase_end;  // the world has no clock, but its caller may
};

struct Outcome {
  Ending ending = Ending::kNone;
  std::optional<AllianceId> winner;  // none in a draw

  bool finished() const { return ending != Ending::kNone; }
};

// The deterministic battle. One thread may use a world at a time.
class World {
 public:
  // Both check all that they are given, and name an extension that is missing or differs.
  static tl::expected<World, std::string> create(Scenario scenario, WorldOptions options = {});
  static tl::expected<World, std::string> restore(Scenario scenario, const Snapshot& snapshot,
                                                  WorldOptions options = {});

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // Why this team may not give this order now, if it may not.
  tl::expected<void, std::string> check_order(const TeamOrder& order) const;

  // `input.tick` is tick() + 1. An order that check_order refuses at its turn is ignored, and
  // listed in game().refusals(). A world may step on after its outcome, which then stays as it is.
  void step(const TickInput& input);
  void step() { step({tick() + 1, {}}); }

  const Scenario& scenario() const;
  const State& state() const;
  Tick tick() const { return state().tick(); }
  Outcome outcome() const;
  // The winning alliance's name, which for a team on its own is the team's.
  std::optional<std::string> winner_name() const;
  // Those of the last step, until the next.
  std::span<const Event> events() const;
  // Resources, statuses, queues, objectives, messages, and the orders that the last step refused.
  const GameView& game() const;
  // The same object until an obstacle opens, closes, appears or falls.
  std::shared_ptr<const ObstacleMap> obstacle_map() const;
  // It lasts as long as that map.
  std::shared_ptr<const Sight> sight() const;
  std::shared_ptr<const Terrain> terrain() const;
  // The fields that rules version 2 adds; null under version 1.
  const TroopState* troop_state() const;
  // Above the map's zero.
  std::int32_t projectile_height_subcm(Slot projectile) const;
  // Without the arc of a lob.
  std::int32_t projectile_climb_subcm_per_tick(Slot projectile) const;
  SimdLevel simd_level() const;

  // The units whose centres lie in the rectangle, in UID order.
  std::vector<Slot> units_in(const Rect& area_subcm) const;

  // Computed on each call.
  TickHashes hashes() const;
  Snapshot snapshot() const { return take_snapshot(state()); }

  // For narrowing a mismatch, beside hash_rows and copy_rows. Rectangles are in cells, and the
  // hashes of ones that split bounds::kWorld add up to the grid hash. Cells come by y, then x.
  std::uint64_t grid_hash_of(const Rect& cells) const;
  std::vector<CellMembers> occupied_cells(const Rect& cells) const;
  Vec2 cell_at(Vec2 position_subcm) const;

  // Rehearses a desync by adding 1 to a field: a unit's, or TABLE.FIELD of the row with that key.
  // A key's own field removes the row instead, and "grid" drops the unit from its cell. The world
  // may then break its own rules, so hash, inspect and replace it, but do not step it.
  tl::expected<void, std::string> inject_fault(std::int32_t key, std::string_view field);
  // The values of `field` that inject_fault knows.
  std::vector<std::string> fault_fields() const;

 private:
  explicit World(std::unique_ptr<Battle> battle);

  std::unique_ptr<Battle> battle_;
};

}  // namespace phalanx::sim
