#pragma once

#include <memory>
#include <string>
#include <tl/expected.hpp>

namespace boost::asio::ssl {
class context;
}

namespace phalanx::host {

// The daemon's certificate and key. Null for a daemon that speaks no TLS.
using TlsIdentity = std::shared_ptr<boost::asio::ssl::context>;

// Both files are PEM, and may be one. The certificate may be followed by its chain.
tl::expected<TlsIdentity, std::string> load_tls_identity(const std::string& certificate_path,
                                                         const std::string& key_path);

}  // namespace phalanx::host
