#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

#include "server/match/client_id.h"

namespace phalanx::host {

using match::ClientId;
using match::Packet;

struct HttpReply {
  unsigned status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
};

// What the network tells the daemon. Every call comes on the network's thread, and must not block.
class NetworkObserver {
 public:
  virtual ~NetworkObserver() = default;

  virtual void on_open(ClientId client, std::string origin) = 0;
  virtual void on_message(ClientId client, wire::Message message) = 0;
  // Nothing more is read from this client until Network::resume_reading, which bounds how many of
  // its messages can be waiting anywhere.
  virtual void on_reading_paused(ClientId client) = 0;
  virtual void on_frame_gone(ClientId client) = 0;
  // The connection is broken, or the client is. Answer with Network::close.
  virtual void on_failure(ClientId client, wire::Goodbye cause) = 0;
  virtual void on_stop_signal() = 0;
  virtual HttpReply on_http_get(std::string_view target) = 0;
};

struct Traffic {
  std::atomic<std::uint64_t> received_bytes = 0;
  std::atomic<std::uint64_t> sent_bytes = 0;
};

}  // namespace phalanx::host
