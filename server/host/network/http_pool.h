#pragma once

#include <map>
#include <memory>
#include <vector>

#include "server/host/network/limits.h"
#include "server/match/pacing/rate_meter.h"

namespace phalanx::host {

// A connection to the HTTP port, until it ends or becomes a WebSocket.
class HttpConnection {
 public:
  virtual ~HttpConnection() = default;

  // Since its opening, or its last answer.
  virtual wire::Instant waiting_since() const = 0;
  virtual bool is_done() const = 0;
  // Asks again for a turn, if a request is waiting for one.
  virtual void retry() = 0;
  virtual void abort() = 0;
};

// Never turns a newcomer away, since it may be a health probe. When the pool is full, the address
// with the most connections loses the one that has waited longest.
class HttpPool {
 public:
  explicit HttpPool(const ConnectionLimits& limits) : limits_(limits) {}

  void add(const Remote& remote, std::shared_ptr<HttpConnection> connection);
  // Whether a request of this client's may be answered now.
  bool take_turn(const Remote& client, wire::Instant now);
  void sweep(wire::Instant now);
  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    IpAddress group;
    std::shared_ptr<HttpConnection> connection;
  };

  void remove_finished();
  void evict_one();

  const ConnectionLimits& limits_;
  std::vector<Entry> entries_;
  std::map<IpAddress, match::RateMeter> requests_;
};

}  // namespace phalanx::host
