#include "server/host/network/link.h"

#include <algorithm>
#include <cassert>

namespace phalanx::host {
namespace {

std::size_t outbox_cost(const Packet& packet) { return packet->size() + Link::kOutboxEntryBytes; }

void top_up(double& allowance, std::size_t per_second, wire::Duration elapsed) {
  const auto rate = static_cast<double>(per_second);
  allowance = std::min(rate, allowance + rate * std::chrono::duration<double>(elapsed).count());
}

}  // namespace

Link::Link(const LinkContext& context)
    : context_(context),
      message_allowance_(static_cast<double>(context.limits.max_messages_per_second)),
      byte_allowance_(static_cast<double>(context.limits.max_bytes_per_second)) {}

void Link::send(Packet packet, bool is_frame) {
  if (is_broken_ || close_by_) return;
  if (outbox_bytes_ > context_.limits.max_outbox_bytes) {
    is_broken_ = true;
    return fail({wire::GoodbyeReason::kOutboxFull,
                 "more than " + std::to_string(context_.limits.max_outbox_bytes) +
                     " bytes were waiting to be read"});
  }
  if (!is_frame) outbox_bytes_ += outbox_cost(packet);
  outbox_.push_back({std::move(packet), is_frame});
  if (writing_.empty()) write_next();
}

void Link::write_next() {
  assert(writing_.empty());  // a socket takes one write at a time
  if (outbox_.empty()) {
    if (close_by_) end_output();
    return;
  }
  const std::size_t count = std::min(outbox_.size(), max_packets_per_write());
  for (std::size_t i = 0; i < count; ++i) writing_.push_back(outbox_[i].packet);
  start_write(writing_);
}

void Link::write_finished() {
  assert(!writing_.empty() && writing_.size() <= outbox_.size());
  for (const Packet& packet : writing_) {
    context_.traffic.sent_bytes += packet->size();
    if (outbox_.front().is_frame) {
      context_.owner.on_frame_gone(context_.client);
    } else {
      assert(outbox_bytes_ >= outbox_cost(packet));
      outbox_bytes_ -= outbox_cost(packet);
    }
    outbox_.pop_front();
  }
  writing_.clear();
  write_next();
}

std::size_t Link::max_message_bytes() const {
  const std::size_t limit = context_.limits.max_message_bytes;
  return is_let_in_ ? limit : std::min(limit, kMaxHelloBytes);
}

void Link::resume_reading() {
  if (reading_ != Reading::kPaused) return;
  messages_since_pause_ = bytes_since_pause_ = 0;
  read_on();
}

void Link::let_time_pass(wire::Duration elapsed) {
  top_up(message_allowance_, context_.limits.max_messages_per_second, elapsed);
  top_up(byte_allowance_, context_.limits.max_bytes_per_second, elapsed);
  if (reading_ == Reading::kThrottled) read_on();
}

void Link::read_finished(std::size_t size_bytes) {
  assert(reading_ == Reading::kUnderWay);
  context_.traffic.received_bytes += size_bytes;
  bytes_since_pause_ += size_bytes;
  byte_allowance_ -= static_cast<double>(size_bytes);
  read_on();
}

void Link::read_on() {
  reading_ = Reading::kUnderWay;
  while (wants_messages()) {
    if (must_wait()) return;
    NextMessage message = next_message();
    if (!message) fail(std::move(message.error()));
    if (!message || !*message) break;
    ++messages_since_pause_;
    --message_allowance_;
    context_.owner.on_message(context_.client, std::move(**message));
  }
  if (!is_broken_) start_read();
}

bool Link::must_wait() {
  if (context_.limits.throttles && (message_allowance_ < 1 || byte_allowance_ < 0)) {
    reading_ = Reading::kThrottled;
  } else if (is_let_in_ && (messages_since_pause_ >= kMessagesBetweenPauses ||
                            bytes_since_pause_ >= kBytesBetweenPauses)) {
    reading_ = Reading::kPaused;
    context_.owner.on_reading_paused(context_.client);
  }
  return reading_ != Reading::kUnderWay;
}

void Link::close(wire::Instant deadline) {
  if (close_by_) return;
  close_by_ = deadline;
  if (is_broken_) return;
  // Closing a socket with bytes unread resets it, which can cost the client our last words.
  if (reading_ != Reading::kUnderWay) read_on();
  if (writing_.empty()) end_output();
}

void Link::abort() {
  has_failed_ = is_broken_ = true;
  close_socket();
}

void Link::broke(std::string cause) {
  is_broken_ = true;
  fail({wire::GoodbyeReason::kConnectionLost, std::move(cause)});
}

void Link::fail(wire::Goodbye cause) {
  if (!wants_messages()) return;
  has_failed_ = true;
  context_.owner.on_failure(context_.client, std::move(cause));
}

}  // namespace phalanx::host
