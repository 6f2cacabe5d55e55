#include "server/host/network/http_pool.h"

#include <algorithm>

namespace phalanx::host {

void HttpPool::add(const Remote& remote, std::shared_ptr<HttpConnection> connection) {
  remove_finished();
  if (entries_.size() >= limits_.max_http_connections) evict_one();
  entries_.push_back({remote.group, std::move(connection)});
}

bool HttpPool::take_turn(const Remote& client, wire::Instant now) {
  return requests_[client.group].admit({limits_.max_http_requests_per_second}, now);
}

void HttpPool::sweep(wire::Instant now) {
  for (const Entry& entry : entries_) {
    HttpConnection& connection = *entry.connection;
    if (now - connection.waiting_since() >= limits_.handshake_timeout) connection.abort();
    if (!connection.is_done()) connection.retry();
  }
  remove_finished();
  std::erase_if(requests_, [now](const auto& entry) { return entry.second.is_idle(now); });
}

void HttpPool::remove_finished() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.connection->is_done(); });
}

void HttpPool::evict_one() {
  std::map<IpAddress, int> counts;
  for (const Entry& entry : entries_) ++counts[entry.group];
  const auto rank = [&counts](const Entry& entry) {
    return std::pair(-counts[entry.group], entry.connection->waiting_since());
  };
  const auto loser =
      std::min_element(entries_.begin(), entries_.end(),
                       [&](const Entry& a, const Entry& b) { return rank(a) < rank(b); });
  loser->connection->abort();
  entries_.erase(loser);
}

}  // namespace phalanx::host
