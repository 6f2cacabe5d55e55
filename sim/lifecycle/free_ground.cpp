#include "sim/lifecycle/free_ground.h"

#include <algorithm>
#include <cassert>
#include <vector>

#include "sim/physics/body_rules.h"
#include "sim/rules/footprint.h"

namespace phalanx::sim {
namespace {

// A spawn's budget, in bodies and cells looked at. Trying a place counts as a few more.
constexpr std::int64_t kWorkPerSpawn = 16'384;
constexpr std::int64_t kWorkPerUnit = 256;
constexpr std::int64_t kWorkPerPlace = 8;
// After so many taken places in a row, the search skips one more each time. So crossing a crowd
// costs the root of its number.
constexpr std::int64_t kMissesPerSkip = 4;

// The places of a square lattice, ring by ring from the origin.
Vec2 place_on_spiral(std::int64_t number) {
  if (number == 0) return {};
  const std::int64_t ring = (square_root(number) + 1) / 2;
  const std::int64_t in_ring = number - square(2 * ring - 1);
  Vec2 place{static_cast<std::int32_t>(ring),
             static_cast<std::int32_t>(in_ring % (2 * ring) - ring + 1)};
  for (std::int64_t side = in_ring / (2 * ring); side > 0; --side) place = left_of(place);
  return place;
}

template <class Visit>
void for_each_cell_key(const Rect& cells, const Visit& visit) {
  for (Vec2 cell = cells.min; cell.y <= cells.max.y; ++cell.y) {
    for (cell.x = cells.min.x; cell.x <= cells.max.x; ++cell.x)
      visit(std::uint64_t{static_cast<std::uint32_t>(cell.y)} << 32 |
            static_cast<std::uint32_t>(cell.x));
  }
}

}  // namespace

void FreeGround::make_room(SlotRange newcomers, Vec2 centre) {
  assert(newcomers.size() > 0);
  const UnitType& type = type_of(*newcomers.begin());
  work_left_ = kWorkPerSpawn + kWorkPerUnit * static_cast<std::int64_t>(newcomers.size());
  std::vector<Slot> displaced;
  for (const Slot unit : newcomers) {
    if (type.immovable || (work_left_ > 0 && has_room(unit))) {
      take_place(unit);
    } else {
      displaced.push_back(unit);
    }
  }
  const bool centre_is_open = !meets_wall(centre, centre, 0, type.layers);
  for (const Slot unit : displaced) {
    const Vec2 in_block = units_.position[unit];
    if (!move_outward(unit, centre, centre_is_open)) {
      units_.position.set(unit, in_block);
      if (centre_is_open && stands_in_wall(unit)) units_.position.set(unit, centre);
    }
    take_place(unit);
  }
}

bool FreeGround::meets_wall(Vec2 from, Vec2 to, std::int32_t radius_subcm,
                            std::int32_t layers) const {
  return obstacles_.blocks_walk(from, to, radius_subcm, layers) ||
         tiles_.any_meets(from, to, radius_subcm, layers,
                          [](const Rect& /*tile*/) { return true; });
}

// Touching is not standing in.
bool FreeGround::stands_in_wall(Slot unit) const {
  const Segment shaft = shaft_of(scenario_, units_, unit);
  return meets_wall(shaft.from, shaft.to, type_of(unit).radius_subcm - 1, type_of(unit).layers);
}

// It looks at every body near, so the work does not depend on their order.
bool FreeGround::has_room(Slot unit) {
  const UnitType& type = type_of(unit);
  const Rect area = Rect::around(units_.position[unit], type.bound_subcm());
  bool is_taken = false;
  const auto look_at = [&](Slot other) {
    --work_left_;
    is_taken = is_taken || ((type_of(other).layers & type.layers) != 0 &&
                            within_gap(scenario_, units_, unit, other, -1));
  };
  work_left_ -= kWorkPerPlace;
  grid_.for_each_unit_near(area, units_, look_at);
  for_each_cell_key(grid_.cells_over(area), [&](std::uint64_t key) {
    --work_left_;
    const auto cell = newcomers_.find(key);
    if (cell != newcomers_.end()) std::ranges::for_each(cell->second, look_at);
  });
  return !is_taken && !stands_in_wall(unit);
}

// Leaves the unit wherever it tried last.
bool FreeGround::move_outward(Slot unit, Vec2 centre, bool must_see_centre) {
  const UnitType& type = type_of(unit);
  const std::int64_t spacing = spawn_spacing_subcm(type);
  std::int64_t& tried = places_tried_[{units_.type_of(unit), centre.x, centre.y}];
  for (std::int64_t misses = 0; work_left_ > 0; ++misses) {
    const Vec2 place = place_on_spiral(tried);
    tried += 1 + misses / kMissesPerSkip;
    const Vec2 at{bounds::kPositionSubcm.nearest_to(centre.x + place.x * spacing),
                  bounds::kPositionSubcm.nearest_to(centre.y + place.y * spacing)};
    units_.position.set(unit, at);
    if (has_room(unit) && !(must_see_centre && meets_wall(centre, at, 0, type.layers))) return true;
  }
  return false;
}

void FreeGround::take_place(Slot unit) {
  for_each_cell_key(
      grid_.cells_over(Rect::around(units_.position[unit], type_of(unit).bound_subcm())),
      [&](std::uint64_t key) { newcomers_[key].push_back(unit); });
}

}  // namespace phalanx::sim
