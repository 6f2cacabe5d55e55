#pragma once

#include "protocol/lockstep/codec.h"

namespace phalanx::lockstep {

// One zstd frame.
Bytes compress(std::span<const std::uint8_t> bytes);
Decoded<Bytes> decompress(std::span<const std::uint8_t> frame, std::size_t max_bytes);

}  // namespace phalanx::lockstep
