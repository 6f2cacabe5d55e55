#include "sim/sight/sight.h"

#include <algorithm>
#include <array>

#include "sim/rules/weapon_use.h"
#include "sim/sight/wall_spines.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kManHeightSubcm = bounds::cm(180);
// Eyes and shooters take tiles to be this much wider, so that nothing slips between two corners.
constexpr std::int32_t kTileMarginSubcm = kSubcmPerCm;
// Where a line is this far under a wall's top, the exact place at which it crosses cannot matter.
constexpr std::int32_t kSurelyUnderSubcm = bounds::cm(50);
constexpr std::int32_t kBesideWallSubcm = bounds::cm(5);

}  // namespace

// Which barriers count against a line.
struct Sight::Screen {
  bool Barrier::*blocks;
  std::int32_t layers;
  const Mark& mark;

  bool counts(const Barrier& barrier) const {
    return barrier.*blocks && barrier.id != mark.itself &&
           stands_between(barrier, layers, mark.layers);
  }
  bool is_in_the_air() const {
    return flies(layers) || (mark.layers != kAllLayers && flies(mark.layers));
  }
};

Sight::Sight(std::shared_ptr<const Terrain> terrain, std::shared_ptr<const ObstacleMap> obstacles,
             bool bodies_have_height)
    : terrain_(std::move(terrain)),
      obstacles_(std::move(obstacles)),
      bodies_have_height_(bodies_have_height) {}

const Sight::Spines& Sight::spines() const {
  std::call_once(spines_once_, [&] {
    spines_.lines = spines_of(*obstacles_);
    std::vector<Rect> boxes;
    for (const Barrier& line : spines_.lines) boxes.push_back(line.shape.bounds());
    spines_.tree.build(boxes);
  });
  return spines_;
}

std::int32_t Sight::raised(Vec2 position, std::int32_t above_ground_subcm) const {
  return bodies_have_height_ ? terrain_->height_subcm_at(position) + above_ground_subcm : 0;
}

Mark Sight::mark_of(const UnitType& type, Vec2 position) const {
  return {position, type.bound_subcm(), body_height_subcm(type), type.layers};
}

Mark Sight::mark_at(Vec2 position, std::int32_t radius_subcm, ObstacleId itself) const {
  return {position, radius_subcm, kManHeightSubcm, kAllLayers, itself};
}

std::int32_t Sight::range_of_sight_subcm(const UnitType& type) {
  return std::max(type.sight_subcm,
                  type.weapon ? type.weapon->range_subcm + type.bound_subcm() : 0);
}

std::int32_t Sight::most_high_ground_subcm(const UnitType& type) const {
  const bool gains = !terrain_->tiles.elevation().is_flat() && shoots(type) && !flies(type.layers);
  return gains ? type.weapon->range_subcm / 2 : 0;
}

std::int32_t Sight::high_ground_subcm(const UnitType& type, Vec2 from, Vec2 mark) const {
  const std::int32_t most = most_high_ground_subcm(type);
  if (most == 0) return 0;
  const std::int64_t drop = terrain_->height_subcm_at(from) - terrain_->height_subcm_at(mark);
  return static_cast<std::int32_t>(
      std::clamp<std::int64_t>(drop * terrain_->range_per_height_milli / kMilli, 0, most));
}

bool Sight::is_near_enough(const UnitType& type, Vec2 from, const Mark& mark) const {
  const std::int64_t distance_squared = length_squared(mark.position - from);
  const std::int32_t range = range_of_sight_subcm(type) + mark.radius_subcm;
  return distance_squared <= square(range) ||
         distance_squared <= square(range + high_ground_subcm(type, from, mark.position));
}

bool Sight::is_concealed(Vec2 from, const Mark& mark) const {
  const Ground* ground = terrain_->tiles.ground_at(mark.position);
  return ground != nullptr && ground->concealment_subcm > 0 &&
         (mark.layers == kAllLayers || !flies(mark.layers)) &&
         length_squared(mark.position - from) >
             square(ground->concealment_subcm + mark.radius_subcm);
}

Trajectory Sight::gaze_at(const UnitType& type, Vec2 from, const Mark& mark) const {
  return {from, mark.position, raised(from, eye_height_subcm(type)),
          raised(mark.position, mark.height_subcm)};
}

bool Sight::sees(const UnitType& type, Vec2 from, const Mark& mark) const {
  return is_near_enough(type, from, mark) && has_line_of_sight(type, from, mark);
}

bool Sight::has_line_of_sight(const UnitType& type, Vec2 from, const Mark& mark) const {
  return !is_concealed(from, mark) &&
         is_clear(gaze_at(type, from, mark), {&Barrier::blocks_sight, type.layers, mark});
}

Sight::Look Sight::look(const UnitType& type, Vec2 from, const Mark& mark,
                        const Barrier* suspect) const {
  if (!is_near_enough(type, from, mark) || is_concealed(from, mark)) return {};
  const Trajectory way = gaze_at(type, from, mark);
  const Screen screen{&Barrier::blocks_sight, type.layers, mark};
  if (suspect != nullptr && screen.counts(*suspect) && stops(*suspect, way))
    return {.wall = suspect};
  if (const Barrier* wall = wall_across(way, screen)) return {.wall = wall};
  return {.sees = clears_ground(way, screen)};
}

// The shadow of a convex shape is convex, so the corners speak for the whole area.
bool Sight::lies_between(const Barrier& wall, const Rect& area, const Mark& mark) {
  const std::array<Vec2, 4> corners{
      area.min, area.max, {area.min.x, area.max.y}, {area.max.x, area.min.y}};
  return std::ranges::all_of(
      corners, [&](Vec2 corner) { return wall.shape.meets(corner, mark.position, 0); });
}

