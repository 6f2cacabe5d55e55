#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

#include "sim/math/random.h"
#include "sim/rules/bounds.h"

namespace phalanx::generator {

namespace bounds = sim::bounds;
using bounds::cm;
using sim::kMilli;

// A seeded stream of draws, the same on every platform. C++ leaves the order of a function's
// arguments open, so draw at most once in a call; a braced list may draw many times.
class Dice {
 public:
  Dice(std::uint64_t seed, sim::Purpose stream) : random_(seed, sim::Tick{}), stream_(stream) {}

  // Both ends can be drawn.
  std::int32_t between(std::int32_t low, std::int32_t high) {
    return random_.between(low, high, sim::Uid{++draws_}, stream_);
  }
  std::int32_t within(sim::Range range) { return between(range.min, range.max); }
  bool one_in(std::int32_t times) { return between(1, times) == 1; }
  std::int32_t length_subcm(std::int32_t low_cm, std::int32_t high_cm) {
    return between(sim::bounds::cm(low_cm), sim::bounds::cm(high_cm));
  }

  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return *std::next(values.begin(), index_into(values));
  }
  template <class List>
  std::int32_t index_into(const List& list) {
    return between(0, static_cast<std::int32_t>(std::size(list)) - 1);
  }

  // Mostly a usual value, and now and then one of the limits.
  std::int32_t usually(sim::Range usual, sim::Range limits) {
    constexpr std::int32_t kDrawsPerExtreme = 14;
    return one_in(kDrawsPerExtreme) ? one_of({limits.min, limits.max}) : within(usual);
  }

 private:
  sim::Random random_;
  sim::Purpose stream_;
  std::int32_t draws_ = 0;
};

}  // namespace phalanx::generator
