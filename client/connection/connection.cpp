#include "client/connection/connection.h"

#include <atomic>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <deque>
#include <thread>

#include "protocol/wire/codec.h"
#include "protocol/wire/stream_decoder.h"

namespace phalanx::client {
namespace {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;
using ErrorCode = boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr auto kConnectTimeout = std::chrono::seconds(10);
constexpr auto kRefusedPatience = std::chrono::seconds(2);
constexpr auto kRetryPause = std::chrono::milliseconds(50);
constexpr auto kClosePatience = std::chrono::seconds(1);
constexpr std::size_t kReadBytes = std::size_t{256} << 10;
constexpr std::size_t kMaxUnsentBytes = std::size_t{64} << 20;

}  // namespace

class Connection::Socket {
 public:
  ErrorCode connect(const wire::Address& address, const std::function<bool()>& is_wanted) {
    ErrorCode result;
    const auto endpoints =
        Tcp::resolver(context_).resolve(address.host, std::to_string(address.port), result);
    if (result) {
      return result;
    }
    result = asio::error::timed_out;
    asio::async_connect(socket_, endpoints,
                        [&result](ErrorCode error, const Tcp::endpoint&) { result = error; });
    context_.restart();
    const auto deadline = Clock::now() + kConnectTimeout;
    while (!context_.stopped() && Clock::now() < deadline && is_wanted()) {
      context_.run_for(kRetryPause);
    }
    if (!result) {
      socket_.set_option(Tcp::no_delay(true), result);
      heartbeat_.heard(Clock::now());
    }
    return result;
  }

  // Gives the failure, if there is one.
  std::string shake_hands(std::unique_ptr<TlsSession> tls, const std::function<bool()>& is_wanted) {
    tls_ = std::move(tls);
    take_bytes({});
    const auto deadline = Clock::now() + kConnectTimeout;
    while (failure_.empty() && !tls_->is_established()) {
      if (Clock::now() >= deadline || !is_wanted()) return "the TLS handshake timed out";
      wait_for_traffic(Clock::now() + kRetryPause);
    }
    return failure_;
  }

  void send(const wire::Message& message) {
    wire::Bytes bytes = wire::encode(message);
    if (tls_) {
      tls_->encrypt(bytes);
      bytes = tls_->take_output();
    }
    enqueue(std::move(bytes));
    context_.restart();
    context_.poll();
  }

  tl::expected<std::optional<wire::Message>, std::string> receive(wire::Instant deadline) {
    for (bool timed_out = false;; timed_out = !wait_for_traffic(deadline)) {
      if (const auto ping = heartbeat_.poll_ping(Clock::now())) {
        send(*ping);
      }
      auto message = next_beyond_heartbeats();
      if (!message || *message || (timed_out && failure_.empty())) {
        return message;
      }
      if (!failure_.empty()) {
        return tl::make_unexpected(failure_);
      }
      if (is_interrupted_.exchange(false)) {
        deadline = Clock::now();
      }
    }
  }

  void interrupt() {
    is_interrupted_ = true;
    asio::post(context_, [] {});
  }

  // Closing with bytes unread would reset the connection, and could cost the daemon our last
  // words.
  void close() {
    const auto deadline = Clock::now() + kClosePatience;
    while (!outbox_.empty() && wait_for_traffic(deadline)) {
    }
    ErrorCode ignored;
    socket_.shutdown(Tcp::socket::shutdown_send, ignored);
    while (failure_.empty() && wait_for_traffic(deadline)) {
    }
    socket_.close(ignored);
  }

  std::uint64_t bytes_received() const { return bytes_received_; }
  std::optional<wire::Duration> round_trip() const { return heartbeat_.round_trip(); }

 private:
  tl::expected<std::optional<wire::Message>, std::string> next_beyond_heartbeats() {
    for (;;) {
      auto message = decoder_.next();
      if (!message || !*message) {
        return message;
      }
      if (const auto* ping = std::get_if<wire::Ping>(&**message)) {
        send(wire::Pong{ping->stamp});
      } else if (const auto* pong = std::get_if<wire::Pong>(&**message)) {
        heartbeat_.answered(*pong, Clock::now());
      } else {
        return message;
      }
    }
  }

  // False once the deadline has passed.
  bool wait_for_traffic(wire::Instant deadline) {
    if (!is_reading_ && failure_.empty()) {
      read_some();
    }
    context_.restart();
    if (context_.poll() == 0) {
      context_.run_one_until(std::min(deadline, heartbeat_.next_deadline()));
    }
    if (failure_.empty() && heartbeat_.has_expired(Clock::now())) {
      failure_ = "the daemon has gone silent";
    }
    return Clock::now() < deadline;
  }

