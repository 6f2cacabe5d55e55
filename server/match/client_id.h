#pragma once

#include <cstdint>
#include <memory>

#include "protocol/wire/codec.h"

namespace phalanx::match {

// One connection, of any transport. Never reused.
enum class ClientId : std::uint32_t {};

// A message that is encoded once, however many clients get it.
using Packet = std::shared_ptr<const wire::Bytes>;

inline Packet make_packet(const wire::Message& message) {
  return std::make_shared<const wire::Bytes>(wire::encode(message));
}

}  // namespace phalanx::match
