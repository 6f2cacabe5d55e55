#pragma once

#include "sim/kernels/simd.h"

namespace phalanx::sim {

// A plain loop, compiled once for each SIMD level so that the compiler vectorises it there.
template <auto kLoop>
struct PerLevel;

template <class Result, class... Arguments, Result (*kLoop)(Arguments...)>
struct PerLevel<kLoop> {
// Elsewhere the baseline has vectors already. MinGW's GCC does not align the stack for AVX.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__MINGW32__)
  [[gnu::target("sse4.2"), gnu::flatten]] static Result with_sse4(Arguments... arguments) {
    return kLoop(arguments...);
  }
  [[gnu::target("avx2,bmi2"), gnu::flatten]] static Result with_avx2(Arguments... arguments) {
    return kLoop(arguments...);
  }
  static auto at(SimdLevel level) {
    if (level == SimdLevel::kScalar) return kLoop;
    return level == SimdLevel::kSse4 ? with_sse4 : with_avx2;
  }
#else
  static auto at(SimdLevel /*level*/) { return kLoop; }
#endif
};

}  // namespace phalanx::sim
