#include "server/render/audience/sight.h"

#include <algorithm>

namespace phalanx::render {
namespace {

constexpr std::size_t kRememberedBlockers = 4;

}  // namespace

std::vector<std::uint32_t> Sight::seen_rows(const BodyRows& bodies) {
  std::vector<std::uint32_t> rows;
  rows.reserve(bodies.size());
  for (std::uint32_t row = 0; row < bodies.size(); ++row) {
    if (sees_body(sim::TeamId{bodies.team[row]}, sim::TypeId{bodies.type[row]},
                  bodies.position[row])) {
      rows.push_back(row);
    }
  }
  return rows;
}

const std::vector<Sight::Watch>& Sight::watches() {
  if (watches_) return *watches_;
  std::vector<Watch>& watches = watches_.emplace();
  std::vector<std::size_t> watch_of_type;
  for (const sim::UnitType& type : scenario_.types) {
    const auto found = std::ranges::find(watches, type.sight_subcm, &Watch::sight_subcm);
    watch_of_type.push_back(static_cast<std::size_t>(found - watches.begin()));
    if (found == watches.end()) watches.push_back({.sight_subcm = type.sight_subcm});
  }
  const UnitRows& units = view_.units;
  for (std::size_t row = 0; row < units.size(); ++row) {
    if (!is_friend(sim::TeamId{units.team[row]})) continue;
    watches[watch_of_type[units.type[row]]].points.push_back(
        sim::Rect::around(units.position[row], 0));
  }
  std::erase_if(watches, [](const Watch& watch) { return watch.points.empty(); });
  for (Watch& watch : watches) watch.tree.build(watch.points);
  return watches;
}

bool Sight::someone_sees(const Target& target) {
  // Neighbours in UID order stand together, so whoever saw the last one likely sees this one too.
  if (last_witness_ &&
      sim::length_squared(last_witness_->position - target.centre) <=
          sim::square(last_witness_->sight_subcm + target.radius_subcm) &&
      find_blocker(last_witness_->position, target) == nullptr) {
    return true;
  }
  blockers_.clear();
  return std::ranges::any_of(watches(),
                             [&](const Watch& watch) { return watch_sees(watch, target); });
}

bool Sight::watch_sees(const Watch& watch, const Target& target) {
  const std::int64_t reach_squared = sim::square(watch.sight_subcm + target.radius_subcm);
  bool seen = false;
  watch.tree.search(
      [&](const sim::Rect& box) {
        return !seen &&
               sim::length_squared(box.nearest_to(target.centre) - target.centre) <=
                   reach_squared &&
               !in_shadow(box, target.centre);
      },
      [&](std::uint32_t index) {
        const sim::Vec2 observer = watch.points[index].min;
        const sim::Barrier* blocker = find_blocker(observer, target);
        if (blocker == nullptr) {
          seen = true;
          last_witness_ = {observer, watch.sight_subcm};
          return;
        }
        if (blockers_.size() == kRememberedBlockers) blockers_.pop_back();
        blockers_.insert(blockers_.begin(), blocker);
      });
  return seen;
}

const sim::Barrier* Sight::find_blocker(sim::Vec2 observer, const Target& target) const {
  const sim::Barrier* blocker = nullptr;
  view_.obstacle_map->for_each_along(observer, target.centre, 0, [&](const sim::Barrier& barrier) {
    if (blocker == nullptr && barrier.blocks_sight && barrier.id != target.itself &&
        barrier.shape.meets(observer, target.centre, 0)) {
      blocker = &barrier;
    }
  });
  return blocker;
}

// A convex shape casts a convex shadow, so a box with its corners in it is wholly hidden. That
// spares a unit behind a wall from being tested against every friend on the other side.
bool Sight::in_shadow(const sim::Rect& box, sim::Vec2 centre) const {
  return std::ranges::any_of(blockers_, [&](const sim::Barrier* barrier) {
    const auto hides = [&](sim::Vec2 corner) { return barrier->shape.meets(corner, centre, 0); };
    return hides(box.min) &&
           (box.min == box.max ||
            (hides(box.max) && hides({box.min.x, box.max.y}) && hides({box.max.x, box.min.y})));
  });
}

}  // namespace phalanx::render
