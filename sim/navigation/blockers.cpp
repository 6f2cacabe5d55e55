#include "sim/navigation/blockers.h"

#include <algorithm>
#include <utility>

#include "sim/physics/body_rules.h"

namespace phalanx::sim {
namespace {

// Things with less than this to spare between them count as one.
constexpr std::int32_t kSpareGapSubcm = bounds::cm(50);

std::vector<BlockerChange> changes_between(std::span<const Blocker> before,
                                           std::span<const Blocker> after) {
  const auto identity = [](const Blocker& blocker) {
    return std::pair(blocker.unit, blocker.obstacle);
  };
  std::vector<BlockerChange> changes;
  for (const bool appeared : {false, true}) {
    const std::span<const Blocker> others = appeared ? before : after;
    auto other = others.begin();
    for (const Blocker& blocker : appeared ? after : before) {
      while (other != others.end() && identity(*other) < identity(blocker)) ++other;
      if (other == others.end() || identity(*other) != identity(blocker))
        changes.push_back({blocker, appeared});
    }
  }
  return changes;
}

}  // namespace

std::vector<std::int32_t> Blockers::immovable_uids(const State& state) const {
  std::vector<std::int32_t> uids;
  for (const Slot regiment : state.regiments.slots()) {
    if (!scenario_.types[state.regiments.type[regiment]].immovable) continue;
    for (const Slot unit : state.regiments.members(regiment, state.units))
      uids.push_back(state.units.key()[unit]);
  }
  // A snapshot from elsewhere may have regiments that overlap.
  std::ranges::sort(uids);
  uids.erase(std::unique(uids.begin(), uids.end()), uids.end());
  return uids;
}

std::vector<BlockerChange> Blockers::update(const State& state, const ObstacleMap& obstacles,
                                            bool obstacles_changed) {
  std::vector<std::int32_t> uids = immovable_uids(state);
  if (!obstacles_changed && uids == immovable_uids_) return {};
  immovable_uids_ = std::move(uids);

  const std::vector<Blocker> before = std::exchange(all_, {});
  for (const Barrier& barrier : obstacles.barriers()) {
    const Slot row = state.obstacles.find_key(raw(barrier.id)).value();
    const std::int32_t owner = state.obstacles.owner[row];
    all_.push_back({.shape = barrier.shape,
                    .layers = barrier.layers,
                    .obstacle = barrier.id,
                    .health_milli = scenario_.obstacles[state.obstacles.pattern[row]].health_milli,
                    .owner = owner != 0 ? std::optional(scenario_.alliance_of(TeamId{owner - 1}))
                                        : std::nullopt});
  }
  for (const std::int32_t uid : immovable_uids_) {
    const Slot unit = state.units.find_key(uid).value();
    const UnitType& type = scenario_.type(state.units.type_of(unit));
    const Segment shaft = shaft_of(scenario_, state.units, unit);
    all_.push_back({.shape = PlacedShape::hull({shaft.from, shaft.to, shaft.to}, type.radius_subcm),
                    .layers = type.layers,
                    .unit = Uid{uid},
                    .health_milli = type.health_milli,
                    .owner = scenario_.alliance_of(state.units.team_of(unit))});
  }
  std::vector<Rect> boxes;
  boxes.reserve(all_.size());
  for (const Blocker& blocker : all_) boxes.push_back(blocker.shape.bounds());
  tree_.build(boxes);
  return changes_between(before, all_);
}

// Takes in whatever the walker could not pass between, until nothing more is or the box is too big.
bool Blockers::is_island(Rect extent, const Probe& probe) const {
  for (;;) {
    const Vec2 size = extent.max - extent.min;
    if (std::max(size.x, size.y) > probe.island_subcm) return false;
    const Rect around = extent.grown(2 * probe.radius_subcm + kSpareGapSubcm);
    Rect joined = extent;
    for_each_near(around, probe.layers,
                  [&](const Blocker& other) { joined = joined.joined(other.shape.bounds()); });
    terrain_.tiles.for_each_blocked_run(around, probe.layers,
                                        [&](const Rect& run) { joined = joined.joined(run); });
    if (joined == extent) return true;
    extent = joined;
  }
}

bool Blockers::is_clear(Vec2 from, Vec2 to, const Probe& probe) const {
  const auto counts = [&](const Rect& extent) {
    return probe.island_subcm == 0 || !is_island(extent, probe);
  };
  bool met = false;
  tree_.search_within(
      Rect::spanning(from, to).grown(probe.radius_subcm),
      [&](const Rect& box) {
        return !met && segment_crosses(box.grown(probe.radius_subcm), from, to);
      },
      [&](std::uint32_t index) {
        const Blocker& blocker = all_[index];
        const bool ignored = (blocker.layers & probe.layers) == 0 ||
                             (blocker.unit == probe.unit && blocker.obstacle == probe.obstacle) ||
                             (probe.breaker && blocker.yields_to(*probe.breaker));
        met = !ignored && blocker.shape.meets(from, to, probe.radius_subcm) &&
              counts(blocker.shape.bounds());
      });
  return !met && (terrain_.tiles.empty() ||
                  !terrain_.tiles.any_meets(from, to, probe.radius_subcm, probe.layers, counts));
}

Vec2 Blockers::last_clear_point(Vec2 from, Vec2 to, const Probe& probe) const {
  constexpr int kHalvings = 8;
  if (is_clear(from, to, probe)) return to;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const Vec2 middle = from + scale(to - from, 1, 2);
    (is_clear(from, middle, probe) ? from : to) = middle;
  }
  return from;
}

const Blocker* Blockers::first_breakable(Vec2 from, Vec2 to, const Probe& probe,
                                         AllianceId breaker) const {
  std::pair<std::int32_t, const Blocker*> first{bounds::kAny.max, nullptr};
  tree_.for_each_along(from, to, probe.radius_subcm, [&](std::uint32_t index) {
    const Blocker& blocker = all_[index];
    if ((blocker.layers & probe.layers) != 0 && blocker.yields_to(breaker) &&
        blocker.shape.meets(from, to, probe.radius_subcm)) {
      first = std::min(first, {blocker.shape.offset_of(from).distance_subcm, &blocker});
    }
  });
  return first.second;
}

}  // namespace phalanx::sim
