#pragma once

#include <array>

#include "sim/rules/fields/field.h"
#include "sim/rules/scenario.h"

namespace phalanx::sim::fields {

namespace shape_term {
inline constexpr std::uint32_t kAt = 1U << 0;
inline constexpr std::uint32_t kRadius = 1U << 1;
inline constexpr std::uint32_t kSize = 1U << 2;
inline constexpr std::uint32_t kPoints = 1U << 3;
inline constexpr std::uint32_t kThickness = 1U << 4;
}  // namespace shape_term

// In the order of ShapeKind.
inline constexpr auto kShapeTerms = std::to_array<Terms>({
    {shape_term::kAt | shape_term::kRadius, 0},
    {shape_term::kAt | shape_term::kSize, 0},
    {shape_term::kPoints, shape_term::kAt},
    {shape_term::kPoints, shape_term::kAt | shape_term::kThickness},
});

template <>
inline constexpr auto kFields<Shape> = std::tuple{
    field(&Shape::kind, "shape").read_apart(),
    position(&Shape::at_subcm, "at_cm").term(shape_term::kAt),
    field(&Shape::radius_subcm, "radius_cm", kCm, bounds::kExtentSubcm).term(shape_term::kRadius),
    field(&Shape::half_size_subcm, "size_cm", kFullWidthCm, bounds::kExtentSubcm)
        .term(shape_term::kSize),
    heading(&Shape::angle_q16, "angle_deg"),
    field(&Shape::points_subcm, "points_cm", kCm, bounds::kShapePointSubcm)
        .at_most(bounds::kMaxShapePoints)
        .term(shape_term::kPoints)
        .since(2),
    field(&Shape::radius_subcm, "thickness_cm", kFullWidthCm, bounds::kExtentSubcm, 100)
        .term(shape_term::kThickness)
        .since(2)
        .second_key(),
};

template <>
inline constexpr auto kFields<Obstacle> = std::tuple{
    field(&Obstacle::name, "name"),
    field(&Obstacle::shape, ""),
    layer_set(&Obstacle::layers, "layers"),
    field(&Obstacle::height_subcm, "height_cm", kCm, bounds::kHeightSubcm),
    field(&Obstacle::blocks_missiles, "blocks_missiles"),
    field(&Obstacle::blocks_sight, "blocks_sight"),
    field(&Obstacle::open, "open"),
    field(&Obstacle::present, "present"),
    field(&Obstacle::health_milli, "health", kThousandths, bounds::kDamageMilli),
    field(&Obstacle::owner, "owner"),
    field(&Obstacle::cost, "cost", kPlain, bounds::kCost),
    amounts(&Obstacle::price_milli, "price"),
    field(&Obstacle::build_ticks, "build_s", kSeconds, bounds::kDurationTicks).since(2),
};

template <>
inline constexpr auto kFields<TerrainPatch> = std::tuple{
    field(&TerrainPatch::name, "name"),
    field(&TerrainPatch::shape, ""),
    layer_set(&TerrainPatch::layers, "layers"),
    field(&TerrainPatch::cost_milli, "cost", kThousandths, bounds::kTerrainCostMilli, 2),
    field(&TerrainPatch::status, "status").since(2),
};

template <>
inline constexpr auto kFields<NamedArea> = std::tuple{
    field(&NamedArea::name, ""),
    field(&NamedArea::area_subcm, ""),
};

template <>
inline constexpr auto kFields<Ground> = std::tuple{
    field(&Ground::name, ""),
    field(&Ground::cost_milli, "cost", kThousandths, {0, bounds::kGroundCostMilli.max})
        .at_most(bounds::kMaxLayers)
        .read_apart(),
    layer_set(&Ground::blocked_layers, "blocks").read_apart(),
    field(&Ground::height_subcm, "height_cm", kCm, bounds::kHeightSubcm),
    field(&Ground::concealment_subcm, "conceals_beyond_cm", kCm, bounds::kReachSubcm),
    field(&Ground::cover_milli, "cover", kThousandths, bounds::kShareMilli),
    field(&Ground::status, "status"),
};

template <>
inline constexpr auto kFields<Heights> = std::tuple{
    field(&Heights::size_x, "heights", kPlain, bounds::kHeightsSidePixels).derived(),
    field(&Heights::size_y, "heights", kPlain, bounds::kHeightsSidePixels).derived(),
    field(&Heights::levels, "heights").at_most(bounds::kMaxHeightsPixels).read_apart(),
    field(&Heights::lowest_subcm, "height_range_cm", kCm, bounds::kElevationSubcm).of_pair(0),
    field(&Heights::highest_subcm, "height_range_cm", kCm, bounds::kElevationSubcm).of_pair(1),
};

template <>
inline constexpr auto kFields<Map> = std::tuple{
    position(&Map::origin_subcm, "origin_cm"),
    field(&Map::tile_cm, "tile_cm", kPlain, bounds::kTileCm),
    field(&Map::size_x, "tiles", kPlain, bounds::kMapSideTiles).derived(),
    field(&Map::size_y, "tiles", kPlain, bounds::kMapSideTiles).derived(),
    field(&Map::grounds, "legend").at_most(bounds::kMaxGrounds),
    field(&Map::tiles, "tiles").at_most(bounds::kMaxMapTiles).read_apart(),
    field(&Map::heights, ""),
    field(&Map::max_slope_q16, "max_slope_deg", kDegrees, bounds::kSlopeQ16),
    field(&Map::climb_cost_milli, "climb_cost", kThousandths, bounds::kFactorMilli),
    field(&Map::range_per_height_milli, "range_per_height", kThousandths, bounds::kFactorMilli),
};

}  // namespace phalanx::sim::fields
