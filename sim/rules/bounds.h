#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "sim/math/fixed.h"

// The limits that rule out overflow in the simulation. They hold for every source of a scenario,
// an order or a snapshot: file, wire or replay.
namespace phalanx::sim {

// Both ends are inside.
struct Range {
  std::int32_t min = 0;
  std::int32_t max = 0;

  constexpr bool contains(std::int64_t value) const { return value >= min && value <= max; }
  constexpr std::int32_t nearest_to(std::int64_t value) const {
    return value < min ? min : static_cast<std::int32_t>(value > max ? max : value);
  }
  friend constexpr bool operator==(Range, Range) = default;
};

// The newest version of the rules. A scenario may select any from 1 up to it.
inline constexpr std::int32_t kRulesVersion = 2;

namespace bounds {

constexpr std::int32_t cm(std::int32_t length_cm) { return length_cm * kSubcmPerCm; }

constexpr Range index_below(std::size_t count) { return {0, static_cast<std::int32_t>(count) - 1}; }

inline constexpr std::int32_t kMaxUnits = 2'000'000;  // alive at once, as are the next three
inline constexpr std::int32_t kMaxProjectiles = 1'000'000;
inline constexpr std::int32_t kMaxRegiments = 65'536;
inline constexpr std::int32_t kMaxObstacles = 65'536;
inline constexpr std::int32_t kMaxTeams = 32;
inline constexpr std::int32_t kMaxTypes = 256;
inline constexpr std::int32_t kMaxDamageTypes = 16;
inline constexpr std::int32_t kMaxTerrainPatches = 4'096;
inline constexpr std::int32_t kMaxSpawners = 4'096;
inline constexpr std::int32_t kMaxScriptedOrders = 65'536;
inline constexpr std::int32_t kMaxExtensions = 32;
inline constexpr std::int32_t kMaxExtensionSettings = 256;
inline constexpr std::int32_t kMaxNameBytes = 128;

inline constexpr std::int64_t kMaxCellsPerBody = 65'536;
inline constexpr std::int64_t kMaxCellsOfAllBodies = 8'000'000;
// Overlapping pairs at the start of a match; 5,000 bodies on one point are 12.5 million.
inline constexpr std::int64_t kMaxStackedPairs = 60'000'000;

inline constexpr std::int32_t kMaxOrdersPerTick = 65'536;
inline constexpr std::int32_t kMaxUidsPerOrder = 262'144;
inline constexpr std::int32_t kMaxCustomArguments = 16;
inline constexpr std::int32_t kMaxQueuedOrdersPerUnit = 32;
inline constexpr std::int32_t kMaxQueuedOrders = 8'000'000;  // one for each unit that it addresses

inline constexpr Range kAny{std::numeric_limits<std::int32_t>::min(),
                            std::numeric_limits<std::int32_t>::max()};
inline constexpr Range kFlag{0, 1};
inline constexpr Range kId{1, kAny.max};
inline constexpr Range kIdOrNone{0, kAny.max};

inline constexpr Range kTickRateHz{1, 240};
inline constexpr Range kTick{0, 1 << 30};
inline constexpr Range kDurationTicks{0, 1 << 28};
inline constexpr Range kPeriodTicks{1, 1 << 28};

inline constexpr Range kCellSizeCm{1, 65'536};
inline constexpr Range kBlockCells{4, 64};  // and a power of two
inline constexpr Range kSubsteps{1, 16};
inline constexpr Range kRelaxationSixteenths{1, 7};
inline constexpr Range kStaggerTicks{1, 256};
inline constexpr Range kNavigationCellCm{10, 6'400};
inline constexpr Range kNavigationCells{1'024, 4'194'304};
inline constexpr Range kNavigationWorkCells{1'024, 4'194'304};

inline constexpr Range kPositionSubcm{-(1 << 29), 1 << 29};
inline constexpr Rect kWorld{{kPositionSubcm.min, kPositionSubcm.min},
                             {kPositionSubcm.max, kPositionSubcm.max}};
inline constexpr Range kAngleQ16{0, kFullTurnQ16 - 1};
inline constexpr Range kLayers{0, 0xffff};
inline constexpr Range kShareMilli{0, kMilli};

inline constexpr Range kRadiusSubcm{cm(1), cm(5'000)};
inline constexpr Range kHalfLengthSubcm{0, cm(5'000)};
inline constexpr std::int32_t kMaxHalfLengthRadii = 16;
inline constexpr Range kMassMilli{1, 1'000'000 * kMilli};
inline constexpr Range kSpeedSubcmPerTick{0, cm(1'000)};
inline constexpr Range kAccelerationSubcmPerTick2{0, cm(1'000)};
inline constexpr Range kTurnQ16PerTick{1, kFullTurnQ16 / 2};
inline constexpr Range kHealthMilli{1, 1'000'000 * kMilli};
inline constexpr Range kReachSubcm{0, cm(200'000)};  // sight and weapon range
inline constexpr Range kCost{0, 1'000'000'000};

inline constexpr Range kDamageMilli{0, kHealthMilli.max};
inline constexpr Range kMultiplierMilli{kMilli, 100 * kMilli};
inline constexpr Range kAreaSubcm{0, cm(10'000)};  // blast radius, beam half width and scatter
inline constexpr Range kProjectileSpeedSubcmPerTick{cm(1), cm(20'000)};

inline constexpr Range kRegimentSide{1, kMaxUnits};
inline constexpr Range kSpacingSubcm{0, cm(100'000)};  // and jitter
inline constexpr Range kSpawnCount{1, 100'000};
inline constexpr Range kWaves{1, 1'000'000};

inline constexpr Range kExtentSubcm{1, cm(1'000'000)};  // a shape's radius or half size
inline constexpr Range kHeightSubcm{0, cm(100'000)};
inline constexpr Range kTerrainCostMilli{kMilli, 16 * kMilli};

inline constexpr std::int32_t kMaxGrounds = 64;
inline constexpr std::int32_t kMaxAreas = 4'096;
inline constexpr std::int32_t kMaxShapePoints = 1'024;
inline constexpr std::int32_t kMaxPlacesInRegiment = 8'192;
inline constexpr std::int32_t kMaxPointsOfAllShapes = 262'144;
inline constexpr std::int32_t kMaxLayers = 16;
inline constexpr Range kShapePointSubcm{-kExtentSubcm.max, kExtentSubcm.max};  // from its at_subcm
inline constexpr Range kMapSideTiles{1, 4'096};
inline constexpr Range kHeightsSidePixels{0, 8'192};
inline constexpr std::int32_t kMaxMapTiles = kMapSideTiles.max * kMapSideTiles.max;
inline constexpr std::int32_t kMaxHeightsPixels = kHeightsSidePixels.max * kHeightsSidePixels.max;
inline constexpr Range kTileCm{25, 6'400};
inline constexpr Range kGroundCostMilli{kMilli / 4, 16 * kMilli};
inline constexpr Range kElevationSubcm{-cm(500'000), cm(500'000)};
inline constexpr Range kSlopeQ16{0, 89 * kFullTurnQ16 / 360 + 1};
inline constexpr Range kFactorMilli{0, 100 * kMilli};
inline constexpr Range kArcQ16{0, kFullTurnQ16};
inline constexpr Range kFrontageSubcm{0, cm(1'000'000)};
inline constexpr Range kCooldownRemainderQ16{-61'440, 32'768};  // at most 16 blows a tick

inline constexpr std::int32_t kMaxWeapons = 8;  // of one type
inline constexpr std::int32_t kMaxResources = 16;
inline constexpr std::int32_t kMaxStatuses = 64;
inline constexpr std::int32_t kMaxAbilities = 128;
inline constexpr std::int32_t kMaxUpgrades = 64;
inline constexpr std::int32_t kMaxQueueEntries = 32;  // of one building
inline constexpr std::int32_t kMaxEntriesOfAllQueues = 262'144;
inline constexpr std::int32_t kMaxObjectives = 256;
inline constexpr std::int32_t kMaxMessagesPerTick = 1'024;
inline constexpr std::int32_t kMaxTextBytes = 512;  // of a message, an objective or a reason
inline constexpr std::int32_t kMaxScriptFiles = 256;
inline constexpr std::int32_t kMaxScriptBytes = 4 << 20;  // of all of them
inline constexpr Range kAmmunition{0, 1'000'000};
inline constexpr Range kStacks{1, 100};
inline constexpr Range kSpeedFactorMilli{0, 4 * kMilli};
inline constexpr Range kHealthChangeMilli{-kHealthMilli.max, kHealthMilli.max};
inline constexpr Range kStockMilli{0, 2'000'000 * kMilli};
inline constexpr Range kIncomeMilli{-1'000'000 * kMilli, 1'000'000 * kMilli};
inline constexpr Range kMoraleMilli{0, 100'000 * kMilli};
inline constexpr Range kMoraleChangeMilli{-kMoraleMilli.max, kMoraleMilli.max};
inline constexpr Range kSquadSize{1, 10'000};

}  // namespace bounds
}  // namespace phalanx::sim
