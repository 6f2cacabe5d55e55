#pragma once

#include <cstdint>
#include <span>

#include "sim/state/hashes.h"

namespace phalanx::sim {

// XXH3, compiled for some SIMD level. All give the same.
using Digest = std::uint64_t (*)(std::span<const std::int32_t> words, std::uint64_t seed);

std::uint64_t portable_digest(std::span<const std::int32_t> words, std::uint64_t seed);

std::uint64_t hash_state(const State& state, Workers& workers, Digest digest_of);

}  // namespace phalanx::sim
