#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <tl/expected.hpp>

#include "protocol/wire/messages.h"

namespace phalanx::wire {

// Cuts a byte stream into messages, however the bytes were split or merged on the way.
// Memory grows with the bytes that have arrived, never with a length that was merely declared.
class StreamDecoder {
 public:
  explicit StreamDecoder(std::size_t max_message_bytes) : max_message_bytes_(max_message_bytes) {}

  // Holds from the next message on.
  void set_limit(std::size_t max_message_bytes) { max_message_bytes_ = max_message_bytes; }

  void feed(std::span<const std::uint8_t> bytes);

  // The next message, or nothing until more is fed. An error leaves the stream unusable.
  tl::expected<std::optional<Message>, std::string> next();
  // Whether the error was a length beyond the limit.
  bool is_too_large() const { return is_too_large_; }

 private:
  std::size_t max_message_bytes_;
  Bytes buffer_;
  std::size_t consumed_bytes_ = 0;
  bool is_too_large_ = false;
};

}  // namespace phalanx::wire
