#include "server/host/network/link.h"

namespace phalanx::host {
namespace {

constexpr std::size_t kMessagesBetweenPauses = 256;
constexpr std::size_t kBytesBetweenPauses = std::size_t{1} << 20;

// So that the limit also holds for a great many tiny messages.
std::size_t outbox_cost(const Packet& packet) { return packet->size() + 128; }

}  // namespace

void Link::send(Packet packet, bool is_frame) {
  if (is_broken_ || close_by_) return;
  if (outbox_bytes_ > kMaxOutboxBytes) {
    fail(wire::GoodbyeReason::kOutboxFull,
         "more than " + std::to_string(kMaxOutboxBytes >> 20) + " MiB were waiting to be read");
    is_broken_ = true;
    return;
  }
  if (!is_frame) outbox_bytes_ += outbox_cost(packet);
  outbox_.push_back({std::move(packet), is_frame});
  if (writing_.empty()) write_next();
}

void Link::write_next() {
  if (outbox_.empty()) {
    if (close_by_) end_output();
    return;
  }
  const std::size_t count = std::min(outbox_.size(), max_packets_per_write());
  for (std::size_t i = 0; i < count; ++i) writing_.push_back(outbox_[i].packet);
  start_write(writing_);
}

void Link::write_finished() {
  for (const Packet& packet : writing_) {
    context_.traffic.sent_bytes += packet->size();
    if (outbox_.front().is_frame) {
      context_.observer.on_frame_gone(context_.client);
    } else {
      outbox_bytes_ -= outbox_cost(packet);
    }
    outbox_.pop_front();
  }
  writing_.clear();
  write_next();
}

void Link::resume_reading() {
  if (!is_paused_ || is_broken_) return;
  is_paused_ = false;
  messages_since_pause_ = bytes_since_pause_ = 0;
  start_read();
}

void Link::deliver(wire::Message message) {
  ++messages_since_pause_;
  context_.observer.on_message(context_.client, std::move(message));
}

void Link::read_finished(std::size_t size_bytes) {
  context_.traffic.received_bytes += size_bytes;
  bytes_since_pause_ += size_bytes;
  is_paused_ = wants_messages() && (messages_since_pause_ >= kMessagesBetweenPauses ||
                                    bytes_since_pause_ >= kBytesBetweenPauses);
  if (is_paused_) {
    context_.observer.on_reading_paused(context_.client);
  } else {
    start_read();
  }
}

void Link::close(wire::Instant deadline) {
  if (close_by_ || is_broken_) return;
  close_by_ = deadline;
  // Closing a socket with bytes unread resets it, which can cost the client our last words.
  resume_reading();
  if (writing_.empty()) end_output();
}

void Link::reject(std::string cause) { fail(wire::GoodbyeReason::kBadMessage, std::move(cause)); }

void Link::broke(std::string cause) {
  fail(wire::GoodbyeReason::kConnectionLost, std::move(cause));
  is_broken_ = true;
}

void Link::fail(wire::GoodbyeReason reason, std::string detail) {
  if (!wants_messages()) return;
  has_failed_ = true;
  context_.observer.on_failure(context_.client, {reason, std::move(detail)});
}

}  // namespace phalanx::host
