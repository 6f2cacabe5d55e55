#pragma once

#include <cstddef>

#include "protocol/frames/batches.h"
#include "protocol/frames/subscription.h"

// Which arrays a batch has under a subscription, and how long each is. The expansion sizes arrays
// by this, and the reader checks a peer's against it.
namespace phalanx::frames {

inline constexpr ArraySet kLocationArrays{Array::kLocation, Array::kDoubleLocation};
inline constexpr ArraySet kMotionArrays{Array::kVelocity, Array::kAngularVelocity,
                                        Array::kInterpolation};

// These call visit(array, length) for every array, with a length of 0 for an absent one.
template <class Visit>
void for_each_array(Transforms& transforms, ArraySet arrays, std::size_t rows, Visit& visit) {
  const auto length = [&](Array array) { return arrays.has(array) ? rows : 0; };
  visit(transforms.location, arrays.has(Array::kDoubleLocation) ? 0 : length(Array::kLocation));
  visit(transforms.location_double, length(Array::kDoubleLocation));
  visit(transforms.orientation, length(Array::kOrientation));
  visit(transforms.scale, length(Array::kScale));
  visit(transforms.velocity, length(Array::kVelocity));
  visit(transforms.angular_velocity, length(Array::kAngularVelocity));
  visit(transforms.interpolation, length(Array::kInterpolation));
  visit(transforms.relative_location, length(Array::kRelativeLocation));
  visit(transforms.relative_rotation, length(Array::kRelativeRotation));
  visit(transforms.relative_scale, length(Array::kRelativeScale));
}

constexpr ArraySet popup_arrays(ArraySet arrays) {
  return {arrays.has(Array::kDoubleLocation) ? Array::kDoubleLocation : Array::kLocation};
}

template <class Visit>
void for_each_array(AgentBatch& batch, ArraySet arrays, std::size_t popups, Visit visit) {
  const auto length = [&](Array array) -> std::size_t {
    return arrays.has(array) ? batch.slot_count : 0;
  };
  for_each_array(batch.transforms, arrays, batch.slot_count, visit);
  visit(batch.token, length(Array::kIdentity));
  visit(batch.hidden, length(Array::kHidden));
  visit(batch.health_bar, length(Array::kHealthBar));
  visit(batch.lod, length(Array::kLod));
  visit(batch.style, length(Array::kStyle));
  visit(batch.dynamic_parameters, length(Array::kDynamicParameters));
  visit(batch.animation_a, length(Array::kAnimationA));
  visit(batch.animation_b, length(Array::kAnimationB));
  for_each_array(batch.popup_transforms, popup_arrays(arrays), popups, visit);
  visit(batch.popup_values, popups);
}

template <class Visit>
void for_each_array(EffectBatch& batch, ArraySet arrays, std::size_t bursts, Visit visit) {
  const auto length = [&](Array array) -> std::size_t {
    return arrays.has(array) ? batch.slot_count : 0;
  };
  // A renderer that asked for parents needs all three to place what the server composed instead.
  const ArraySet placement{Array::kLocation, Array::kOrientation, Array::kScale};
  const ArraySet composed = arrays.has_any(kRelativeArrays) ? arrays.with(placement) : arrays;
  for_each_array(batch.transforms,
                 batch.own_world ? composed.without(kMotionArrays.with(kRelativeArrays)) : arrays,
                 batch.slot_count, visit);
  visit(batch.identity, length(Array::kIdentity));
  visit(batch.hidden, length(Array::kHidden));
  visit(batch.free, length(Array::kHidden));
  visit(batch.style, length(Array::kStyle));
  for_each_array(batch.burst_transforms, popup_arrays(arrays).with(placement), bursts, visit);
  visit(batch.burst_style, bursts);
}

}  // namespace phalanx::frames
