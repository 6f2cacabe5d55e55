#pragma once

#include <cstddef>
#include <cstdint>

namespace phalanx::sim {

inline constexpr std::size_t kCacheLineBytes = 64;

// Fetches the memory so far past an address into the cache. It need not exist. A tick's data is far
// larger than the core's own cache, and its arrays are too short for the CPU to see them coming.
inline void prefetch([[maybe_unused]] const void* address,
                     [[maybe_unused]] std::size_t bytes_on = 0) {
#ifdef __GNUC__
  const std::uintptr_t place = reinterpret_cast<std::uintptr_t>(address) + bytes_on;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not pass the end of its array.
  __builtin_prefetch(reinterpret_cast<const void*>(place));
#endif
}

}  // namespace phalanx::sim
