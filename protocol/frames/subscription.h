#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/frames/geometry.h"

namespace phalanx::frames {

enum class Encoding : std::uint8_t { kPlain, kPacked };

// In the order of their bits on the wire.
enum class Array : std::uint8_t {
  kIdentity,
  kHidden,
  kLocation,
  kOrientation,
  kScale,
  kVelocity,
  kAngularVelocity,
  kInterpolation,
  kHealthBar,
  kLod,
  kStyle,
  kDynamicParameters,
  kAnimationA,
  kAnimationB,
  kRelativeLocation,
  kRelativeRotation,
  kRelativeScale,
  kPopups,
  kAttachedEffects,
  kBursts,
  kDoubleLocation,
  kHud,
};

class ArraySet {
 public:
  constexpr ArraySet() = default;
  constexpr ArraySet(std::initializer_list<Array> arrays) {
    for (const Array array : arrays) bits_ |= 1U << static_cast<unsigned>(array);
  }

  // Bits that name no array are ignored, so that a newer client can ask for more.
  static constexpr ArraySet from_bits(std::uint32_t bits) {
    ArraySet set;
    set.bits_ = bits & ((2U << static_cast<unsigned>(Array::kHud)) - 1);
    return set;
  }

  constexpr std::uint32_t bits() const { return bits_; }
  constexpr bool has(Array array) const { return has_any({array}); }
  constexpr bool has_any(ArraySet other) const { return (bits_ & other.bits_) != 0; }
  constexpr ArraySet with(ArraySet other) const { return from_bits(bits_ | other.bits_); }
  constexpr ArraySet without(ArraySet other) const { return from_bits(bits_ & ~other.bits_); }

  friend constexpr bool operator==(ArraySet, ArraySet) = default;

 private:
  std::uint32_t bits_ = 0;
};

// Any of these selects the parent-and-relative model.
inline constexpr ArraySet kRelativeArrays{Array::kRelativeLocation, Array::kRelativeRotation,
                                          Array::kRelativeScale};
inline constexpr ArraySet kAllArrays = ArraySet::from_bits(~0U);
// What the browser viewer asks for.
inline constexpr ArraySet kViewerArrays = kAllArrays.without(
    kRelativeArrays.with({Array::kAngularVelocity, Array::kLod, Array::kDoubleLocation}));

inline constexpr float kMinRateHz = 0.01F;
inline constexpr float kMaxRateHz = 240;
inline constexpr std::uint16_t kMinOverviewCells = 8;
inline constexpr std::uint16_t kMaxOverviewCells = 512;

struct Subscription {
  ArraySet arrays = kViewerArrays;
  Encoding encoding = Encoding::kPacked;
  float rate_hz = 20;
  std::optional<Area> view;    // none: everything
  std::optional<Vec3> camera;  // none: every LOD is 0
  std::uint16_t overview_cells = 0;
  // With more units than this in view, frames hold the overview alone.
  std::uint32_t max_units = std::numeric_limits<std::uint32_t>::max();
  bool fog = false;
  // Of these three, only a stream's first subscription counts.
  bool map = true;
  bool outlines = false;  // otherwise a polygon or a line comes as boxes that cover it
  bool game = true;
  bool whole_last_frame = false;

  friend bool operator==(const Subscription&, const Subscription&) = default;
};

tl::expected<void, std::string> validate(const Subscription& subscription);

std::vector<std::uint8_t> write_subscription(const Subscription& subscription);
// Verifies and validates bytes from a peer. They need no alignment.
tl::expected<Subscription, std::string> read_subscription(std::span<const std::uint8_t> bytes);

}  // namespace phalanx::frames
