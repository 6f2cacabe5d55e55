#pragma once

// Inlined, since a cell is only a few dozen bytes. Only .cpp files include this.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <cstdint>
#include <span>

namespace phalanx::sim {

static_assert(XXH_VERSION_NUMBER >= 800, "XXH3 has been stable since 0.8.0");
static_assert(std::endian::native == std::endian::little, "hashes are of little-endian bytes");

static inline std::uint64_t digest(std::span<const std::int32_t> words, std::uint64_t seed) {
  return XXH3_64bits_withSeed(words.data(), words.size_bytes(), seed);
}

}  // namespace phalanx::sim
