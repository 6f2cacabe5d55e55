#include "server/match/notifier.h"

#include <algorithm>

namespace phalanx::match {
namespace {

bool is_addressed_to(const wire::Notice& notice, const Client& client) {
  if (client.seats.empty()) return notice.kind == wire::NoticeKind::kMessage;
  return !notice.team || std::ranges::count(client.seats, sim::TeamId{*notice.team}) > 0;
}

}  // namespace

void Notifier::add_client(ClientId id) {
  std::erase_if(clients_, [this](ClientId known) { return roster_.find(known) == nullptr; });
  clients_.insert(id);
}

void Notifier::tell(const std::vector<wire::Notice>& notices, Instant now) {
  if (notices.empty()) return;
  const std::vector<const Client*> clients = listeners();
  for (const wire::Notice& notice : notices) {
    const Packet packet = make_packet(notice);
    for (const Client* client : clients) {
      if (!is_delayed(*client) && is_addressed_to(notice, *client))
        roster_.send(client->id, packet);
    }
    if (delay_ > Duration::zero() && notice.kind == wire::NoticeKind::kMessage) {
      if (delayed_.size() == kMaxDelayed) delayed_.pop_front();
      delayed_.push_back({now + delay_, packet});
    }
  }
}

void Notifier::advance(Instant now) {
  if (delayed_.empty() || delayed_.front().due > now) return;
  const std::vector<const Client*> clients = listeners();
  for (; !delayed_.empty() && delayed_.front().due <= now; delayed_.pop_front()) {
    for (const Client* client : clients) {
      if (is_delayed(*client)) roster_.send(client->id, delayed_.front().packet);
    }
  }
}

bool Notifier::is_delayed(const Client& client) const {
  return delay_ > Duration::zero() && client.is_thin() && client.seats.empty();
}

std::vector<const Client*> Notifier::listeners() {
  std::vector<const Client*> present;
  for (const ClientId id : clients_) {
    if (const Client* client = roster_.find(id)) present.push_back(client);
  }
  return present;
}

}  // namespace phalanx::match
