#pragma once

#include <deque>
#include <optional>
#include <string>

#include "client/cli/command.h"
#include "client/connection/connection.h"
#include "client/session/unanswered_orders.h"

namespace phalanx::cli {

// A command's way to its daemon: the address, TLS, and a new connection when one is lost.
class DaemonLink {
 public:
  struct Received {
    std::optional<wire::Message> message;
    // The connection is a new one. Go on with a new session, which starts with its Hello.
    bool starts_over = false;
  };

  static constexpr const char* kAddressHelp = "The daemon's TCP address, or tls://HOST:PORT";

  void declare_tls(config::Flags& flags);
  void declare_reconnection(config::Flags& flags);

  // Apart from `connect`, so that a mistake is refused before any file is touched.
  OrFailure<void> aim_at(const std::string& address);
  OrFailure<void> connect();

  // Sends what the session has left, and whatever the last connection failed to deliver.
  void send_for(client::ClientSession& session, const Context& context);
  OrFailure<Received> receive(wire::Duration patience, const Context& context);
  void close() { connection().close(); }

  std::uint64_t bytes_received() const;
  std::optional<wire::Duration> round_trip() const;

 private:
  client::Connection& connection() { return connection_.value(); }
  OrFailure<std::unique_ptr<client::Cipher>> make_cipher() const;
  OrFailure<Received> reconnect(const std::string& cause, const Context& context);
  void complete(wire::Hello& hello);
  bool may_reconnect() const { return reconnects_ && has_been_welcomed_ && !has_ended_; }

  std::string ca_file_;
  bool reconnects_ = false;
  wire::Duration reconnect_timeout_ = std::chrono::minutes(1);

  std::string name_;  // as it was typed
  wire::Address address_;
  bool uses_tls_ = false;
  std::optional<client::Connection> connection_;
  std::uint64_t earlier_bytes_ = 0;

  std::string made_up_token_;
  client::UnansweredOrders orders_;
  std::deque<wire::OrderResult> recovered_results_;
  bool has_been_welcomed_ = false;
  bool is_settled_ = false;  // the orders, on this connection
  bool has_ended_ = false;
  std::optional<wire::Instant> give_up_at_;  // from a loss until the next Welcome
};

}  // namespace phalanx::cli
