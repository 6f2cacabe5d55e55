#include "server/host/network/handshake_queue.h"

#include <utility>

namespace phalanx::host {

void HandshakeQueue::add(const IpAddress& group, PendingHandshake handshake) {
  waiting_[group].push_back(std::move(handshake));
}

std::optional<wire::Instant> HandshakeQueue::advance(wire::Instant now) {
  if (now >= next_start_) remove_closed();
  if (waiting_.empty()) return std::nullopt;
  if (now < next_start_) return next_start_;

  auto turn = waiting_.upper_bound(last_group_);
  if (turn == waiting_.end()) turn = waiting_.begin();
  last_group_ = turn->first;
  const PendingHandshake newest = std::move(turn->second.back());
  turn->second.pop_back();
  if (turn->second.empty()) waiting_.erase(turn);
  next_start_ = now + kTlsHandshakeInterval;
  newest.start();
  return waiting_.empty() ? std::nullopt : std::optional(next_start_);
}

void HandshakeQueue::remove_closed() {
  for (auto& [group, handshakes] : waiting_) {
    std::erase_if(handshakes, [](const PendingHandshake& each) {
      const bool is_closed = each.is_closed();
      if (is_closed) each.abandon();
      return is_closed;
    });
  }
  std::erase_if(waiting_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace phalanx::host
