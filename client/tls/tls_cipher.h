#pragma once

#include <memory>

#include "client/connection/cipher.h"

namespace phalanx::client {

// For a server whose certificate must be valid now, be for `host`, a name or an IP address, and
// come from an authority in the PEM file `ca_file`. With no file, the system's authorities are
// trusted.
tl::expected<std::unique_ptr<Cipher>, std::string> make_tls_cipher(const std::string& host,
                                                                   const std::string& ca_file);

}  // namespace phalanx::client
