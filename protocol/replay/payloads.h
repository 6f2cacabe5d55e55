#pragma once

#include <phalanx_schema/replay_generated.h>

#include <string>

#include "protocol/lockstep/tables.h"
#include "protocol/replay/file.h"

// For the source files that read and write the payloads of records.
namespace phalanx::replay {

inline std::string read_text(const flatbuffers::String* text) {
  return text != nullptr ? text->str() : std::string{};
}

inline std::span<const std::uint8_t> read_bytes(const flatbuffers::Vector<std::uint8_t>* bytes) {
  if (bytes == nullptr) return {};
  return {bytes->data(), bytes->size()};
}

}  // namespace phalanx::replay
