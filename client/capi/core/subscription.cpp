#include "client/capi/core/subscription.h"

#include <algorithm>

#include "client/capi/core/boundary.h"

namespace phalanx::capi {

frames::Subscription read_subscription(const phalanx_subscription* given) {
  const phalanx_subscription& wanted = struct_to_read(given, "subscription");
  check_flags(wanted.flags,
              PHALANX_SUBSCRIBE_VIEW | PHALANX_SUBSCRIBE_CAMERA | PHALANX_SUBSCRIBE_PLAIN |
                  PHALANX_SUBSCRIBE_OVERVIEW_ONLY | PHALANX_SUBSCRIBE_FOG |
                  PHALANX_SUBSCRIBE_NO_MAP | PHALANX_SUBSCRIBE_OUTLINES |
                  PHALANX_SUBSCRIBE_NO_GAME | PHALANX_SUBSCRIBE_WHOLE_LAST_FRAME,
              "the subscription's flags");
  check_flags(wanted.reserved, 0, "the subscription's reserved member");
  frames::Subscription subscription{
      .fog = (wanted.flags & PHALANX_SUBSCRIBE_FOG) != 0,
      .map = (wanted.flags & PHALANX_SUBSCRIBE_NO_MAP) == 0,
      .outlines = (wanted.flags & PHALANX_SUBSCRIBE_OUTLINES) != 0,
      .game = (wanted.flags & PHALANX_SUBSCRIBE_NO_GAME) == 0,
      .whole_last_frame = (wanted.flags & PHALANX_SUBSCRIBE_WHOLE_LAST_FRAME) != 0};
  if (wanted.arrays != 0) subscription.arrays = frames::ArraySet::from_bits(wanted.arrays);
  if (wanted.rate_hz != 0) subscription.rate_hz = wanted.rate_hz;
  if (wanted.max_units != 0) subscription.max_units = wanted.max_units;
  if ((wanted.flags & PHALANX_SUBSCRIBE_OVERVIEW_ONLY) != 0) subscription.max_units = 0;
  subscription.overview_cells =
      static_cast<std::uint16_t>(std::min<std::uint32_t>(wanted.overview_cells, 0xffff));
  if ((wanted.flags & PHALANX_SUBSCRIBE_PLAIN) != 0) {
    subscription.encoding = frames::Encoding::kPlain;
  }
  if ((wanted.flags & PHALANX_SUBSCRIBE_VIEW) != 0) {
    const phalanx_area& view = wanted.view;
    subscription.view = frames::Area{view.min_x_cm, view.min_y_cm, view.max_x_cm, view.max_y_cm};
  }
  if ((wanted.flags & PHALANX_SUBSCRIBE_CAMERA) != 0) {
    const float* camera = wanted.camera_cm;
    subscription.camera = frames::Vec3{camera[0], camera[1], camera[2]};
  }
  if (const auto valid = validate(subscription); !valid) {
    throw Failure(PHALANX_ERROR_ARGUMENT, valid.error());
  }
  return subscription;
}

}  // namespace phalanx::capi
