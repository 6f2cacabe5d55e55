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

std::shared_ptr<ConnectionThread> ConnectionThread::open(const wire::Address& address) {
  auto connection_thread = std::make_shared<ConnectionThread>();
  start_thread([connection_thread, address] { connection_thread->run(address); });
  return connection_thread;
}

void ConnectionThread::send(wire::Message message) {
  const std::lock_guard lock(mutex_);
  if (!takes_messages_) return;
  takes_messages_ = !std::holds_alternative<wire::Goodbye>(message);
  outbox_.push_back(std::move(message));
  if (connection_ && outbox_.size() == 1) connection_->interrupt();
}

void ConnectionThread::send(std::vector<wire::Message> messages) {
  for (wire::Message& message : messages) send(std::move(message));
}

std::optional<ReceivedMessage> ConnectionThread::take() {
  const std::lock_guard lock(mutex_);
  if (inbox_.empty()) return std::nullopt;
  return pop_received();
}

ReceivedMessage ConnectionThread::wait_and_take() {
  std::unique_lock lock(mutex_);
  has_received_.wait(lock, [this] { return !inbox_.empty(); });
  return pop_received();
}

ReceivedMessage ConnectionThread::pop_received() {
  ReceivedMessage received = std::move(inbox_.front());
  inbox_.pop_front();
  inbox_bytes_ -= received.bytes;
  return received;
}

std::optional<wire::Duration> ConnectionThread::round_trip() const {
  const std::lock_guard lock(mutex_);
  return round_trip_;
}

void ConnectionThread::run(const wire::Address& address) noexcept {
  try {
    auto opened = client::Connection::open(address, [this] {
      const std::lock_guard lock(mutex_);
      return !takes_messages_;
    });
    if (!opened) return end(connection_lost(opened.error()));
    {
      const std::lock_guard lock(mutex_);
      connection_ = std::move(*opened);
    }
    end(exchange_messages(*connection_));
    connection_->close();
  } catch (const std::exception& exception) {
    end(connection_lost(exception.what()));
  }
  const std::lock_guard lock(mutex_);
  connection_.reset();
}

wire::Goodbye ConnectionThread::exchange_messages(client::Connection& connection) {
  for (std::uint64_t counted_bytes = 0;;) {
    for (const wire::Message& message : take_outbox(connection)) {
      connection.send(message);
      if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) return *goodbye;
    }
    auto received = connection.receive(wire::kPingInterval);
    if (!received) return connection_lost(received.error());
    if (!*received) continue;
    if (const auto* goodbye = std::get_if<wire::Goodbye>(&**received)) return *goodbye;

    const std::uint64_t before = std::exchange(counted_bytes, connection.bytes_received());
    if (!deliver({std::move(**received), std::chrono::steady_clock::now(),
                  static_cast<std::size_t>(counted_bytes - before)})) {
      return connection_lost("the client has not been polled for too long");
    }
  }
}

std::vector<wire::Message> ConnectionThread::take_outbox(const client::Connection& connection) {
  const std::lock_guard lock(mutex_);
  round_trip_ = connection.round_trip();
  return std::exchange(outbox_, {});
}

bool ConnectionThread::deliver(ReceivedMessage received) {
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
  deliver({std::move(goodbye), std::chrono::steady_clock::now()});
}

}  // namespace phalanx::capi
