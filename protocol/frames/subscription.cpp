#include "protocol/frames/subscription.h"

#include <cmath>

#include "protocol/frames/schema/structs.h"
#include "protocol/frames/schema/verified.h"

namespace phalanx::frames {

static_assert(kAllArrays.bits() == static_cast<std::uint32_t>(schema::Arrays::ANY));

tl::expected<void, std::string> validate(const Subscription& subscription) {
  if (subscription.encoding > Encoding::kPacked) {
    return tl::unexpected<std::string>("the encoding must be plain or packed");
  }
  if (std::isnan(subscription.rate_hz) || subscription.rate_hz < kMinRateHz ||
      subscription.rate_hz > kMaxRateHz) {
    return tl::unexpected<std::string>("the frame rate must be from 0.01 to 240 Hz");
  }
  if (const auto& view = subscription.view) {
    const bool ordered = view->min_x <= view->max_x && view->min_y <= view->max_y;
    if (!ordered) {
      return tl::unexpected<std::string>(
          "the view must run from its lowest x and y to its highest");
    }
  }
  if (const auto& camera = subscription.camera;
      camera && !std::isfinite(camera->x + camera->y + camera->z)) {
    return tl::unexpected<std::string>("the camera must be at a finite place");
  }
  if (const auto cells = subscription.overview_cells;
      cells != 0 && (cells < kMinOverviewCells || cells > kMaxOverviewCells)) {
    return tl::unexpected<std::string>("the overview must have 8 to 512 cells a side, or 0");
  }
  return {};
}

std::vector<std::uint8_t> write_subscription(const Subscription& subscription) {
  const schema::Area view = to_wire(subscription.view.value_or(Area{}));
  const schema::Vec3 camera = to_wire(subscription.camera.value_or(Vec3{}));
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(schema::CreateSubscription(
      builder, subscription.arrays.bits(), static_cast<schema::Encoding>(subscription.encoding),
      subscription.rate_hz, subscription.view ? &view : nullptr,
      subscription.camera ? &camera : nullptr, subscription.overview_cells, subscription.max_units,
      subscription.fog, subscription.map, subscription.outlines, subscription.game,
      subscription.whole_last_frame));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

tl::expected<Subscription, std::string> read_subscription(std::span<const std::uint8_t> bytes) {
  std::vector<std::uint8_t> aligned;
  const auto* wire = verified_root<schema::Subscription>(bytes, aligned);
  if (wire == nullptr) return tl::unexpected<std::string>("the subscription is damaged");

  Subscription subscription{.arrays = ArraySet::from_bits(wire->arrays()),
                            .encoding = static_cast<Encoding>(wire->encoding()),
                            .rate_hz = wire->rate_hz(),
                            .overview_cells = wire->overview_cells(),
                            .max_units = wire->max_units(),
                            .fog = wire->fog(),
                            .map = wire->map(),
                            .outlines = wire->outlines(),
                            .game = wire->game(),
                            .whole_last_frame = wire->whole_last_frame()};
  if (wire->view() != nullptr) subscription.view = from_wire(*wire->view());
  if (wire->camera() != nullptr) subscription.camera = from_wire(*wire->camera());
  return validate(subscription).map([&] { return subscription; });
}

}  // namespace phalanx::frames
