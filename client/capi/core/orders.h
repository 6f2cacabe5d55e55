#pragma once

#include <cstdint>
#include <vector>

#include "client/capi/include/phalanx.h"

namespace phalanx::capi {

// The simulation's bounds, which the thin library cannot include. The full one asserts them.
inline constexpr std::int32_t kWorldEdgeSubcm = 1 << 29;
inline constexpr std::int32_t kMostUidsInOrder = 262'144;
inline constexpr std::int32_t kMostOrderArguments = 16;
inline constexpr std::int32_t kMostOrderNameBytes = 128;
inline constexpr std::int32_t kMostTeams = 32;

struct AreaSubcm {
  std::int32_t min_x = 0;
  std::int32_t min_y = 0;
  std::int32_t max_x = 0;
  std::int32_t max_y = 0;
};

// Refuses a length beyond the world's edge.
std::int32_t read_subcm(double length_cm, const char* name);
// Takes any two opposite corners, and cuts the area to the world.
AreaSubcm read_area(const phalanx_area& area);

// As an Order of order.fbs, for a daemon and an offline world alike. The rules have yet to check
// it.
std::vector<std::uint8_t> encode_order(const phalanx_order& order);

}  // namespace phalanx::capi
