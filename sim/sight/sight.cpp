#include "sim/sight/sight.h"

#include <algorithm>

#include "sim/sight/wall_spines.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kManHeightSubcm = bounds::cm(180);
// A missile flies in straight steps, which pass a little under its parabola.
constexpr std::int32_t kLobMarginSubcm = bounds::cm(25);
// Where a line is this far under a wall's top, the exact place at which it crosses cannot matter.
constexpr std::int32_t kSurelyUnderSubcm = bounds::cm(50);
constexpr std::int32_t kMostGroundSamples = 1'024;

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

std::int32_t Trajectory::height_subcm_at(std::int32_t flown_subcm, std::int32_t whole_subcm) const {
  if (whole_subcm <= 0) return from_height_subcm;
  const std::int32_t arc = lobbed ? scale(flown_subcm, whole_subcm - flown_subcm, whole_subcm) : 0;
  return from_height_subcm + scale(to_height_subcm - from_height_subcm, flown_subcm, whole_subcm) +
         arc;
}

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

bool Sight::sees(const UnitType& type, Vec2 from, const Mark& mark) const {
  const std::int64_t distance_squared = length_squared(mark.position - from);
  const std::int32_t range = range_of_sight_subcm(type) + mark.radius_subcm;
  const bool in_range =
      distance_squared <= square(range) ||
      distance_squared <= square(range + high_ground_subcm(type, from, mark.position));
  return in_range && has_line_of_sight(type, from, mark);
}

bool Sight::has_line_of_sight(const UnitType& type, Vec2 from, const Mark& mark) const {
  const Screen screen{&Barrier::blocks_sight, type.layers, mark};
  const Ground* ground = terrain_->tiles.ground_at(mark.position);
  const bool may_hide = mark.layers == kAllLayers || !flies(mark.layers);
  if (ground != nullptr && ground->concealment_subcm > 0 && may_hide &&
      length_squared(mark.position - from) >
          square(ground->concealment_subcm + mark.radius_subcm)) {
    return false;
  }
  return is_clear({from, mark.position, raised(from, eye_height_subcm(type)),
                   raised(mark.position, mark.height_subcm)},
                  screen);
}

// A lob comes down on the middle of a body. A flat shot takes the chest, which shows over cover.
Trajectory Sight::shot_at(const UnitType& type, Vec2 from, const Mark& mark) const {
  const bool lobbed = type.weapon && type.weapon->delivery == Delivery::kBallistic;
  const std::int32_t aimed_subcm = lobbed ? mark.height_subcm / 2 : mark.height_subcm / 4 * 3;
  return {from, mark.position, raised(from, muzzle_height_subcm(type)),
          raised(mark.position, aimed_subcm), lobbed};
}

bool Sight::shot_arrives(const UnitType& type, Vec2 from, const Mark& mark) const {
  return is_clear(shot_at(type, from, mark), {&Barrier::blocks_missiles, type.layers, mark});
}

bool Sight::is_sheltered(Vec2 blast, const Mark& mark) const {
  const Trajectory way{blast, mark.position, raised(blast, kManHeightSubcm / 2),
                       raised(mark.position, mark.height_subcm / 2)};
  const Screen screen{&Barrier::blocks_missiles, mark.layers, mark};
  bool stopped = !screen.is_in_the_air() && where_ground_stops(way);
  obstacles_->for_each_along(way.from, way.to, 0, [&](const Barrier& barrier) {
    stopped = stopped || (screen.counts(barrier) && stops(barrier, way));
  });
  return stopped;
}

bool Sight::is_clear(const Trajectory& way, const Screen& screen) const {
  bool stopped = false;
  const auto test = [&](const Barrier& barrier) {
    stopped = stopped || (screen.counts(barrier) && stops(barrier, way));
  };
  if (!obstacles_->empty()) {
    // A spine runs through its pieces, and so would hide each of them.
    if (screen.mark.itself == ObstacleId{}) {
      const Spines& known = spines();
      known.tree.for_each_along(way.from, way.to, 0,
                                [&](std::uint32_t index) { test(known.lines[index]); });
    }
    if (!stopped) obstacles_->for_each_along(way.from, way.to, 0, test);
  }
  return !stopped && (screen.is_in_the_air() || !where_ground_stops(way));
}

// A trajectory is concave, so over a barrier it is lowest where it enters or leaves.
bool Sight::stops(const Barrier& barrier, const Trajectory& way) const {
  const PlacedShape& shape = barrier.shape;
  if (!shape.meets(way.from, way.to, 0)) return false;
  const bool is_flat = terrain_->tiles.elevation().is_flat();
  if (is_flat && !way.lobbed) {
    if (std::max(way.from_height_subcm, way.to_height_subcm) <= barrier.height_subcm) return true;
    if (std::min(way.from_height_subcm, way.to_height_subcm) > barrier.height_subcm) return false;
  }
  const std::int32_t whole = length(way.to - way.from);
  const auto clearance_at = [&](Vec2 point) {
    return way.height_subcm_at(std::min(whole, length(point - way.from)), whole) -
           (way.lobbed ? kLobMarginSubcm : 0) - terrain_->height_subcm_at(point) -
           barrier.height_subcm;
  };
  if (!way.lobbed) {
    const std::int64_t before = std::max(0, shape.offset_of(way.from).distance_subcm);
    const std::int64_t after = std::max(0, shape.offset_of(way.to).distance_subcm);
    const Vec2 about = way.from + scale(way.to - way.from, before, before + after + 1);
    if (clearance_at(about) < -kSurelyUnderSubcm) return true;
  }
  return clearance_at(shape.last_clear_point(way.from, way.to, 0).value_or(way.from)) <= 0 ||
         clearance_at(shape.last_clear_point(way.to, way.from, 0).value_or(way.to)) <= 0;
}

bool Sight::is_underground(Vec2 point, std::int32_t height_subcm) const {
  const Ground* ground = terrain_->tiles.ground_at(point);
  return ground != nullptr &&
         height_subcm < terrain_->height_subcm_at(point) + ground->height_subcm;
}

std::optional<Vec2> Sight::where_ground_stops(const Trajectory& way) const {
  const TileMap& tiles = terrain_->tiles;
  const bool any_tall = tiles.may_stand_tall(Rect::spanning(way.from, way.to));
  if (!any_tall && tiles.elevation().is_flat()) return std::nullopt;
  const std::int32_t whole = length(way.to - way.from);
  // Hills are smooth, but a wall of tiles may be crossed at a slant in well under a tile.
  const std::int32_t stride = any_tall ? tiles.tile_subcm() / 3 : 2 * tiles.tile_subcm();
  const std::int32_t samples = std::min(whole / stride + 1, kMostGroundSamples);
  for (std::int32_t sample = 1; sample < samples; ++sample) {
    const Vec2 point = way.from + scale(way.to - way.from, sample, samples);
    if (is_underground(point, way.height_subcm_at(scale(whole, sample, samples), whole)))
      return point;
  }
  return std::nullopt;
}

}  // namespace phalanx::sim
