#include "client/capi/core/orders.h"

#include <phalanx_schema/order_generated.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "client/capi/core/boundary.h"

namespace phalanx::capi {
namespace {

// These cross by their numbers.
static_assert(static_cast<int>(fb::Stance::MAX) == PHALANX_STANCE_HOLD_FIRE);
static_assert(static_cast<int>(fb::Formation::MAX) == PHALANX_FORMATION_BOX);
static_assert(static_cast<int>(fb::SelectionKind::MAX) == PHALANX_SELECT_AREA);

constexpr double kWorldEdgeCm = double{kWorldEdgeSubcm} / PHALANX_SUBCM_PER_CM;

std::optional<std::int32_t> facing_q16_of(const phalanx_order& order) {
  constexpr int kFullTurn = 1 << 16;
  if ((order.flags & PHALANX_ORDER_FLAG_FACING) == 0) return std::nullopt;
  if (!std::isfinite(order.facing_deg)) {
    throw Failure(PHALANX_ERROR_ARGUMENT, "facing_deg must be a finite number");
  }
  const long turned = std::lround(std::fmod(order.facing_deg, 360) * kFullTurn / 360);
  return static_cast<std::int32_t>(turned) & (kFullTurn - 1);
}

std::optional<fb::WorldRect> selected_rectangle(const phalanx_order& order) {
  if (order.select < PHALANX_SELECT_AREA) return std::nullopt;
  constexpr phalanx_area kEverywhere{-kWorldEdgeCm, -kWorldEdgeCm, kWorldEdgeCm, kWorldEdgeCm};
  const AreaSubcm area = read_area(order.select == PHALANX_SELECT_ALL ? kEverywhere : order.area);
  return fb::WorldRect({area.min_x, area.min_y}, {area.max_x, area.max_y});
}

flatbuffers::Offset<flatbuffers::Vector<std::int32_t>> write_list(
    flatbuffers::FlatBufferBuilder& builder, std::span<const std::int32_t> numbers) {
  if (numbers.empty()) return {};
  return builder.CreateVector(numbers.data(), numbers.size());
}

}  // namespace

std::int32_t read_subcm(double length_cm, const char* name) {
  if (std::isnan(length_cm) || std::abs(length_cm) > kWorldEdgeCm) {
    throw Failure(PHALANX_ERROR_ARGUMENT,
                  std::string(name) + " must be a number within 2,097,152 cm of zero");
  }
  return static_cast<std::int32_t>(std::lround(length_cm * PHALANX_SUBCM_PER_CM));
}

AreaSubcm read_area(const phalanx_area& area) {
  const auto edge = [](double cm) {
    return read_subcm(std::clamp(cm, -kWorldEdgeCm, kWorldEdgeCm), "each edge of the area");
  };
  const auto [min_x, max_x] = std::minmax({edge(area.min_x_cm), edge(area.max_x_cm)});
  const auto [min_y, max_y] = std::minmax({edge(area.min_y_cm), edge(area.max_y_cm)});
  return {min_x, min_y, max_x, max_y};
}

std::vector<std::uint8_t> encode_order(const phalanx_order& order) {
  check_flags(order.flags,
              PHALANX_ORDER_FLAG_QUEUED | PHALANX_ORDER_FLAG_STRAIGHT | PHALANX_ORDER_FLAG_FACING,
              "the order's flags");
  checked_choice(order.kind, static_cast<std::int32_t>(fb::OrderKind::MAX), "the order's kind");
  checked_choice(order.select, PHALANX_SELECT_ALL, "the order's select");
  checked_choice(order.formation, PHALANX_FORMATION_BOX, "the order's formation");
  checked_choice(order.stance, PHALANX_STANCE_HOLD_FIRE, "the order's stance");
  check_flags(order.reserved, 0, "the order's reserved");
  const std::int32_t frontage_subcm = read_subcm(order.frontage_cm, "frontage_cm");
  const std::optional<fb::WorldRect> rectangle = selected_rectangle(order);
  const fb::WorldPoint goal(read_subcm(order.x_cm, "x_cm"), read_subcm(order.y_cm, "y_cm"));
  const std::int32_t spacing_subcm = read_subcm(order.spacing_cm, "spacing_cm");
  const std::optional<std::int32_t> facing_q16 = facing_q16_of(order);
  const std::string name = read_text(order.name, kMostOrderNameBytes, "the order's name");
  const std::uint32_t uid_count = order.select == PHALANX_SELECT_UIDS ? order.uid_count : 0;

  flatbuffers::FlatBufferBuilder builder;
  const auto uids =
      write_list(builder, list_to_read(order.uids, uid_count, kMostUidsInOrder, "uids"));
  const auto arguments = write_list(builder, list_to_read(order.arguments, order.argument_count,
                                                          kMostOrderArguments, "arguments"));
  const auto stored_name = name.empty() ? 0 : builder.CreateString(name);
  builder.Finish(fb::CreateOrder(
      builder, static_cast<fb::OrderKind>(order.kind),
      rectangle ? fb::SelectionKind::Rectangle : static_cast<fb::SelectionKind>(order.select),
      order.regiment, uids, rectangle ? &*rectangle : nullptr,
      (order.flags & PHALANX_ORDER_FLAG_QUEUED) != 0,
      (order.flags & PHALANX_ORDER_FLAG_STRAIGHT) == 0, &goal, facing_q16, order.target,
      order.obstacle, static_cast<fb::Formation>(order.formation), spacing_subcm, order.type,
      order.count == 0 ? 1 : order.count, stored_name, arguments, frontage_subcm, order.walk != 0,
      order.target_regiment, static_cast<fb::Stance>(order.stance)));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace phalanx::capi
