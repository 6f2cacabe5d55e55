#pragma once

// This header brings in Asio, so only the network's own source files include it.

#include <boost/asio/ip/tcp.hpp>
#include <functional>
#include <memory>
#include <vector>

#include "server/host/network/handshake_queue.h"
#include "server/host/network/tls_identity.h"

namespace phalanx::host {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;
// One handler type keeps Asio and Beast from compiling each operation once for every lambda.
using Completion = std::function<void(ErrorCode, std::size_t)>;

// An accepted connection, as a stream for Asio and Beast that is the same with TLS and without.
//
// Reads and writes wait for the TLS handshake, and fail if it does. So a connection that stalls in
// it is just one that has said nothing yet, to which the usual limits and timeout apply.
class Channel {
 public:
  using executor_type = Tcp::socket::executor_type;

  // Gets the handshake once the client's first TLS record is whole, to start it in its turn.
  using QueueHandshake = std::function<void(PendingHandshake)>;

  Channel(Tcp::socket socket, TlsIdentity identity, QueueHandshake queue_handshake);

  // The port has TLS, but this client began without. It is served in the clear, so that it can be
  // told so. This is known once anything has been read.
  bool lacks_tls() const;
  Tcp::socket& socket();
  executor_type get_executor() { return socket().get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read_some({asio::buffer_sequence_begin(buffers), asio::buffer_sequence_end(buffers)},
              copyable(std::forward<Handler>(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write_some({asio::buffer_sequence_begin(buffers), asio::buffer_sequence_end(buffers)},
               copyable(std::forward<Handler>(handler)));
  }

 private:
  class Stream;

  template <class Handler>
  static Completion copyable(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               ErrorCode error, std::size_t size) { (*held)(error, size); };
  }

  void read_some(std::vector<asio::mutable_buffer> buffers, Completion done);
  void write_some(std::vector<asio::const_buffer> buffers, Completion done);

  std::shared_ptr<Stream> stream_;
};

}  // namespace phalanx::host
