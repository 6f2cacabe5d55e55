#include "server/host/network/connections.h"

#include <algorithm>
#include <cassert>

#include "config/command_line/flags.h"

namespace phalanx::host {
namespace {

using wire::GoodbyeReason;

constexpr auto kRefusalPatience = std::chrono::seconds(1);

wire::Goodbye restart_goodbye() {
  return {GoodbyeReason::kShuttingDown, "the match is starting again"};
}

}  // namespace

Connections::Connections(const ConnectionLimits& limits, RequestHandler& handler,
                         ClientObserver& observer, Traffic& traffic, wire::Instant now)
    : limits_(limits),
      handler_(handler),
      observer_(&observer),
      traffic_(traffic),
      now_(now),
      swept_at_(now) {}

void Connections::adopt(const Remote& remote, const LinkFactory& make_link, wire::Instant now) {
  now_ = now;
  remove_finished();
  const ClientId client{++last_client_};
  const std::shared_ptr<Link> link = make_link({client, *this, limits_, traffic_});
  entries_.emplace(client, Entry{link, remote, now});
  enforce_limits(remote);
  link->resume_reading();
}

// The newcomer is the youngest in its handshake, so it goes only if there is no other.
void Connections::enforce_limits(const Remote& newcomer) {
  const auto enforce = [this](std::size_t limit, GoodbyeReason reason, const auto& counts) {
    std::size_t count = 0;
    Entry* oldest_handshake = nullptr;
    for (auto& [client, entry] : entries_) {
      if (entry.state == State::kRefused || !counts(entry.remote)) continue;
      ++count;
      if (oldest_handshake == nullptr && entry.state == State::kHandshaking) {
        oldest_handshake = &entry;
      }
    }
    if (count <= limit || oldest_handshake == nullptr) return;
    const char* const scope = reason == GoodbyeReason::kServerFull ? "" : " from one address";
    refuse(*oldest_handshake,
           {reason, "the daemon takes " + std::to_string(limit) + " connections" + scope});
  };
  const auto per_address = limits_.max_connections_per_address;
  if (!newcomer.is_proxy && (per_address || !newcomer.is_loopback)) {
    enforce(per_address.value_or(kDefaultConnectionsPerAddress), GoodbyeReason::kTooManyConnections,
            [&newcomer](const Remote& other) { return other.group == newcomer.group; });
  }
  enforce(limits_.max_connections, GoodbyeReason::kServerFull, [](const Remote&) { return true; });
}

void Connections::on_message(ClientId client, wire::Message message) {
  Entry& entry = entries_.at(client);
  if (entry.state == State::kClient) return observer_->on_message(client, std::move(message));
  handle_hello(client, entry, std::move(message));
}

void Connections::handle_hello(ClientId client, Entry& entry, wire::Message message) {
  assert(entry.state == State::kHandshaking);  // a refused link is closing, and reads no message
  const auto* hello = std::get_if<wire::Hello>(&message);
  if (hello == nullptr) {
    // A client's heartbeat may run ahead of its Hello.
    const bool is_ping = std::holds_alternative<wire::Ping>(message);
    if (is_ping && ++entry.messages <= kMaxMessagesBeforeHello) return;
    return refuse(entry, {GoodbyeReason::kBadMessage, "Hello must come first"});
  }
  if (observer_ == nullptr) return refuse(entry, restart_goodbye());
  if (const auto refusal = handler_.check_hello(*hello)) return refuse(entry, *refusal);
  entry.state = State::kClient;
  entry.link->let_in();
  observer_->on_open(client, entry.remote.name);
  observer_->on_message(client, std::move(message));
}

void Connections::on_frame_gone(ClientId client) {
  if (observer_ != nullptr) observer_->on_frame_gone(client);
}

void Connections::on_failure(ClientId client, wire::Goodbye cause) {
  Entry& entry = entries_.at(client);
  if (entry.state == State::kClient) return observer_->on_failure(client, std::move(cause));
  refuse(entry, cause);
}

void Connections::refuse(Entry& entry, const wire::Goodbye& cause) {
  assert(entry.state != State::kClient);  // only the observer may close one that it knows
  entry.state = State::kRefused;
  handler_.on_refused(entry.remote.name, cause);
  entry.link->send(match::make_packet(cause), false);
  entry.link->close(now_ + kRefusalPatience);
}

void Connections::sweep(wire::Instant now) {
  now_ = now;
  const wire::Duration elapsed = now - std::exchange(swept_at_, now);
  for (auto& [client, entry] : entries_) {
    entry.link->let_time_pass(elapsed);
    if (entry.state != State::kHandshaking) continue;
    if (now - entry.opened_at < limits_.handshake_timeout) continue;
    const std::string patience = config::format_seconds(limits_.handshake_timeout);
    refuse(entry, {GoodbyeReason::kHandshakeTimeout, "no Hello came in " + patience + " s"});
  }
  remove_finished();
}

// A broken client keeps its place until the observer has closed it, so that clients who come and
// go cannot pile work up for a busy tick.
void Connections::remove_finished() {
  std::size_t handshakes = 0;
  std::size_t clients = 0;
  std::size_t refused = 0;
  for (auto next = entries_.end(); next != entries_.begin();) {
    const Entry& entry = (--next)->second;
    const bool is_surplus = entry.state == State::kRefused && ++refused > kMaxRefusedConnections;
    if (is_surplus || entry.link->is_done(now_)) {
      entry.link->abort();
      if (entry.link->is_closing()) {
        next = entries_.erase(next);
        continue;
      }
    }
    handshakes += entry.state == State::kHandshaking ? 1 : 0;
    clients += entry.state == State::kClient ? 1 : 0;
  }
  traffic_.handshaking_connections = handshakes;
  traffic_.client_connections = clients;
}

void Connections::close_all(wire::Instant deadline) {
  const Packet goodbye = match::make_packet(wire::Goodbye{GoodbyeReason::kShuttingDown});
  for (auto& [client, entry] : entries_) {
    if (entry.state == State::kHandshaking) entry.state = State::kRefused;
    entry.link->send(goodbye, false);
    entry.link->close(deadline);
  }
}

void Connections::part_with_observer(wire::Instant deadline) {
  const Packet goodbye = match::make_packet(restart_goodbye());
  for (auto& [client, entry] : entries_) {
    if (entry.state != State::kClient) continue;
    entry.link->send(goodbye, false);
    entry.link->close(deadline);
  }
  observer_ = nullptr;
}

Link* Connections::find(ClientId client) {
  const auto found = entries_.find(client);
  return found == entries_.end() ? nullptr : found->second.link.get();
}

}  // namespace phalanx::host
