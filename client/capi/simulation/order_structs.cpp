#include "client/capi/simulation/order_structs.h"

#include "client/capi/core/boundary.h"
#include "sim/math/fixed.h"

namespace phalanx::capi {

phalanx_order c_order_of(const sim::TeamOrder& given, sim::Tick tick) {
  const auto cm = [](std::int32_t subcm) { return static_cast<double>(subcm) / sim::kSubcmPerCm; };
  const sim::Order& order = given.order;
  const sim::Rect& area = order.units.rectangle_subcm;
  const int flags = (order.queued ? PHALANX_ORDER_FLAG_QUEUED : 0) |
                    (order.pathfind ? 0 : PHALANX_ORDER_FLAG_STRAIGHT) |
                    (order.facing_q16 ? PHALANX_ORDER_FLAG_FACING : 0);
  return {.struct_size = sizeof(phalanx_order),
          .kind = raw(order.kind),
          .team = raw(given.team),
          .flags = static_cast<std::uint32_t>(flags),
          .select = raw(order.units.kind),
          .regiment = raw(order.units.regiment),
          .uids = reinterpret_cast<const std::int32_t*>(order.units.uids.data()),
          .area = {cm(area.min.x), cm(area.min.y), cm(area.max.x), cm(area.max.y)},
          .uid_count = count_of(order.units.uids),
          .target = raw(order.target),
          .x_cm = cm(order.to_subcm.x),
          .y_cm = cm(order.to_subcm.y),
          .facing_deg = order.facing_q16.value_or(0) * 360.0 / sim::kFullTurnQ16,
          .spacing_cm = cm(order.spacing_subcm),
          .formation = raw(order.formation),
          .obstacle = raw(order.obstacle),
          .type = raw(order.type),
          .count = order.count,
          .name = order.custom_name.c_str(),
          .arguments = order.custom_arguments.data(),
          .argument_count = count_of(order.custom_arguments),
          .wanted_tick = static_cast<std::uint32_t>(tick),
          .frontage_cm = cm(order.frontage_subcm),
          .walk = order.walk,
          .target_regiment = raw(order.target_regiment),
          .stance = raw(order.stance)};
}

}  // namespace phalanx::capi
