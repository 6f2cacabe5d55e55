#include "client/capi/core/connection_thread.h"

#include <utility>

#include "client/capi/core/threads.h"

namespace phalanx::capi {
namespace {

// The protocol's windows keep an inbox far below both, but for four statuses a second.
constexpr std::size_t kMaxInboxMessages = 65'536;
constexpr std::size_t kMaxInboxBytes = std::size_t{1} << 30U;

wire::Goodbye connection_lost(std::string cause) {
  return {wire::GoodbyeReason::kConnectionLost, std::move(cause)};
}

}  // namespace

std::shared_ptr<ConnectionThread> ConnectionThread::open(
    client::Endpoint endpoint, std::optional<wire::Duration> reconnect_timeout) {
  auto opened = std::make_shared<ConnectionThread>(std::move(endpoint), reconnect_timeout);
  start_thread([opened] { opened->run(); });
  return opened;
}

ConnectionThread::ConnectionThread(client::Endpoint endpoint,
                                   std::optional<wire::Duration> reconnect_timeout)
    : connection_(std::move(endpoint), reconnect_timeout, [this] { return is_closing(); }) {}

void ConnectionThread::send(wire::Message message) {
  const std::lock_guard lock(mutex_);
  if (!takes_messages_) return;
  takes_messages_ = !std::holds_alternative<wire::Goodbye>(message);
  outbox_.push_back(std::move(message));
  if (outbox_.size() == 1) connection_.interrupt();
}

void ConnectionThread::send(std::vector<wire::Message> messages) {
  for (wire::Message& message : messages) send(std::move(message));
}

std::optional<ReceivedEvent> ConnectionThread::take() {
  const std::lock_guard lock(mutex_);
  if (inbox_.empty()) return std::nullopt;
  return pop_received();
}

ReceivedEvent ConnectionThread::wait_and_take() {
  std::unique_lock lock(mutex_);
  has_received_.wait(lock, [this] { return !inbox_.empty(); });
  return pop_received();
}

ReceivedEvent ConnectionThread::pop_received() {
  ReceivedEvent received = std::move(inbox_.front());
  inbox_.pop_front();
  inbox_bytes_ -= received.bytes;
  return received;
}

std::optional<wire::Duration> ConnectionThread::round_trip() const {
  const std::lock_guard lock(mutex_);
  return round_trip_;
}

void ConnectionThread::run() noexcept {
  try {
    if (const auto opened = connection_.open(); !opened) {
      return end(connection_lost(opened.error()));
    }
    end(exchange_messages());
    connection_.close();
  } catch (const std::exception& exception) {
    end(connection_lost(exception.what()));
  }
}

wire::Goodbye ConnectionThread::exchange_messages() {
  for (std::uint64_t counted_bytes = 0;;) {
    for (wire::Message& message : take_outbox()) {
      if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
        connection_.send(*goodbye);
        return *goodbye;
      }
      connection_.send(std::move(message));
    }
    auto received = connection_.receive(wire::kPingInterval);
    if (!received) return connection_lost(received.error());
    if (!*received) continue;
    const auto* message = std::get_if<wire::Message>(&**received);
    if (const auto* goodbye = std::get_if<wire::Goodbye>(message)) return *goodbye;

    const std::uint64_t before = std::exchange(counted_bytes, connection_.bytes_received());
    if (!deliver({std::move(**received), std::chrono::steady_clock::now(),
                  static_cast<std::size_t>(counted_bytes - before)})) {
      return connection_lost("the client has not been polled for too long");
    }
  }
}

bool ConnectionThread::is_closing() const {
  const std::lock_guard lock(mutex_);
  return !takes_messages_;
}

std::vector<wire::Message> ConnectionThread::take_outbox() {
  const std::lock_guard lock(mutex_);
  round_trip_ = connection_.round_trip();
  return std::exchange(outbox_, {});
}

bool ConnectionThread::deliver(ReceivedEvent received) {
  const std::lock_guard lock(mutex_);
  inbox_bytes_ += received.bytes;
  inbox_.push_back(std::move(received));
  has_received_.notify_all();
  return inbox_.size() < kMaxInboxMessages && inbox_bytes_ < kMaxInboxBytes;
}

void ConnectionThread::end(wire::Goodbye goodbye) {
  {
    const std::lock_guard lock(mutex_);
    takes_messages_ = false;
  }
  deliver({wire::Message(std::move(goodbye)), std::chrono::steady_clock::now()});
}

}  // namespace phalanx::capi
