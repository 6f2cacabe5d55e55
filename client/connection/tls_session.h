#pragma once

#include <span>
#include <string>
#include <tl/expected.hpp>

#include "protocol/wire/messages.h"

namespace phalanx::client {

// The client's end of one TLS session, which does no I/O. A Connection knows only this much, so
// that it builds without a TLS library.
class TlsSession {
 public:
  virtual ~TlsSession() = default;

  // The handshake is over, and the server is who it should be.
  virtual bool is_established() const = 0;
  // Takes bytes from the server, and gives the plain ones that they complete. It also carries the
  // handshake on, so start by calling it with none.
  virtual tl::expected<wire::Bytes, std::string> decrypt(
      std::span<const std::uint8_t> received) = 0;
  // Only once it is established. A failure shows in `decrypt`.
  virtual void encrypt(std::span<const std::uint8_t> plain) = 0;
  // What either call has left to be sent.
  virtual wire::Bytes take_output() = 0;
};

}  // namespace phalanx::client
