#pragma once

#include <optional>
#include <string>

#include "client/cli/command.h"
#include "client/resumable/resumable_connection.h"
#include "client/session/client_session.h"

namespace phalanx::cli {

// A command's connection to its daemon, with the flags and the warnings that belong to it.
class CommandConnection {
 public:
  struct Received {
    std::optional<wire::Message> message;
    // The connection is a new one. Go on with a new session, which starts with its Hello.
    bool starts_over = false;
  };

  static constexpr const char* kAddressHelp = "The daemon's HOST:PORT, or tls://HOST:PORT";

  void declare_tls(config::Flags& flags);
  void declare_reconnection(config::Flags& flags);

  // Apart from `connect`, so that a mistake is refused before any file is touched.
  OrFailure<void> aim_at(const std::string& address);
  OrFailure<void> connect();

  void send_for(client::ClientSession& session);
  OrFailure<Received> receive(wire::Duration patience, const Context& context);
  void close() { connection_.value().close(); }

  std::uint64_t bytes_received() const { return connection_.value().bytes_received(); }
  std::optional<wire::Duration> round_trip() const { return connection_.value().round_trip(); }

 private:
  void tell_user(const client::ConnectionEvent& event, const Context& context);

  std::string ca_file_;
  bool reconnects_ = false;
  wire::Duration reconnect_timeout_ = client::kDefaultReconnectTimeout;

  std::string name_;  // as it was typed
  std::optional<client::ResumableConnection> connection_;
  int lost_orders_ = 0;
};

}  // namespace phalanx::cli
