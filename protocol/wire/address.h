#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

namespace phalanx::wire {

struct Address {
  std::string host;
  std::uint16_t port = 0;
};

// Reads HOST:PORT. An IPv6 host stands in brackets, as in [::1]:7777.
tl::expected<Address, std::string> parse_address(std::string_view text);

std::string to_string(const Address& address);

}  // namespace phalanx::wire
