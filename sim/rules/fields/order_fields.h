#pragma once

#include "sim/rules/fields/field.h"
#include "sim/rules/order.h"

namespace phalanx::sim::fields {

// A regiment's own order has no selection, so the script derives and checks it.
template <class Member>
constexpr auto selection_field(Member member, std::string_view name) {
  return field(through(&Order::units, member), name).derived().checked_apart();
}

template <>
inline constexpr auto kFields<Order> = std::tuple{
    field(&Order::kind, "kind").read_apart(),
    selection_field(&Selection::kind, ""),
    selection_field(&Selection::regiment, "regiment"),
    selection_field(&Selection::uids, "uids"),
    selection_field(&Selection::rectangle_subcm, "area_cm").sparse(),
    field(&Order::queued, "queued").term(order_term::kQueued),
    field(&Order::pathfind, "pathfind").term(order_term::kPathfind),
    position(&Order::to_subcm, "to_cm").term(order_term::kTo),
    heading(&Order::facing_q16, "facing_deg").term(order_term::kFacing),
    field(&Order::target, "target", kPlain, bounds::kId).term(order_term::kTarget),
    field(&Order::obstacle, "obstacle", kPlain, bounds::kId).term(order_term::kObstacle),
    field(&Order::formation, "formation").term(order_term::kFormation),
    field(&Order::spacing_subcm, "spacing_cm", kCm, bounds::kSpacingSubcm)
        .term(order_term::kSpacing),
    field(&Order::type, "type").term(order_term::kType),
    field(&Order::count, "count", kPlain, bounds::kSpawnCount).term(order_term::kCount),
    field(&Order::custom_name, "name").term(order_term::kName).read_apart().sparse(),
    field(&Order::custom_arguments, "arguments")
        .at_most(bounds::kMaxCustomArguments)
        .term(order_term::kArguments),
    field(&Order::frontage_subcm, "frontage_cm", kCm, bounds::kFrontageSubcm)
        .term(order_term::kFrontage)
        .since(2),
    field(&Order::walk, "walk").term(order_term::kWalk).since(2),
    field(&Order::target_regiment, "target_regiment", kPlain, bounds::kId)
        .term(order_term::kTargetRegiment)
        .since(2),
    field(&Order::stance, "stance").term(order_term::kStance).since(2),
};

}  // namespace phalanx::sim::fields
