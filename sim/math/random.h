#pragma once

#include <cstdint>
#include <string_view>

#include "sim/math/vec2.h"
#include "sim/rules/ids.h"

namespace phalanx::sim {

// What a draw is for. Draws that differ in nothing else must differ in this.
class Purpose {
 public:
  constexpr explicit Purpose(std::string_view name) {
    for (const char letter : name) key_ = (key_ ^ static_cast<unsigned char>(letter)) * kFnvPrime;
  }
  // One of a series, such as the draw for each victim of one blow.
  constexpr Purpose numbered(std::int32_t number) const {
    Purpose numbered = *this;
    numbered.key_ = (key_ ^ static_cast<std::uint32_t>(number)) * kFnvPrime;
    return numbered;
  }
  constexpr std::uint64_t key() const { return key_; }

 private:
  static constexpr std::uint64_t kFnvPrime = 0x100000001b3;
  std::uint64_t key_ = 0xcbf29ce484222325;
};

// Random numbers as a pure function of (seed, tick, UID, purpose): there is no stream to advance,
// so neither threads nor the order of calls can change one.
class Random {
 public:
  constexpr Random(std::uint64_t seed, Tick tick)
      : key_(mix(mix(seed) + static_cast<std::uint32_t>(raw(tick)))) {}

  constexpr std::uint32_t bits(Uid uid, Purpose purpose) const {
    const std::uint64_t unit_key = mix(key_ + static_cast<std::uint32_t>(raw(uid)));
    return static_cast<std::uint32_t>(mix(unit_key ^ purpose.key()) >> 32);
  }

  // Both ends can be drawn.
  constexpr std::int32_t between(std::int32_t low, std::int32_t high, Uid uid,
                                 Purpose purpose) const {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<std::int32_t>(low +
                                     static_cast<std::int64_t>(bits(uid, purpose) * count >> 32));
  }

  constexpr bool chance(std::int32_t probability_milli, Uid uid, Purpose purpose) const {
    return between(0, 999, uid, purpose) < probability_milli;
  }

  constexpr Vec2 offset_within(std::int32_t reach, Uid uid, Purpose purpose) const {
    return {between(-reach, reach, uid, purpose.numbered(0)),
            between(-reach, reach, uid, purpose.numbered(1))};
  }

 private:
  // SplitMix64's output function.
  static constexpr std::uint64_t mix(std::uint64_t value) {
    value += 0x9e3779b97f4a7c15;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
  }

  std::uint64_t key_;
};

}  // namespace phalanx::sim
