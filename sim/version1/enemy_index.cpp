#include "sim/version1/enemy_index.h"

#include <algorithm>
#include <array>

#include "sim/sight/sight.h"

namespace phalanx::sim::version1 {
namespace {

// The barriers that one search has run into. Their shadows rule out whole boxes of units, so a
// crowd behind a wall does not cost a test each.
class Shadows {
 public:
  Shadows(Vec2 eye, const UnitType& attacker, const ObstacleMap& obstacles)
      : eye_(eye), attacker_(attacker), obstacles_(obstacles) {}

  bool hide(Vec2 point, std::int32_t layers) {
    const Barrier* first = nullptr;
    obstacles_.for_each_along(eye_, point, 0, [&](const Barrier& barrier) {
      if ((first == nullptr || barrier.id < first->id) && hides(barrier, point, layers))
        first = &barrier;
    });
    if (first != nullptr && std::ranges::find(known_, first) == known_.end()) {
      known_[met_++ % known_.size()] = first;
    }
    return first != nullptr;
  }

  // A convex shape casts a convex shadow, so the corners speak for the box.
  template <class GetBox>
  bool cover(const GetBox& get_box, std::int32_t layers) const {
    if (met_ == 0) return false;
    const Rect box = get_box();
    return std::ranges::any_of(known_, [&](const Barrier* barrier) {
      return barrier != nullptr && surely_hides(*barrier, box.min, layers) &&
             surely_hides(*barrier, box.max, layers) &&
             surely_hides(*barrier, {box.min.x, box.max.y}, layers) &&
             surely_hides(*barrier, {box.max.x, box.min.y}, layers);
    });
  }

 private:
  bool hides(const Barrier& barrier, Vec2 point, std::int32_t layers) const {
    return screens(barrier, attacker_, layers) && barrier.shape.meets(eye_, point, 0);
  }

  // By more than rounding, or a box could be ruled out with a unit in it that is not hidden.
  bool surely_hides(const Barrier& barrier, Vec2 point, std::int32_t layers) const {
    return screens(barrier, attacker_, layers) && barrier.shape.meets(eye_, point, -4);
  }

  Vec2 eye_;
  const UnitType& attacker_;
  const ObstacleMap& obstacles_;
  std::array<const Barrier*, 4> known_{};
  std::size_t met_ = 0;
};

}  // namespace

bool screens(const Barrier& barrier, const UnitType& attacker, std::int32_t target_layers) {
  if (!stands_between(barrier, attacker.layers, target_layers)) return false;
  const bool lobs = attacker.weapon && attacker.weapon->delivery == Delivery::kBallistic;
  return barrier.blocks_sight || (barrier.blocks_missiles && !lobs);
}

EnemyIndex::EnemyIndex(const Scenario& scenario) : scenario_(scenario) {
  for (const UnitType& type : scenario.types) bounds_subcm_.push_back(type.bound_subcm());
  for (const Team& team : scenario.teams) {
    for (const UnitType& type : scenario.types) {
      const auto side = std::ranges::find_if(sides_, [&](const Side& known) {
        return known.alliance == team.alliance && known.layers == type.layers;
      });
      side_by_team_and_type_.push_back(static_cast<std::uint16_t>(side - sides_.begin()));
      if (side == sides_.end())
        sides_.push_back({.alliance = team.alliance, .layers = type.layers});
    }
  }
}

// Sorting costs several times a refit, and a tree that is two seconds out of order is still a good
// one.
void EnemyIndex::update(const Units& units, Workers& workers) {
  constexpr std::int32_t kUpdatesPerSort = 64;
  bool have_left = units.size() != known_units_;
  if (units.last_key() > newest_uid_ || --updates_until_sort_ <= 0) {
    sort(units, workers);
    updates_until_sort_ = kUpdatesPerSort;
    newest_uid_ = units.last_key();
    have_left = false;
  }
  known_units_ = units.size();
  for (Side& side : sides_) side.tree.refit(units, bounds_subcm_, have_left, workers);
}

void EnemyIndex::sort(const Units& units, Workers& workers) {
  for (Side& side : sides_) side.units.clear();
  for (const Slot unit : units.slots()) {
    const std::size_t side =
        side_by_team_and_type_[units.team[unit] * scenario_.types.size() + units.type[unit]];
    sides_[side].units.push_back(unit);
  }
  workers.for_each(sides_.size(), [&](std::size_t index, std::size_t /*worker*/) {
    sides_[index].tree.arrange(sides_[index].units, units);
  });
}

Slot EnemyIndex::nearest_enemy(Slot seeker, Vec2 centre, std::int32_t reach_subcm,
                               const Units& units, const ObstacleMap& obstacles) const {
  const UnitType& attacker = scenario_.type(units.type_of(seeker));
  const std::int32_t target_layers = attacker.weapon ? attacker.weapon->target_layers : 0;
  const AllianceId own_alliance = scenario_.alliance_of(units.team_of(seeker));
  Shadows shadows(units.position[seeker], attacker, obstacles);

  Slot best = kNoUnit;
  std::int32_t best_gap = reach_subcm;
  UnitTree::Limit limit(best_gap);
  for (const Side& side : sides_) {
    if (side.alliance == own_alliance || (side.layers & target_layers) == 0) continue;
    const auto consider = [&](Slot unit) {
      const std::int32_t bound = bounds_subcm_[units.type[unit]];
      const Vec2 position = units.position[unit];
      // Gaps are rounded down, so an equal one may lie up to 1 further off.
      if (length_squared(position - centre) >= square(best_gap + bound + 1)) return;
      const std::int32_t gap = std::max(0, length(position - centre) - bound);
      if (gap == best_gap && best < unit) return;
      if (!obstacles.empty() && shadows.hide(position, side.layers)) return;
      best = unit;
      best_gap = gap;
      limit = UnitTree::Limit(gap);
    };
    side.tree.for_each_within(
        centre, limit, [&](const auto& box) { return !shadows.cover(box, side.layers); }, consider);
  }
  return best;
}

}  // namespace phalanx::sim::version1
