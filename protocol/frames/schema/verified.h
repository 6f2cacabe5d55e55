#pragma once

#include <flatbuffers/flatbuffers.h>

#include <cstdint>
#include <span>
#include <vector>

namespace phalanx::frames {

// The root of a sound buffer, or null. Bytes that are not aligned are read from a copy in `spare`.
template <class Root>
const Root* verified_root(std::span<const std::uint8_t> bytes, std::vector<std::uint8_t>& spare) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) return nullptr;
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(double) != 0) {
    spare.assign(bytes.begin(), bytes.end());
    bytes = spare;
  }
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(bytes.data()) : nullptr;
}

}  // namespace phalanx::frames
