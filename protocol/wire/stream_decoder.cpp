#include "protocol/wire/stream_decoder.h"

#include "protocol/wire/codec.h"

namespace phalanx::wire {

void StreamDecoder::feed(std::span<const std::uint8_t> bytes) {
  buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(consumed_bytes_));
  consumed_bytes_ = 0;
  buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
}

tl::expected<std::optional<Message>, std::string> StreamDecoder::next() {
  const auto pending = std::span<const std::uint8_t>(buffer_).subspan(consumed_bytes_);
  if (pending.size() < kPrefixBytes) {
    return std::optional<Message>{};
  }
  std::size_t body_bytes = 0;
  for (std::size_t i = 0; i < kPrefixBytes; ++i) {
    body_bytes |= std::size_t{pending[i]} << (8 * i);
  }
  if (body_bytes > max_message_bytes_) {
    is_too_large_ = true;
    return tl::make_unexpected("a message declares " + std::to_string(body_bytes) +
                               " bytes; the limit is " + std::to_string(max_message_bytes_));
  }
  if (pending.size() - kPrefixBytes < body_bytes) {
    return std::optional<Message>{};
  }
  consumed_bytes_ += kPrefixBytes + body_bytes;
  auto message = decode(pending.first(kPrefixBytes + body_bytes));
  if (!message) {
    return tl::make_unexpected(message.error());
  }
  return std::optional<Message>(std::move(*message));
}

}  // namespace phalanx::wire
