#include "client/resumable/resumable_connection.h"

#include <random>
#include <sstream>
#include <thread>

#include "client/tls/tls.h"

namespace phalanx::client {
namespace {

constexpr auto kReconnectPause = std::chrono::milliseconds(250);

// The daemon blames the network, and has nothing against this client.
bool is_lost_connection(const wire::Goodbye& goodbye) {
  using enum wire::GoodbyeReason;
  return goodbye.reason == kHeartbeatTimeout || goodbye.reason == kHandshakeTimeout ||
         goodbye.reason == kConnectionLost || goodbye.reason == kOutboxFull;
}

std::string random_token() {
  constexpr int kWords = 4;  // of 32 bits
  std::random_device source;
  std::string token = "client";
  for (int word = 0; word < kWords; ++word) token += "-" + std::to_string(source());
  return token;
}

std::string seconds_text(wire::Duration duration) {
  std::ostringstream text;
  text << std::chrono::duration<double>(duration).count();
  return text.str();
}

}  // namespace

ResumableConnection::ResumableConnection(Endpoint endpoint,
                                         std::optional<wire::Duration> reconnect_timeout,
                                         std::function<bool()> should_give_up)
    : endpoint_(std::move(endpoint)),
      reconnect_timeout_(reconnect_timeout),
      should_give_up_(std::move(should_give_up)) {}

tl::expected<void, std::string> ResumableConnection::open() {
  std::unique_ptr<TlsSession> tls;
  if (endpoint_.uses_tls) {
    auto started = start_tls_session(endpoint_.address.host, endpoint_.authorities_pem);
    if (!started) return tl::make_unexpected(started.error());
    tls = std::move(*started);
  }
  auto opened = Connection::open(
      endpoint_.address,
      [this] { return is_out_of_time() || (should_give_up_ && should_give_up_()); },
      std::move(tls));
  if (!opened) return tl::make_unexpected(opened.error());
  replace_connection(std::move(*opened));
  return {};
}

void ResumableConnection::replace_connection(std::optional<Connection> next) {
  earlier_bytes_ = bytes_received();
  const std::lock_guard lock(interrupt_mutex_);
  connection_ = std::move(next);
}

void ResumableConnection::send(wire::Message message) {
  if (reconnect_timeout_ && !std::holds_alternative<wire::Goodbye>(message)) {
    if (auto* hello = std::get_if<wire::Hello>(&message)) return greet(std::move(*hello));
    const bool outlasts_session = keep_for_next_connection(message);
    if (is_reconnecting() || (sessions_behind_ > 0 && !outlasts_session)) return;
    if (std::holds_alternative<wire::SubmitOrder>(message)) {
      send_unsent_orders();
      return;
    }
  }
  if (connection_) connection_->send(message);
}

// A later session's Hello has been said for it, so that the seat never waits for the caller.
void ResumableConnection::greet(wire::Hello hello) {
  if (hello_) {
    --sessions_behind_;
    return;
  }
  // An open daemon keeps a seat only for one who returns with the same token.
  if (hello.token.empty()) hello.token = random_token();
  if (connection_) connection_->send(hello);
  hello.keeps_readiness = true;
  hello_ = std::move(hello);
}

bool ResumableConnection::keep_for_next_connection(wire::Message& message) {
  if (auto* order = std::get_if<wire::SubmitOrder>(&message)) {
    orders_.add(std::move(*order));
  } else if (const auto* readiness = std::get_if<wire::SetReady>(&message)) {
    requests_.readiness = *readiness;
  } else if (const auto* closed = std::get_if<wire::CloseOrders>(&message)) {
    requests_.closed_orders = *closed;
  } else if (const auto* pause = std::get_if<wire::SetPaused>(&message)) {
    if (is_reconnecting()) requests_.unsent_pause = *pause;
  } else {
    return false;
  }
  return true;
}

std::size_t ResumableConnection::send_unsent_orders() {
  std::vector<wire::SubmitOrder> unsent = orders_.take_unsent();
  for (wire::SubmitOrder& order : unsent) connection_.value().send(std::move(order));
  return unsent.size();
}

tl::expected<std::optional<ConnectionEvent>, std::string> ResumableConnection::receive(
    wire::Duration patience) {
  if (events_.empty()) {
    if (is_out_of_time()) {
      return tl::make_unexpected("gave up reconnecting after " +
                                 seconds_text(reconnect_timeout_.value()) + " s: " + last_failure_);
    }
    if (!connection_) {
      try_again();
    } else if (const auto has_read = read(patience); !has_read) {
      return tl::make_unexpected(has_read.error());
    }
  }
  for (const LostOrder& lost : orders_.take_lost()) events_.emplace_back(lost);
  if (events_.empty()) return std::nullopt;
  std::optional<ConnectionEvent> event = std::move(events_.front());
  events_.pop_front();
  return event;
}

tl::expected<void, std::string> ResumableConnection::read(wire::Duration patience) {
  auto received = connection_.value().receive(patience);
  if (!received) {
    if (!may_reconnect()) return tl::make_unexpected(received.error());
    note_loss(received.error());
  } else if (*received) {
    handle(std::move(**received));
  }
  return {};
}

void ResumableConnection::handle(wire::Message message) {
  const auto* goodbye = std::get_if<wire::Goodbye>(&message);
  if (goodbye != nullptr && may_reconnect() && is_lost_connection(*goodbye)) {
    return note_loss(describe(*goodbye));
  }
  if (auto* welcome = std::get_if<wire::Welcome>(&message)) {
    if (is_reconnecting()) return resume(std::move(*welcome));
    run_id_ = welcome->run_id;
    orders_.settle(welcome->seats);
  }
  has_match_ended_ = has_match_ended_ || std::holds_alternative<wire::MatchEnd>(message);
  orders_.translate(message);
  events_.emplace_back(std::move(message));
}

void ResumableConnection::resume(wire::Welcome welcome) {
  give_up_at_.reset();
  ++sessions_behind_;
  const bool has_restarted = std::exchange(run_id_, welcome.run_id) != welcome.run_id;
  if (has_restarted) {
    orders_.lose_all();
    requests_.closed_orders.reset();
  }
  std::vector<wire::OrderResult> missed_results = orders_.settle(welcome.seats);
  for (wire::SeatGrant& seat : welcome.seats) seat.recent_results.clear();

  events_.emplace_back(Reconnected{welcome.tick, has_restarted, send_unsent_orders()});
  events_.emplace_back(wire::Message(std::move(welcome)));
  for (wire::OrderResult& result : missed_results) {
    events_.emplace_back(wire::Message(std::move(result)));
  }

  Connection& connection = connection_.value();
  if (requests_.closed_orders) connection.send(*requests_.closed_orders);
  if (requests_.readiness) connection.send(*requests_.readiness);
  if (const auto pause = std::exchange(requests_.unsent_pause, std::nullopt)) {
    connection.send(*pause);
  }
}

void ResumableConnection::note_loss(const std::string& cause) {
  replace_connection(std::nullopt);
  last_failure_ = cause;
  if (is_reconnecting()) return;
  give_up_at_ = std::chrono::steady_clock::now() + reconnect_timeout_.value();
  events_.emplace_back(Disconnected{cause});
}

void ResumableConnection::try_again() {
  std::this_thread::sleep_for(kReconnectPause);
  const auto opened = open();
  if (opened) return connection_.value().send(hello_.value());
  // A try that was cut short says nothing about the daemon.
  if (!is_out_of_time()) last_failure_ = opened.error();
}

bool ResumableConnection::is_out_of_time() const {
  return give_up_at_ && std::chrono::steady_clock::now() >= *give_up_at_;
}

void ResumableConnection::interrupt() {
  const std::lock_guard lock(interrupt_mutex_);
  if (connection_) connection_->interrupt();
}

void ResumableConnection::close() {
  if (connection_) connection_->close();
  replace_connection(std::nullopt);
}

std::uint64_t ResumableConnection::bytes_received() const {
  return earlier_bytes_ + (connection_ ? connection_->bytes_received() : 0);
}

std::optional<wire::Duration> ResumableConnection::round_trip() const {
  return connection_ ? connection_->round_trip() : std::nullopt;
}

}  // namespace phalanx::client
