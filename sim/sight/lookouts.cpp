#include "sim/sight/lookouts.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "sim/rules/status_limits.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kHalfSquareSubcm = 1 << (Census::kCellShift - 1);
constexpr std::int32_t kHalfDiagonalSubcm = kHalfSquareSubcm * 3 / 2;  // rounded up
constexpr std::size_t kTypesNoted = 64;

std::size_t squares_kept_for(std::size_t units) {
  constexpr std::size_t kUnitsASquare = 16;
  return std::bit_ceil(std::clamp<std::size_t>(units / kUnitsASquare, 8, 8'192));
}

bool comes_within(const Census::Cell& cell, Vec2 point, std::int32_t reach_subcm) {
  return length_squared(cell.box.nearest_to(point) - point) <= square(reach_subcm);
}

std::int32_t best_sight_subcm(const UnitType& type, const Sight& sight) {
  return Sight::range_of_sight_subcm(type) + sight.most_high_ground_subcm(type);
}

// How far it might strike, from high ground too, if that is further than it usually sees. Or else
// 0.
std::int32_t reach_beyond_sight_subcm(const Scenario& scenario, const Sight& sight, TypeId id) {
  const UnitType& type = scenario.type(id);
  const std::int32_t range_milli =
      greatest_factor_milli(scenario, id, &Status::range_milli, bounds::kFactorMilli);
  std::int64_t range = 0;
  for (std::int32_t index = 0; index < type.weapon_count(); ++index)
    range = std::max<std::int64_t>(range, type.weapon_at(index).range_subcm);
  const std::int32_t most = bounds::kReachSubcm.nearest_to(range * range_milli / kMilli);
  const bool is_flat = sight.terrain().tiles.elevation().is_flat();
  const std::int32_t reach = most + (is_flat ? 0 : most / 2) + type.bound_subcm();
  const bool is_usual = !type.weapon || most == type.weapon->range_subcm;
  return is_usual || reach <= Sight::range_of_sight_subcm(type) ? 0 : reach;
}

}  // namespace

Lookouts::Lookouts(const Scenario& scenario, const Sight& sight, AllianceId alliance,
                   const UnitColumns& units)
    : scenario_(scenario), sight_(sight), squares_(squares_kept_for(units.type.size())) {
  std::vector<std::uint16_t> sides(units.type.size(), Census::kLeftOut);
  for (std::size_t row = 0; row < sides.size(); ++row) {
    if (scenario.alliance_of(TeamId{units.team[row]}) == alliance)
      sides[row] = static_cast<std::uint16_t>(units.type[row]);
  }
  add_watchers(units, sides);
  friends_.build(units.x, units.y, sides);
  const auto type_count = static_cast<std::uint16_t>(scenario.types.size());
  reach_beyond_sight_subcm_.resize(type_count);
  for (std::uint16_t type = 0; type < type_count; ++type) {
    if (!friends_.has_side(type)) continue;
    types_.push_back(type);
    reach_beyond_sight_subcm_[type] = reach_beyond_sight_subcm(scenario, sight, TypeId{type});
  }
}

void Lookouts::add_watchers(const UnitColumns& units, std::span<const std::uint16_t> sides) {
  watchers_.resize(1);
  buckets_.resize(std::bit_ceil(units.target.size() / 4));
  for (std::size_t row = 0; row < units.target.size(); ++row) {
    if (sides[row] == Census::kLeftOut || units.target[row] == 0) continue;
    std::uint32_t& first = buckets_[units.target[row] & (buckets_.size() - 1)];
    watchers_.push_back(
        {Uid{units.target[row]}, TypeId{units.type[row]}, {units.x[row], units.y[row]}, first});
    first = static_cast<std::uint32_t>(watchers_.size() - 1);
  }
}

std::int32_t Lookouts::furthest_subcm(const Scenario& scenario, const Sight& sight,
                                      std::int32_t radius_subcm) {
  std::int32_t furthest = 0;
  for (std::int32_t type = 0; type < std::ssize(scenario.types); ++type) {
    furthest = std::max({furthest, best_sight_subcm(scenario.types[type], sight),
                         reach_beyond_sight_subcm(scenario, sight, TypeId{type})});
  }
  return furthest + radius_subcm;
}

Vec2 Lookouts::nearest_in(const Census::Cell& cell, Vec2 point) const {
  Vec2 nearest;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const Census::Member& member : friends_.members(cell)) {
    const std::int64_t distance_squared = length_squared(member.position - point);
    nearest = distance_squared < least ? member.position : nearest;
    least = std::min(least, distance_squared);
  }
  return nearest;
}

bool Lookouts::cell_sees(const Census::Cell& cell, const Mark& mark) {
  const UnitType& type = scenario_.types[cell.side];
  if (last_wall_ != nullptr && sight_.surely_hides(*last_wall_, type, cell.box, mark)) return false;
  const Sight::Look first = sight_.look(type, nearest_in(cell, mark.position), mark);
  if (first.wall == nullptr) return first.sees;
  last_wall_ = first.wall;
  if (Sight::lies_between(*first.wall, cell.box, mark)) return false;
  const Barrier* suspect = first.wall;
  return std::ranges::any_of(friends_.members(cell), [&](const Census::Member& member) {
    const Sight::Look look = sight_.look(type, member.position, mark, suspect);
    if (look.wall != nullptr) suspect = look.wall;
    return look.sees;
  });
}

