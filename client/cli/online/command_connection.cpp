#include "client/cli/online/command_connection.h"

namespace phalanx::cli {

void CommandConnection::declare_tls(config::Flags& flags) {
  flags.text(
      "--ca-file", "FILE", ca_file_,
      "The authorities that a tls:// daemon's certificate may come from (default: the system's)");
}

void CommandConnection::declare_reconnection(config::Flags& flags) {
  flags.toggle("--reconnect", reconnects_,
               "After a lost connection, take the seat back and send unsealed orders again");
  flags.seconds(
      "--reconnect-timeout", {100, client::kMaxReconnectTimeout.count()}, reconnect_timeout_,
      "How long --reconnect keeps trying (default: " + config::format_seconds(reconnect_timeout_) +
          ")");
}

OrFailure<void> CommandConnection::aim_at(const std::string& address) {
  name_ = address;
  tl::expected<std::string, std::string> authorities;
  if (!ca_file_.empty()) authorities = client::read_authorities(ca_file_);
  if (!authorities) return fail(ExitStatus::kBadInput, authorities.error());
  auto endpoint = client::parse_endpoint(address, std::move(*authorities));
  if (!endpoint) return fail(ExitStatus::kBadInput, endpoint.error());
  connection_.emplace(std::move(*endpoint),
                      reconnects_ ? std::optional(reconnect_timeout_) : std::nullopt);
  return {};
}

OrFailure<void> CommandConnection::connect() {
  const auto opened = connection_.value().open();
  if (!opened) return fail(ExitStatus::kIoFailure, opened.error());
  return {};
}

void CommandConnection::send_for(client::ClientSession& session) {
  for (wire::Message& message : session.take_messages()) {
    connection_.value().send(std::move(message));
  }
}

OrFailure<CommandConnection::Received> CommandConnection::receive(wire::Duration patience,
                                                                  const Context& context) {
  auto received = connection_.value().receive(patience);
  if (!received) return fail(ExitStatus::kIoFailure, name_ + ": " + received.error());
  if (!*received) return Received{};
  client::ConnectionEvent& event = **received;
  if (auto* message = std::get_if<wire::Message>(&event)) return Received{std::move(*message)};
  tell_user(event, context);
  return Received{.starts_over = std::holds_alternative<client::Reconnected>(event)};
}

void CommandConnection::tell_user(const client::ConnectionEvent& event, const Context& context) {
  constexpr int kMaxLostOrdersShown = 10;
  if (const auto* loss = std::get_if<client::Disconnected>(&event)) {
    context.warn(name_ + ": " + loss->cause + "; reconnecting");
  } else if (const auto* back = std::get_if<client::Reconnected>(&event)) {
    if (back->orders_sent > 0) context.err << "sent " << back->orders_sent << " orders again\n";
  } else if (const auto* lost = std::get_if<client::LostOrder>(&event)) {
    if (++lost_orders_ <= kMaxLostOrdersShown) {
      context.warn(std::string("an order will get no result: ") + lost->detail);
    }
  }
}

}  // namespace phalanx::cli
