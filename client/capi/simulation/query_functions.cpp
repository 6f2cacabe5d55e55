#include <algorithm>
#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/core/orders.h"
#include "client/capi/simulation/worlds.h"

// Queries are in integers, so that a bot that uses them acts alike on every machine.
namespace phalanx::capi {
namespace {

// From the point to the body's outline; below 0 inside.
std::int32_t gap_subcm(const sim::UnitType& type, sim::Vec2 centre, sim::Vec2 facing,
                       sim::Vec2 point) {
  const sim::Vec2 offset = point - centre;
  const std::int32_t along_axis = std::clamp(sim::extent_along(offset, facing),
                                             -type.half_length_subcm, type.half_length_subcm);
  return sim::length(offset - sim::along(facing, along_axis)) - type.radius_subcm;
}

std::vector<std::int32_t> uids_near(AnyWorld& world, sim::Vec2 point, std::int32_t reach_subcm) {
  const sim::Scenario& scenario = world.scene().scenario();
  const phalanx_units units = world.scene().units();
  std::int32_t widest_subcm = 0;
  for (const sim::UnitType& type : scenario.types) {
    widest_subcm = std::max(widest_subcm, type.bound_subcm());
  }
  const sim::Rect around = sim::Rect::around(point, reach_subcm + widest_subcm);
  const sim::Rect area{sim::bounds::kWorld.nearest_to(around.min),
                       sim::bounds::kWorld.nearest_to(around.max)};

  std::vector<std::pair<std::int32_t, std::int32_t>> gaps_and_uids;
  for (const sim::Slot slot : world.units_in(area)) {
    const std::size_t row = raw(slot);
    const std::int32_t gap =
        gap_subcm(scenario.types[units.type[row]], {units.x_subcm[row], units.y_subcm[row]},
                  {units.facing_x[row], units.facing_y[row]}, point);
    if (gap <= reach_subcm) gaps_and_uids.emplace_back(gap, units.uid[row]);
  }
  std::ranges::sort(gaps_and_uids);
  std::vector<std::int32_t> uids;
  uids.reserve(gaps_and_uids.size());
  for (const auto& [gap, uid] : gaps_and_uids) uids.push_back(uid);
  return uids;
}

std::vector<std::int32_t> uids_in(AnyWorld& world, const AreaSubcm& area) {
  const phalanx_units units = world.scene().units();
  std::vector<std::int32_t> uids;
  for (const sim::Slot slot :
       world.units_in({{area.min_x, area.min_y}, {area.max_x, area.max_y}})) {
    uids.push_back(units.uid[raw(slot)]);
  }
  return uids;
}

void hand_over(const std::vector<std::int32_t>& found, int32_t* uids, uint32_t capacity,
               uint32_t& count) {
  if (capacity > 0 && uids == nullptr) fail_on_null("uids");
  count = count_of(found);
  std::copy_n(found.begin(), std::min(count, capacity), uids);
}

}  // namespace

extern "C" {

PHALANX_API phalanx_error phalanx_world_query_area(phalanx_world* world, const phalanx_area* area,
                                                   int32_t* uids, uint32_t capacity,
                                                   uint32_t* count) {
  return guarded([&] {
    uint32_t& total = cleared(count, "count");
    const Use<AnyWorld> used(world);
    hand_over(uids_in(*used, read_area(required(area, "area"))), uids, capacity, total);
  });
}

PHALANX_API phalanx_error phalanx_world_query_point(phalanx_world* world, double x_cm, double y_cm,
                                                    double reach_cm, int32_t* uids,
                                                    uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    uint32_t& total = cleared(count, "count");
    const Use<AnyWorld> used(world);
    const sim::Vec2 point{read_subcm(x_cm, "x_cm"), read_subcm(y_cm, "y_cm")};
    if (reach_cm < 0) throw Failure(PHALANX_ERROR_ARGUMENT, "reach_cm must not be below 0");
    hand_over(uids_near(*used, point, read_subcm(reach_cm, "reach_cm")), uids, capacity, total);
  });
}

}  // extern "C"
}  // namespace phalanx::capi