bool Sight::surely_hides(const Barrier& wall, const UnitType& type, const Rect& area,
                         const Mark& mark) const {
  const Screen screen{&Barrier::blocks_sight, type.layers, mark};
  return terrain_->tiles.elevation().is_flat() && mark.itself == ObstacleId{} &&
         screen.counts(wall) &&
         raised({}, std::max(eye_height_subcm(type), mark.height_subcm)) <= wall.height_subcm &&
         lies_between(wall, area, mark);
}

void Sight::list_walls_along(Vec2 from, Vec2 to, std::int32_t margin_subcm,
                             std::vector<const Barrier*>& walls) const {
  walls.clear();
  const auto add = [&](const Barrier& barrier) {
    if (barrier.blocks_sight) walls.push_back(&barrier);
  };
  const Spines& known = spines();
  known.tree.for_each_along(from, to, margin_subcm,
                            [&](std::uint32_t index) { add(known.lines[index]); });
  obstacles_->for_each_along(from, to, margin_subcm, add);
}

// A lob leaves at 45 degrees and comes down on the middle of a body. A flat shot takes the chest,
// which shows over cover.
Trajectory Sight::shot_at(const UnitType& type, const Weapon* weapon, Vec2 from,
                          const Mark& mark) const {
  const bool lobbed = weapon != nullptr && weapon->delivery == Delivery::kBallistic;
  const std::int32_t aimed_subcm = lobbed ? mark.height_subcm / 2 : mark.height_subcm / 4 * 3;
  return {from, mark.position, raised(from, muzzle_height_subcm(type, weapon)),
          raised(mark.position, aimed_subcm), lobbed ? length(mark.position - from) : 0};
}

bool Sight::shot_arrives(const UnitType& type, Vec2 from, const Mark& mark) const {
  return is_clear(shot_at(type, type.weapon ? &*type.weapon : nullptr, from, mark),
                  {&Barrier::blocks_missiles, type.layers, mark});
}

bool Sight::has_clear_shot(const UnitType& type, Vec2 from, const Mark& mark) const {
  return has_line_of_sight(type, from, mark) && shot_arrives(type, from, mark);
}

bool Sight::is_sheltered(Vec2 blast, const Mark& mark) const {
  const Trajectory way{blast, mark.position, raised(blast, kManHeightSubcm / 2),
                       raised(mark.position, mark.height_subcm / 2)};
  const Screen screen{&Barrier::blocks_missiles, mark.layers, mark};
  bool stopped = !screen.is_in_the_air() && where_ground_stops(terrain_->tiles, way, mark.layers);
  obstacles_->for_each_along(way.from, way.to, 0, [&](const Barrier& barrier) {
    stopped = stopped || (screen.counts(barrier) && stops(barrier, way));
  });
  return stopped;
}

const Barrier* Sight::wall_across(const Trajectory& way, const Screen& screen) const {
  const Barrier* wall = nullptr;
  if (obstacles_->empty()) return wall;
  const auto test = [&](const Barrier& barrier) {
    if (wall == nullptr && screen.counts(barrier) && stops(barrier, way)) wall = &barrier;
  };
  // A spine runs through its pieces, and so would hide each of them.
  if (screen.mark.itself == ObstacleId{}) {
    const Spines& known = spines();
    known.tree.for_each_along(way.from, way.to, 0,
                              [&](std::uint32_t index) { test(known.lines[index]); });
  }
  if (wall == nullptr) obstacles_->for_each_along(way.from, way.to, 0, test);
  return wall;
}

bool Sight::is_clear(const Trajectory& way, const Screen& screen) const {
  return wall_across(way, screen) == nullptr && clears_ground(way, screen);
}

bool Sight::clears_ground(const Trajectory& way, const Screen& screen) const {
  return screen.is_in_the_air() ||
         !where_ground_stops(terrain_->tiles, way, screen.layers, kTileMarginSubcm);
}

// A trajectory is concave, so over a barrier it is lowest where it enters or leaves.
bool Sight::stops(const Barrier& barrier, const Trajectory& way) const {
  const PlacedShape& shape = barrier.shape;
  if (!shape.meets(way.from, way.to, 0)) return false;
  const bool is_flat = terrain_->tiles.elevation().is_flat();
  if (is_flat && way.bulge_subcm == 0) {
    if (std::max(way.from_height_subcm, way.to_height_subcm) <= barrier.height_subcm) return true;
    if (std::min(way.from_height_subcm, way.to_height_subcm) > barrier.height_subcm) return false;
  }
  const std::int32_t whole = length(way.to - way.from) + 1;
  const auto clearance_at = [&](Vec2 point) {
    return way.height_subcm_at(std::min(whole, length(point - way.from)), whole) -
           terrain_->height_subcm_at(point) - barrier.height_subcm;
  };
  // A guess at the crossing, which is right for a straight wall and far quicker than the search.
  const std::int64_t before = std::max(0, shape.offset_of(way.from).distance_subcm);
  const std::int64_t after = std::max(0, shape.offset_of(way.to).distance_subcm);
  const Vec2 guess = way.from + scale(way.to - way.from, before, before + after + 1);
  if (clearance_at(guess) < -kSurelyUnderSubcm && shape.meets(guess, guess, kBesideWallSubcm))
    return true;
  return clearance_at(shape.last_clear_point(way.from, way.to, 0).value_or(way.from)) <= 0 ||
         clearance_at(shape.last_clear_point(way.to, way.from, 0).value_or(way.to)) <= 0;
}

}  // namespace phalanx::sim
