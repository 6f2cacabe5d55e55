#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/state/tables.h"
#include "sim/terrain/obstacle_map.h"
#include "sim/terrain/terrain.h"

namespace phalanx::sim {

// All that paths know of a body. A capsule counts by its width.
struct Walker {
  std::int32_t radius_subcm = 0;
  std::int32_t layers = 0;

  static Walker of(const UnitType& type) { return {type.radius_subcm, type.layers}; }
  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the comparison for a pointer.
  friend auto operator<=>(const Walker&, const Walker&) = default;
};

// A piece of an obstacle, or an immovable unit.
struct Blocker {
  PlacedShape shape;
  std::int32_t layers = 0;
  ObstacleId obstacle{};
  Uid unit{};
  std::int32_t health_milli = 0;  // when whole; 0 if weapons cannot harm it
  std::optional<AllianceId> owner;

  bool yields_to(AllianceId attacker) const { return health_milli > 0 && owner != attacker; }
};

// A disc that is swept along a line, and what it takes no notice of.
struct Probe {
  std::int32_t radius_subcm = 0;
  std::int32_t layers = 0;
  std::int32_t island_subcm = 0;      // things up to this size that stand apart, such as rocks
  std::optional<AllianceId> breaker;  // what this alliance can break
  Uid unit{};
  ObstacleId obstacle{};

  // Narrower than the body by a little more than walls let it sink in, so that it can start from
  // one that the body touches.
  static Probe of(Walker walker) {
    return {walker.radius_subcm - std::max(12, walker.radius_subcm / 48), walker.layers};
  }
  // For a way that is known to be wide enough, but may graze a corner.
  Probe thin() const { return with(&Probe::radius_subcm, radius_subcm / 3); }
  Probe past_islands(std::int32_t size_subcm) const {
    return with(&Probe::island_subcm, size_subcm);
  }
  Probe breaking_for(AllianceId alliance) const {
    return with(&Probe::breaker, std::optional(alliance));
  }

 private:
  template <class Value>
  Probe with(Value Probe::*member, Value value) const {
    Probe changed = *this;
    changed.*member = value;
    return changed;
  }
};

// A blocker that has come or gone.
struct BlockerChange {
  Blocker blocker;
  bool appeared = false;
};

// Everything that stops a walker: tiles, closed obstacles and immovable units. Between updates any
// thread may read it.
class Blockers {
 public:
  Blockers(const Scenario& scenario, const Terrain& terrain)
      : scenario_(scenario), terrain_(terrain) {}

  // Returns what has changed since the last update.
  std::vector<BlockerChange> update(const State& state, const ObstacleMap& obstacles,
                                    bool obstacles_changed);

  const Terrain& terrain() const { return terrain_; }
  // Whether every straight way is open, and none is slower than another.
  bool is_bare() const {
    return all_.empty() && terrain_.tiles.empty() && terrain_.patches.empty();
  }

  bool is_clear(Vec2 from, Vec2 to, const Probe& probe) const;
  // The furthest point toward `to` that is clear, to within a 256th of the way.
  Vec2 last_clear_point(Vec2 from, Vec2 to, const Probe& probe) const;
  // The nearest on the way that this alliance can break.
  const Blocker* first_breakable(Vec2 from, Vec2 to, const Probe& probe, AllianceId breaker) const;

  // In no useful order.
  template <class Visit>
  void for_each_near(const Rect& area, std::int32_t layers, const Visit& visit) const {
    tree_.for_each_overlapping(area, [&](std::uint32_t index) {
      if ((all_[index].layers & layers) != 0) visit(all_[index]);
    });
  }

 private:
  std::vector<std::int32_t> immovable_uids(const State& state) const;
  bool is_island(Rect extent, const Probe& probe) const;

  const Scenario& scenario_;
  const Terrain& terrain_;
  std::vector<Blocker> all_;  // obstacles by id, then units by UID
  std::vector<std::int32_t> immovable_uids_;
  BoxTree tree_;
};

}  // namespace phalanx::sim
