#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/match/client_id.h"

// What the network tells and asks the daemon. Every call comes on the network's thread, and must
// not block.
namespace phalanx::host {

using match::ClientId;
using match::Packet;

// Of a request's headers, those that the daemon reads. An absent one is empty.
struct HttpRequest {
  std::string method = "GET";  // HEAD comes as GET
  std::string target;
  std::string host;
  std::string origin;
  std::string authorization;
  bool is_forwarded = false;  // it says that it came through a proxy

  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }
};

struct HttpReply {
  unsigned status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
  std::string allow;  // the methods, for a 405
  std::string_view content_security_policy = "default-src 'none'; frame-ancestors 'none'";
  // In place of `body`: a file, however large, that never changes at this path.
  std::shared_ptr<const std::string> lasting_file;
};

// Any thread may call it, once.
using Respond = std::function<void(HttpReply)>;

// Deals with all who are not in the match, so that they never cost the tick's thread anything.
class RequestHandler {
 public:
  virtual ~RequestHandler() = default;

  virtual void on_request(const HttpRequest& request, const Respond& respond) = 0;
  // Each gives the refusal, if there is one.
  virtual std::optional<HttpReply> check_upgrade(const HttpRequest& request) = 0;
  virtual std::optional<wire::Goodbye> check_hello(const wire::Hello& hello) = 0;
  // A connection has ended without being let in.
  virtual void on_refused(const std::string& origin, const wire::Goodbye& cause) = 0;
  virtual void on_accept_failure(const std::string& cause) = 0;
};

// Hears from the clients whose Hello the request handler has let in.
class ClientObserver {
 public:
  virtual ~ClientObserver() = default;

  // Its Hello follows. Its place stays taken until Network::close.
  virtual void on_open(ClientId client, std::string origin) = 0;
  virtual void on_message(ClientId client, wire::Message message) = 0;
  // Nothing more is read from this client until Network::resume_reading, which bounds how many of
  // its messages can be waiting anywhere.
  virtual void on_reading_paused(ClientId client) = 0;
  virtual void on_frame_gone(ClientId client) = 0;
  // The connection is broken, or the client is. Answer with Network::close.
  virtual void on_failure(ClientId client, wire::Goodbye cause) = 0;
};

// Any thread may read these.
struct Traffic {
  std::atomic<std::uint64_t> received_bytes = 0;
  std::atomic<std::uint64_t> sent_bytes = 0;
  std::atomic<std::size_t> handshaking_connections = 0;
  std::atomic<std::size_t> client_connections = 0;
  std::atomic<std::size_t> http_connections = 0;
};

}  // namespace phalanx::host
