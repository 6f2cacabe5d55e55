#pragma once

#include <chrono>

namespace phalanx::render {

// Wall time, which is always passed in.
using Time = std::chrono::steady_clock::time_point;
using Duration = Time::duration;

inline Duration duration_of(double seconds) {
  return std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

inline double seconds_of(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace phalanx::render
