#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <tl/expected.hpp>

#include "protocol/wire/messages.h"

namespace phalanx::wire {

inline constexpr std::size_t kPrefixBytes = 4;

// A client's largest message is an order that lists a million units.
inline constexpr std::size_t kMaxClientMessageBytes = std::size_t{8} << 20;
// The server's is a plain frame of a million units.
inline constexpr std::size_t kMaxServerMessageBytes = std::size_t{512} << 20;

inline constexpr std::size_t kMaxTextBytes = 4096;
inline constexpr std::size_t kMaxListLength = 1024;

// The bytes to put on the wire, length prefix included.
Bytes encode(const Message& message);

// Checks and reads one whole untrusted message, length prefix included.
tl::expected<Message, std::string> decode(std::span<const std::uint8_t> bytes);

}  // namespace phalanx::wire
