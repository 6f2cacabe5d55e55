#include "protocol/frames/geometry.h"

#include <cmath>

namespace phalanx::frames {

Quat orientation_of(double yaw_rad, double pitch_rad) {
  const Quat yaw{0, 0, static_cast<float>(std::sin(yaw_rad / 2)),
                 static_cast<float>(std::cos(yaw_rad / 2))};
  if (pitch_rad == 0) return yaw;
  return yaw * Quat{0, static_cast<float>(-std::sin(pitch_rad / 2)), 0,
                    static_cast<float>(std::cos(pitch_rad / 2))};
}

}  // namespace phalanx::frames
