#pragma once

#include <memory>
#include <string>

#include "client/connection/tls_session.h"

// TLS by the system's own library: Schannel on Windows, and OpenSSL elsewhere.
namespace phalanx::client {

// For a server whose certificate must be valid now, be for `host`, a name or an IP address, and
// come from an authority in `authorities_pem`. If that is empty, the system's are trusted.
tl::expected<std::unique_ptr<TlsSession>, std::string> start_tls_session(
    const std::string& host, const std::string& authorities_pem);

// Whether it has a certificate, and none that is damaged.
bool holds_certificates(const std::string& pem);

}  // namespace phalanx::client
