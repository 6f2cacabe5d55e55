#pragma once

// Chooses the Highway targets that are compiled: one for each SimdLevel, whatever Highway's version
// and the compiler's -march. Include it before any of Highway's headers.

// The kernels need plain NEON, which every 64-bit ARM has. Newer Highways name it apart.
#define PHALANX_NEON_TARGET (HWY_NEON_WITHOUT_AES != 0 ? HWY_NEON_WITHOUT_AES : HWY_NEON)

#if defined(__MINGW32__) && !defined(__clang__)
// MinGW's GCC does not align the stack for AVX.
#define PHALANX_X86_TARGETS HWY_SSE4
#elif defined(HWY_COMPILE_ONLY_STATIC)
// Such a build has one level, which must be one that best_simd_level() picks.
#define PHALANX_X86_TARGETS (HWY_SSE4 | HWY_AVX2)
#else
#define PHALANX_X86_TARGETS (HWY_SSE4 | HWY_AVX2 | HWY_AVX3)
#endif

#define HWY_DISABLED_TARGETS \
  (~(PHALANX_X86_TARGETS | PHALANX_NEON_TARGET | HWY_EMU128 | HWY_SCALAR))

#include <hwy/detect_compiler_arch.h>

#if HWY_ARCH_X86 && !defined(HWY_COMPILE_ONLY_STATIC)
// Highway leaves out the levels below its baseline, which -march would otherwise raise.
#define HWY_BASELINE_TARGETS HWY_BASELINE_SCALAR
#elif HWY_ARCH_ARM_A64 && !defined(TOOLCHAIN_MISS_SYS_AUXV_H)
// This turns off the detection of the CPU, with which Highway 1.0.3 has GCC ask for AES as well.
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif

#include <hwy/detect_targets.h>

#ifndef HWY_NEON_WITHOUT_AES
#define HWY_NEON_WITHOUT_AES 0
#endif
