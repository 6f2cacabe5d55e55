#include "client/cli/online/daemon_link.h"

#include <thread>

#include "client/tls/tls_cipher.h"
#include "protocol/token/token.h"

namespace phalanx::cli {
namespace {

using LinkClock = std::chrono::steady_clock;

constexpr std::string_view kTlsScheme = "tls://";
constexpr auto kReconnectPause = std::chrono::milliseconds(250);
constexpr std::int64_t kLongestReconnectMs = 86'400'000;

// The daemon blames the network, and has nothing against this client.
bool is_lost_connection(const wire::Goodbye& goodbye) {
  using enum wire::GoodbyeReason;
  return goodbye.reason == kHeartbeatTimeout || goodbye.reason == kHandshakeTimeout ||
         goodbye.reason == kConnectionLost || goodbye.reason == kOutboxFull;
}

}  // namespace

void DaemonLink::declare_tls(config::Flags& flags) {
  flags.text(
      "--ca-file", "FILE", ca_file_,
      "The authorities that a tls:// daemon's certificate may come from (default: the system's)");
}

void DaemonLink::declare_reconnection(config::Flags& flags) {
  flags.toggle("--reconnect", reconnects_,
               "After a lost connection, take the seat back and send unsealed orders again");
  flags.seconds("--reconnect-timeout", {100, kLongestReconnectMs}, reconnect_timeout_,
                "How long --reconnect keeps trying (default: " +
                    config::format_seconds(reconnect_timeout_) + ")");
}

OrFailure<void> DaemonLink::aim_at(const std::string& address) {
  name_ = address;
  uses_tls_ = address.starts_with(kTlsScheme);
  const auto parsed = wire::parse_address(address.substr(uses_tls_ ? kTlsScheme.size() : 0));
  if (!parsed) return fail(ExitStatus::kBadInput, parsed.error());
  if (!uses_tls_ && !ca_file_.empty()) {
    return fail(ExitStatus::kBadInput, "--ca-file needs an address with TLS: tls://" + address);
  }
  address_ = *parsed;
  return make_cipher().map([](const auto& /*cipher*/) {});
}

OrFailure<std::unique_ptr<client::Cipher>> DaemonLink::make_cipher() const {
  if (!uses_tls_) return nullptr;
  auto cipher = client::make_tls_cipher(address_.host, ca_file_);
  if (!cipher) return fail(ExitStatus::kBadInput, cipher.error());
  return std::move(*cipher);
}

OrFailure<void> DaemonLink::connect() {
  auto cipher = make_cipher();
  if (!cipher) return tl::unexpected(cipher.error());
  auto opened = client::Connection::open(
      address_, [this] { return give_up_at_ && LinkClock::now() >= *give_up_at_; },
      std::move(*cipher));
  if (!opened) return fail(ExitStatus::kIoFailure, opened.error());
  connection_ = std::move(*opened);
  is_settled_ = false;
  return {};
}

void DaemonLink::send_for(client::ClientSession& session, const Context& context) {
  if (reconnects_ && session.welcome() && !std::exchange(is_settled_, true)) {
    const client::UnansweredOrders::Settlement settled = orders_.settle(session);
    recovered_results_.insert(recovered_results_.end(), settled.results.begin(),
                              settled.results.end());
    if (settled.resent > 0) context.err << "sent " << settled.resent << " orders again\n";
    if (settled.dropped > 0) {
      context.warn(std::to_string(settled.dropped) +
                   " orders without a result are not sent again, since the match has restarted or "
                   "the seat is another");
    }
  }
  for (wire::Message& message : session.take_messages()) {
    if (reconnects_) {
      if (auto* hello = std::get_if<wire::Hello>(&message)) complete(*hello);
      orders_.note_sent(message);
    }
    connection().send(message);
  }
}

// An open daemon keeps a seat only for one who returns with the same token.
void DaemonLink::complete(wire::Hello& hello) {
  if (made_up_token_.empty()) made_up_token_ = token::random_id();
  if (hello.token.empty()) hello.token = made_up_token_;
  hello.keeps_readiness = has_been_welcomed_;
}

OrFailure<DaemonLink::Received> DaemonLink::receive(wire::Duration patience,
                                                    const Context& context) {
  if (!recovered_results_.empty()) {
    Received recovered{std::move(recovered_results_.front())};
    recovered_results_.pop_front();
    return recovered;
  }
  auto received = connection().receive(patience);
  if (!received) {
    if (may_reconnect()) return reconnect(received.error(), context);
    return fail(ExitStatus::kIoFailure, name_ + ": " + received.error());
  }
  if (!*received) return Received{};

  wire::Message& message = **received;
  const auto* goodbye = std::get_if<wire::Goodbye>(&message);
  if (goodbye != nullptr && may_reconnect() && is_lost_connection(*goodbye)) {
    return reconnect(describe(*goodbye), context);
  }
  if (std::holds_alternative<wire::Welcome>(message)) {
    has_been_welcomed_ = true;
    give_up_at_.reset();
  }
  has_ended_ = has_ended_ || std::holds_alternative<wire::MatchEnd>(message);
  orders_.note_received(message);
  return Received{std::move(message)};
}

// The time runs until a Welcome, since a proxy may accept connections for a daemon that has gone.
OrFailure<DaemonLink::Received> DaemonLink::reconnect(const std::string& cause,
                                                      const Context& context) {
  if (!give_up_at_) {
    context.warn(name_ + ": " + cause + "; reconnecting");
    give_up_at_ = LinkClock::now() + reconnect_timeout_;
  }
  const wire::Instant deadline = *give_up_at_;
  earlier_bytes_ = bytes_received();
  connection_.reset();
  std::string last_cause = name_ + ": " + cause;
  while (LinkClock::now() < deadline) {
    std::this_thread::sleep_for(kReconnectPause);
    const OrFailure<void> connected = connect();
    if (connected) return Received{.starts_over = true};
    if (LinkClock::now() < deadline) last_cause = connected.error().message;
  }
  return fail(ExitStatus::kIoFailure, "gave up reconnecting after " +
                                          config::format_seconds(reconnect_timeout_) +
                                          " s: " + last_cause);
}

std::uint64_t DaemonLink::bytes_received() const {
  return earlier_bytes_ + (connection_ ? connection_->bytes_received() : 0);
}

std::optional<wire::Duration> DaemonLink::round_trip() const {
  return connection_ ? connection_->round_trip() : std::nullopt;
}

}  // namespace phalanx::cli