  void read_some() {
    is_reading_ = true;
    socket_.async_read_some(asio::buffer(read_buffer_), [this](ErrorCode error, std::size_t count) {
      is_reading_ = false;
      if (error) {
        failure_ = error == asio::error::eof ? "the daemon closed the connection" : error.message();
        if (bytes_received_ == 0) failure_ += "; is this its --listen address?";
        return;
      }
      bytes_received_ += count;
      heartbeat_.heard(Clock::now());
      take_bytes({read_buffer_.data(), count});
    });
  }

  void take_bytes(std::span<const std::uint8_t> bytes) {
    if (!tls_) return decoder_.feed(bytes);
    const auto plain = tls_->decrypt(bytes);
    enqueue(tls_->take_output());
    if (plain) return decoder_.feed(*plain);
    failure_ = plain.error();
  }

  void enqueue(wire::Bytes bytes) {
    if (bytes.empty()) return;
    unsent_bytes_ += bytes.size();
    if (unsent_bytes_ > kMaxUnsentBytes) {
      failure_ = "the daemon has stopped reading";
      return;
    }
    outbox_.push_back(std::move(bytes));
    if (outbox_.size() == 1) write_front();
  }

  void write_front() {
    socket_.async_write_some(asio::buffer(outbox_.front()) + front_written_bytes_,
                             [this](ErrorCode error, std::size_t count) { wrote(error, count); });
  }

  void wrote(ErrorCode error, std::size_t count) {
    // Reading meets the same failure, after whatever explanation the daemon sent first.
    if (error) {
      outbox_.clear();
      unsent_bytes_ = front_written_bytes_ = 0;
      return;
    }
    unsent_bytes_ -= count;
    front_written_bytes_ += count;
    if (front_written_bytes_ == outbox_.front().size()) {
      outbox_.pop_front();
      front_written_bytes_ = 0;
    }
    if (!outbox_.empty()) {
      write_front();
    }
  }

  asio::io_context context_{1};
  Tcp::socket socket_{context_};
  std::unique_ptr<TlsSession> tls_;
  wire::Heartbeat heartbeat_{Clock::now(), wire::kDefaultHeartbeatTimeout};
  std::string failure_;
  std::atomic<bool> is_interrupted_ = false;

  wire::Bytes read_buffer_ = wire::Bytes(kReadBytes);
  wire::StreamDecoder decoder_{wire::kMaxServerMessageBytes};
  std::uint64_t bytes_received_ = 0;
  bool is_reading_ = false;

  std::deque<wire::Bytes> outbox_;
  std::size_t unsent_bytes_ = 0;
  std::size_t front_written_bytes_ = 0;
};

tl::expected<Connection, std::string> Connection::open(const wire::Address& address,
                                                       const std::function<bool()>& should_give_up,
                                                       std::unique_ptr<TlsSession> tls) {
  const auto is_wanted = [&] { return !should_give_up || !should_give_up(); };
  const auto give_up_at = Clock::now() + kRefusedPatience;
  auto socket = std::make_unique<Socket>();
  ErrorCode error = socket->connect(address, is_wanted);
  while (error == asio::error::connection_refused && Clock::now() < give_up_at && is_wanted()) {
    std::this_thread::sleep_for(kRetryPause);
    error = socket->connect(address, is_wanted);
  }
  std::string failure = error ? error.message() : "";
  if (!error && tls) failure = socket->shake_hands(std::move(tls), is_wanted);
  if (!failure.empty()) {
    return tl::make_unexpected("cannot connect to " + to_string(address) + ": " + failure);
  }
  return Connection(std::move(socket));
}

Connection::Connection(std::unique_ptr<Socket> socket) : socket_(std::move(socket)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

void Connection::send(const wire::Message& message) { socket_->send(message); }

tl::expected<std::optional<wire::Message>, std::string> Connection::receive(
    wire::Duration patience) {
  return socket_->receive(Clock::now() + patience);
}

void Connection::interrupt() { socket_->interrupt(); }

void Connection::close() { socket_->close(); }

std::uint64_t Connection::bytes_received() const { return socket_->bytes_received(); }

std::optional<wire::Duration> Connection::round_trip() const { return socket_->round_trip(); }

}  // namespace phalanx::client
