#pragma once

#include <cstddef>
#include <string>
#include <tl/expected.hpp>

#include "protocol/wire/address.h"

namespace phalanx::client {

inline constexpr std::size_t kMaxAuthoritiesBytes = std::size_t{4} << 20U;

// Where a daemon is, and how to know that it is the right one.
struct Endpoint {
  wire::Address address;
  bool uses_tls = false;
  std::string authorities_pem;  // empty for the system's
};

// Reads HOST:PORT or tls://HOST:PORT. Only the latter may come with authorities.
tl::expected<Endpoint, std::string> parse_endpoint(const std::string& text,
                                                   std::string authorities_pem = "");

// The text of a file of PEM certificates, which is never empty. The path is UTF-8.
tl::expected<std::string, std::string> read_authorities(const std::string& path);

}  // namespace phalanx::client