Lookouts::Square& Lookouts::square_at(Vec2 position) {
  const Vec2 centre =
      Census::whole_cells_over({position, position}).min + Vec2{kHalfSquareSubcm, kHalfSquareSubcm};
  const auto column = static_cast<std::uint32_t>(position.x >> Census::kCellShift);
  const auto row = static_cast<std::uint32_t>(position.y >> Census::kCellShift);
  const std::uint32_t hash = (column * 0x9e37'79b1U + row * 0x85eb'ca6bU) >> 16U;
  Square& place = squares_[hash & (squares_.size() - 1)];
  if (place.centre != centre) place = {centre};
  return place;
}

// A wall that misses this eye cannot lie between the mark and its whole cell, so the cell sees.
bool Lookouts::is_in_plain_view(const Square& place, const Mark& mark) {
  if (!place.eye) return false;
  const Eye& eye = *place.eye;
  const auto is_in_the_way = [&](const Barrier* wall) {
    return segment_crosses(wall->shape.bounds(), eye.position, mark.position) &&
           wall->shape.meets(eye.position, mark.position, 0);
  };
  return length_squared(mark.position - eye.position) <=
             square(eye.range_subcm + mark.radius_subcm) &&
         std::none_of(eye.walls.begin(), eye.walls.begin() + eye.wall_count, is_in_the_way);
}

// On a map the ground hides things too, and only the nearest of a cell looks over it.
void Lookouts::choose_eye(Square& place, const Mark& mark) {
  if (std::exchange(place.has_sought_eye, true) || !sight_.terrain().tiles.empty()) return;
  const Vec2 position = nearest_in(*place.witness, mark.position);
  sight_.list_walls_along(position, place.centre, kHalfSquareSubcm, walls_);
  if (walls_.size() > Eye::kMaxWalls) return;
  Eye eye{position, Sight::range_of_sight_subcm(scenario_.types[place.witness->side]),
          static_cast<std::int32_t>(walls_.size())};
  std::ranges::copy(walls_, eye.walls.begin());
  place.eye = eye;
}

const Census::Cell* Lookouts::find_witness(const Square& place, const Mark& mark) {
  const Census::Cell* witness = nullptr;
  const auto misses = [&](const Census::Cell& cell) {
    if (cell_sees(cell, mark)) witness = &cell;
    return witness == nullptr;
  };
  const bool is_doubtful = mark.radius_subcm <= place.missed_radius_subcm;
  for (std::size_t index = 0; index < types_.size() && witness == nullptr; ++index) {
    const std::uint16_t type = types_[index];
    const std::int32_t reach = best_sight_subcm(scenario_.types[type], sight_) + mark.radius_subcm;
    if (!is_doubtful) {
      friends_.search({&type, 1}, mark.position, reach, near_, misses);
    } else if (index >= kTypesNoted || (place.types_too_far >> index & 1U) == 0) {
      // All will likely have to look, so their order does not matter.
      friends_.for_each_cell_over(
          type, Rect::around(mark.position, reach), [&](const Census::Cell& cell) {
            if (witness == nullptr && comes_within(cell, mark.position, reach)) misses(cell);
          });
    }
  }
  return witness;
}

void Lookouts::note_miss(Square& place, std::int32_t radius_subcm) {
  if (radius_subcm <= place.missed_radius_subcm) return;
  place.missed_radius_subcm = radius_subcm;
  place.types_too_far = 0;
  for (std::size_t index = 0; index < std::min(types_.size(), kTypesNoted); ++index) {
    const std::uint16_t type = types_[index];
    const std::int32_t reach =
        best_sight_subcm(scenario_.types[type], sight_) + radius_subcm + kHalfDiagonalSubcm;
    bool is_near = false;
    friends_.for_each_cell_over(type, Rect::around(place.centre, reach),
                                [&](const Census::Cell& cell) {
                                  is_near = is_near || comes_within(cell, place.centre, reach);
                                });
    if (!is_near) place.types_too_far |= std::uint64_t{1} << index;
  }
}

bool Lookouts::see(const Mark& mark) {
  Square& place = square_at(mark.position);
  if (is_in_plain_view(place, mark)) return true;
  if (place.witness != nullptr && cell_sees(*place.witness, mark)) {
    choose_eye(place, mark);
    return true;
  }
  const Census::Cell* const witness = find_witness(place, mark);
  if (witness == nullptr) {
    note_miss(place, mark.radius_subcm);
    return false;
  }
  place.witness = witness;
  return true;
}

bool Lookouts::see_unit(Uid uid, TypeId type, Vec2 position) {
  const Mark mark = sight_.mark_of(scenario_.type(type), position);
  if (see(mark)) return true;
  for (std::uint32_t index = buckets_[raw(uid) & (buckets_.size() - 1)]; index != 0;
       index = watchers_[index].next) {
    const Watcher& watcher = watchers_[index];
    if (watcher.target == uid && sees_its_target(watcher, mark)) return true;
  }
  return false;
}

bool Lookouts::sees_its_target(const Watcher& watcher, const Mark& mark) const {
  const UnitType& type = scenario_.type(watcher.type);
  if (sight_.sees(type, watcher.position, mark)) return true;
  const std::int32_t reach = reach_beyond_sight_subcm_[raw(watcher.type)];
  return reach > 0 &&
         length_squared(mark.position - watcher.position) <= square(reach + mark.radius_subcm) &&
         sight_.has_line_of_sight(type, watcher.position, mark);
}

}  // namespace phalanx::sim
