#include "sim/sight/lookouts.h"

#include <algorithm>

namespace phalanx::sim {
namespace {

std::int32_t best_sight_subcm(const UnitType& type, const Sight& sight) {
  return Sight::range_of_sight_subcm(type) + sight.most_high_ground_subcm(type);
}

}  // namespace

Lookouts::Lookouts(const Scenario& scenario, const Sight& sight, AllianceId alliance,
                   const UnitColumns& units)
    : scenario_(scenario), sight_(sight) {
  std::vector<std::uint16_t> sides(units.type.size(), Census::kLeftOut);
  for (std::size_t row = 0; row < sides.size(); ++row) {
    if (scenario.alliance_of(TeamId{units.team[row]}) != alliance) continue;
    sides[row] = static_cast<std::uint16_t>(units.type[row]);
    if (units.target.empty() || units.target[row] == 0) continue;
    watchers_.push_back(
        {Uid{units.target[row]}, TypeId{units.type[row]}, {units.x[row], units.y[row]}});
  }
  std::ranges::sort(watchers_, {}, &Watcher::target);
  friends_.build(units.x, units.y, sides);
  const auto type_count = static_cast<std::uint16_t>(scenario.types.size());
  for (std::uint16_t type = 0; type < type_count; ++type) {
    if (friends_.has_side(type)) types_.push_back(type);
  }
}

std::int32_t Lookouts::furthest_subcm(const Scenario& scenario, const Sight& sight,
                                      std::int32_t radius_subcm) {
  std::int32_t furthest = 0;
  for (const UnitType& type : scenario.types)
    furthest = std::max(furthest, best_sight_subcm(type, sight));
  return furthest + radius_subcm;
}

bool Lookouts::cell_sees(const Census::Cell& cell, const Mark& mark) {
  const UnitType& type = scenario_.types[cell.side];
  if (last_wall_ != nullptr && sight_.surely_hides(*last_wall_, type, cell.box, mark)) return false;
  const std::span<const Census::Member> members = friends_.members(cell);
  const Vec2 nearest = std::ranges::min(members, {}, [&](const Census::Member& member) {
                         return length_squared(member.position - mark.position);
                       }).position;
  const Barrier* const wall = sight_.wall_hiding(type, nearest, mark);
  if (wall == nullptr) return sight_.sees(type, nearest, mark);
  last_wall_ = wall;
  if (Sight::lies_between(*wall, cell.box, mark)) return false;
  return std::ranges::any_of(members, [&](const Census::Member& member) {
    return sight_.sees(type, member.position, mark);
  });
}

bool Lookouts::see(const Mark& mark) {
  // Neighbours in UID order stand together, so whoever saw the last one likely sees this one too.
  if (last_witness_ != nullptr && cell_sees(*last_witness_, mark)) return true;
  bool seen = false;
  for (const std::uint16_t& type : types_) {
    const std::int32_t reach = best_sight_subcm(scenario_.types[type], sight_) + mark.radius_subcm;
    friends_.search({&type, 1}, mark.position, reach, near_, [&](const Census::Cell& cell) {
      seen = cell_sees(cell, mark);
      if (seen) last_witness_ = &cell;
      return !seen;
    });
    if (seen) break;
  }
  return seen;
}

bool Lookouts::see_unit(Uid uid, TypeId type, Vec2 position) {
  const Mark mark = sight_.mark_of(scenario_.type(type), position);
  if (see(mark)) return true;
  auto watcher = std::ranges::lower_bound(watchers_, uid, {}, &Watcher::target);
  for (; watcher != watchers_.end() && watcher->target == uid; ++watcher) {
    if (sight_.sees(scenario_.type(watcher->type), watcher->position, mark)) return true;
  }
  return false;
}

}  // namespace phalanx::sim
